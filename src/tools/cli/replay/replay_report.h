#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/cli/app/presses.h"
#include "tools/cli/replay/wander_meter.h"
#include "trace/trace_frame.h"

namespace barehand::cli {

/// Accumulates one hand's wrist wander and tracking dropouts, raw and filtered, in constant memory.
class HandSummary {
public:
    void add(double time_s, const HandSample& raw, const HandSample& seen);

    /// Returns the summary as lines of text, each starting with the hand's name.
    std::string finish(Side side);

private:
    void add_to_dropouts(double time_s, const HandSample& raw, const HandSample& seen);

    bool was_present_ = false;
    WanderMeter wander_;

    bool was_tracked_ = false;
    std::optional<double> lost_at_s_;
    bool is_bridging_ = false;
    std::size_t dropouts_ = 0;
    std::size_t bridged_ = 0;
    double longest_bridged_s_ = 0;
};

/// The summary of a replay. Each press is passed to a callback as it ends, so memory does not grow with the
/// trace.
class Report {
public:
    explicit Report(std::function<void(const app::Press&)> on_press) : on_press_(std::move(on_press)) {}

    void add(const trace::Frame& raw, const trace::Frame& seen);
    /// Reports the presses that are still held, and returns the totals as lines of text.
    std::string finish();

private:
    void report_presses(const std::vector<app::Press>& presses);

    std::function<void(const app::Press&)> on_press_;
    app::PressFinder presses_;
    PerHand<HandSummary> hands_;
    std::size_t press_count_ = 0;
    std::size_t frame_count_ = 0;
    Time first_t_{};
    Time last_t_{};
};

}  // namespace barehand::cli
