#include "tools/cli/replay/replay_report.h"

#include <fmt/format.h>

#include <algorithm>

namespace barehand::cli {
namespace {

std::string wander_text(const WanderMeter::Travel& rest) {
    if (rest.seconds == 0) {
        return "no wander figure, as the app never saw it rest for a second";
    }
    const auto speeds = [&](const Eigen::Vector2d& travel) {
        const Vec2 per_s = (travel / rest.seconds).cast<float>();
        return fmt::format("{:.1f} mm/s and {:.1f} deg/s", to_mm(per_s[0]), to_degrees(per_s[1]));
    };
    return fmt::format("wrist wander {} raw, {} filtered, over {:.1f} s at rest", speeds(rest.raw),
                       speeds(rest.filtered), rest.seconds);
}

}  // namespace

void HandSummary::add(double time_s, const HandSample& raw, const HandSample& seen) {
    was_present_ = was_present_ || raw.active;
    if (raw.active && seen.active && seen.tracked && is_well_formed_pose(raw.joints[kWrist].pose)) {
        wander_.add(time_s, raw.joints[kWrist].pose, seen.joints[kWrist].pose);
    } else {
        wander_.end_run();
    }
    add_to_dropouts(time_s, raw, seen);
}

void HandSummary::add_to_dropouts(double time_s, const HandSample& raw, const HandSample& seen) {
    if (was_tracked_ && !raw.tracked) {
        lost_at_s_ = time_s;
        is_bridging_ = true;
    }
    was_tracked_ = raw.tracked;
    if (!raw.tracked) {
        is_bridging_ = is_bridging_ && seen.active;
    } else if (lost_at_s_) {
        ++dropouts_;
        if (is_bridging_) {
            ++bridged_;
            longest_bridged_s_ = std::max(longest_bridged_s_, time_s - *lost_at_s_);
        }
        lost_at_s_.reset();
    }
}

std::string HandSummary::finish(Side side) {
    const std::string hand = fmt::format("{} hand:", name_of(side));
    if (!was_present_) {
        return fmt::format("{:<11} not in the trace\n", hand);
    }
    wander_.end_run();
    std::string dropouts = "no dropouts";
    if (dropouts_ > 0) {
        dropouts = fmt::format("{} of {} dropout{} bridged", bridged_, dropouts_, dropouts_ == 1 ? "" : "s");
        dropouts += bridged_ > 0 ? fmt::format(", the longest for {:.2f} s", longest_bridged_s_) : "";
    }
    return fmt::format("{0:<11} {1}\n{0:<11} {2}\n", hand, wander_text(wander_.at_rest()), dropouts);
}

void Report::add(const trace::Frame& raw, const trace::Frame& seen) {
    first_t_ = frame_count_++ == 0 ? raw.t : first_t_;
    last_t_ = raw.t;
    for (const Side side : kSides) {
        hands_[side].add(trace::to_seconds(raw.t), raw.hands[side], seen.hands[side]);
    }
    report_presses(presses_.add(seen));
}

std::string Report::finish() {
    report_presses(presses_.held());
    return fmt::format("{} press{} in {} frame{}, {:.1f} s\n{}{}", press_count_,
                       press_count_ == 1 ? "" : "es", frame_count_, frame_count_ == 1 ? "" : "s",
                       trace::to_seconds(last_t_ - first_t_), hands_[kLeft].finish(kLeft),
                       hands_[kRight].finish(kRight));
}

void Report::report_presses(const std::vector<app::Press>& presses) {
    press_count_ += presses.size();
    std::for_each(presses.begin(), presses.end(), std::cref(on_press_));
}

}  // namespace barehand::cli
