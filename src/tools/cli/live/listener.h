#pragma once

#include <chrono>

#include "link/channel.h"

namespace barehand::cli {

/// Asks the layer in a running app for reports, for as long as it is polled.
class Listener {
public:
    /// Waits a few milliseconds, and returns the report that has come in since the last call, if any.
    std::optional<monitor::Report> poll();
    /// Whether reports have stopped coming, or never came.
    [[nodiscard]] bool is_silent() const;

private:
    using Clock = std::chrono::steady_clock;

    monitor::Channel channel_;
    std::optional<Clock::time_point> renewed_at_;
    std::optional<Clock::time_point> heard_at_;
    std::optional<Time> last_time_;
};

}  // namespace barehand::cli
