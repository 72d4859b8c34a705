#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "core/pipeline/diagnostics.h"

namespace barehand::link {

/// The names of the controls that are clearly not at rest. Apps choose their own thresholds, so any of these
/// may count as a press.
std::vector<std::string> pressed_in(const HandDiagnostics& hand);

/// For BAREHAND_LOG=debug: a line whenever a hand's source, state or presses change.
class DebugLog {
public:
    /// Only queues the lines, so that a frame does not wait for the disk.
    void add(const Diagnostics& diagnostics);
    /// Logs the queued lines. Any thread may call it.
    void flush();

private:
    PerHand<std::string> states_;
    std::mutex mutex_;  // guards the lines
    std::vector<std::string> lines_;
};

}  // namespace barehand::link
