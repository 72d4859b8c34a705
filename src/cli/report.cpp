#include "cli/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace barehand::cli {
namespace {

// Jitter is the wrist's scatter about a straight line, in short stretches where it hardly moves.
constexpr double kWindowS = 0.3;
constexpr double kFewestSamples = 5;
constexpr double kRestSpeed = 0.02;  // m/s
constexpr double kLargestJitterM = 0.01;

}  // namespace

void LineFit::add(double time_s, const Vec3& place) {
    const double time_step = time_s - mean_time_s_;
    const Eigen::Vector3d place_step = place.cast<double>() - mean_place_;
    ++count_;
    mean_time_s_ += time_step / count_;
    mean_place_ += place_step / count_;
    const double weight = (count_ - 1) / count_;
    time_variance_ += weight * time_step * time_step;
    place_variance_ += weight * place_step.squaredNorm();
    covariance_ += weight * time_step * place_step;
}

double LineFit::scatter_m() const {
    const double unexplained = place_variance_ - covariance_.squaredNorm() / time_variance_;
    return std::sqrt(std::max(unexplained, 0.0) / (count_ - 2));
}

void HandSummary::add(double time_s, const HandSample& raw, const HandSample& seen) {
    was_present_ = was_present_ || raw.active;
    add_to_jitter(time_s, raw, seen);
    add_to_dropouts(time_s, raw, seen);
}

void HandSummary::add_to_jitter(double time_s, const HandSample& raw, const HandSample& seen) {
    const bool is_usable = raw.active && seen.active && is_sound(raw.joints[kWrist].pose);
    if (is_usable) {
        window_start_s_ = raw_window_.count() == 0 ? time_s : window_start_s_;
        raw_window_.add(time_s, raw.joints[kWrist].pose.position);
        seen_window_.add(time_s, seen.joints[kWrist].pose.position);
        const double length_s = time_s - window_start_s_;
        if (length_s < kWindowS || raw_window_.count() < kFewestSamples) {
            return;
        }
        if (raw_window_.speed() < kRestSpeed && raw_window_.scatter_m() < kLargestJitterM) {
            rest_s_ += length_s;
            raw_jitter_m_s_ += raw_window_.scatter_m() * length_s;
            seen_jitter_m_s_ += seen_window_.scatter_m() * length_s;
        }
    }
    raw_window_ = seen_window_ = {};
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

std::string HandSummary::text(Side side) const {
    const std::string hand = fmt::format("{} hand:", name_of(side));
    if (!was_present_) {
        return fmt::format("{:<11} not in the trace\n", hand);
    }
    const std::string jitter =
        rest_s_ > 0
            ? fmt::format("wrist jitter {:.2f} mm raw, {:.2f} mm filtered, over {:.1f} s at rest",
                          1000 * raw_jitter_m_s_ / rest_s_, 1000 * seen_jitter_m_s_ / rest_s_, rest_s_)
            : "no jitter figure, as the app never saw it at rest";
    std::string dropouts = "no dropouts";
    if (dropouts_ > 0) {
        dropouts = fmt::format("{} of {} dropout{} bridged", bridged_, dropouts_, dropouts_ == 1 ? "" : "s");
        dropouts += bridged_ > 0 ? fmt::format(", the longest for {:.2f} s", longest_bridged_s_) : "";
    }
    return fmt::format("{0:<11} {1}\n{0:<11} {2}\n", hand, jitter, dropouts);
}

void Report::add(const trace::Frame& raw, const trace::Frame& seen) {
    first_t_ = frame_count_++ == 0 ? raw.t : first_t_;
    last_t_ = raw.t;
    for (const Side side : kSides) {
        hands_[side].add(trace::to_seconds(raw.t), raw.hands[side], seen.hands[side]);
    }
    pass_on(presses_.add(seen));
}

std::string Report::finish() {
    pass_on(presses_.held());
    return fmt::format("{} press{} in {} frame{}, {:.1f} s\n{}{}", press_count_,
                       press_count_ == 1 ? "" : "es", frame_count_, frame_count_ == 1 ? "" : "s",
                       trace::to_seconds(last_t_ - first_t_), hands_[kLeft].text(kLeft),
                       hands_[kRight].text(kRight));
}

void Report::pass_on(const std::vector<app::Press>& presses) {
    press_count_ += presses.size();
    std::for_each(presses.begin(), presses.end(), std::cref(on_press_));
}

}  // namespace barehand::cli
