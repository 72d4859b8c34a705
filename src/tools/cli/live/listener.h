#pragma once

#include <chrono>

#include "tools/cli/live/app_follower.h"

namespace barehand::cli {

/// Asks the layer in one running app for reports, for as long as it is polled.
class Listener {
public:
    explicit Listener(AppFilter filter) : follower_(std::move(filter)) {}

    /// Waits a few milliseconds, and returns the report that has come in since the last call, if any. Throws
    /// as AppFollower does.
    std::optional<link::Report> poll();
    /// Whether reports have stopped coming, or never came.
    [[nodiscard]] bool is_silent() const;

private:
    using Clock = std::chrono::steady_clock;

    AppFollower follower_;
    std::filesystem::path channel_folder_;
    Clock::time_point renewed_at_;
    std::optional<Clock::time_point> heard_at_;
    std::optional<Time> last_time_;
};

}  // namespace barehand::cli
