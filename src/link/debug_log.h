#pragma once

#include <string>
#include <vector>

#include "core/pipeline/diagnostics.h"

namespace barehand::monitor {

/// The controls that are clearly off their rest. Apps choose their own thresholds, so any of them may be a
/// press.
std::vector<std::string> pressed_in(const HandDiagnostics& hand);

/// For BAREHAND_LOG=debug: a line whenever a hand's source, state or presses change.
class DebugLog {
public:
    /// Only notes the lines, so that a frame waits for no disk.
    void follow(const Diagnostics& diagnostics);
    std::vector<std::string> take_lines();

private:
    PerHand<std::string> states_;
    std::vector<std::string> lines_;
};

}  // namespace barehand::monitor
