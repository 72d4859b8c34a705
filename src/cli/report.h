#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/app/presses.h"
#include "trace/frame.h"

namespace barehand::cli {

/// The straight line that best fits a point's places over time.
class LineFit {
public:
    void add(double time_s, const Vec3& place);

    [[nodiscard]] double count() const { return count_; }
    [[nodiscard]] double speed() const { return covariance_.norm() / time_variance_; }
    /// The root mean square of the distances from the line.
    [[nodiscard]] double scatter_m() const;

private:
    // Running means, and sums of products of the deviations from them.
    double count_ = 0;
    double mean_time_s_ = 0;
    Eigen::Vector3d mean_place_ = Eigen::Vector3d::Zero();
    double time_variance_ = 0;
    double place_variance_ = 0;
    Eigen::Vector3d covariance_ = Eigen::Vector3d::Zero();
};

/// What the layer did for one hand's jitter and dropouts, in constant memory.
class HandSummary {
public:
    void add(double time_s, const HandSample& raw, const HandSample& seen);

    /// Lines of text, each starting with the hand's name.
    [[nodiscard]] std::string text(Side side) const;

private:
    void add_to_jitter(double time_s, const HandSample& raw, const HandSample& seen);
    void add_to_dropouts(double time_s, const HandSample& raw, const HandSample& seen);

    bool was_present_ = false;

    double window_start_s_ = 0;
    LineFit raw_window_;
    LineFit seen_window_;
    double rest_s_ = 0;
    double raw_jitter_m_s_ = 0;  // both weighted by time
    double seen_jitter_m_s_ = 0;

    bool was_tracked_ = false;
    std::optional<double> lost_at_s_;
    bool is_bridging_ = false;
    std::size_t dropouts_ = 0;
    std::size_t bridged_ = 0;
    double longest_bridged_s_ = 0;
};

/// What happened in a replay. Presses are passed on as they end, so a long trace needs no list of them.
class Report {
public:
    explicit Report(std::function<void(const app::Press&)> on_press) : on_press_(std::move(on_press)) {}

    void add(const trace::Frame& raw, const trace::Frame& seen);
    /// Passes on the presses that are still held, and returns the totals as lines of text.
    std::string finish();

private:
    void pass_on(const std::vector<app::Press>& presses);

    std::function<void(const app::Press&)> on_press_;
    app::PressFinder presses_;
    PerHand<HandSummary> hands_;
    std::size_t press_count_ = 0;
    std::size_t frame_count_ = 0;
    Time first_t_{};
    Time last_t_{};
};

}  // namespace barehand::cli
