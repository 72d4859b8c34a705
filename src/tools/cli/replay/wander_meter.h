#pragma once

#include <deque>

#include "core/hand/pose.h"

namespace barehand::cli {

/// Measures how far a wrist travels while it rests, raw and filtered, in constant memory. A rest is a second
/// or more in which the raw wrist drifts by under 1 cm/s, after a second of unbroken tracking.
class WanderMeter {
public:
    struct Travel {
        double seconds = 0;
        Eigen::Vector2d raw = Eigen::Vector2d::Zero();  // metres and radians
        Eigen::Vector2d filtered = Eigen::Vector2d::Zero();

        void operator+=(const Travel& more);
    };

    void add(double time_s, const Pose& raw, const Pose& filtered);
    /// Tracking is broken off, or the trace is over.
    void end_run();
    /// Of the runs that have ended.
    [[nodiscard]] const Travel& at_rest() const { return at_rest_; }

private:
    struct Sample {
        double time_s;
        Vec3 position;
        Travel travel;  // since the sample before
    };

    void judge_next();
    [[nodiscard]] double drift_m_per_s(const Sample& middle) const;
    void end_rest();

    std::deque<Sample> window_;
    std::size_t judged_ = 0;  // of the window's samples
    double run_start_s_ = 0;
    double last_time_s_ = 0;
    Pose last_raw_;
    Pose last_filtered_;
    bool resting_ = false;
    Travel rest_;
    Travel at_rest_;
};

}  // namespace barehand::cli
