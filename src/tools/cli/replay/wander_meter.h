#pragma once

#include <deque>

#include "core/hand/pose.h"

namespace barehand::cli {

/// Measures the path length of a resting wrist, raw and filtered, in constant memory. A rest is a second or
/// more in which the raw wrist drifts by under 1 cm/s, after a second of unbroken tracking.
class WanderMeter {
public:
    struct Travel {
        double seconds = 0;
        Eigen::Vector2d raw = Eigen::Vector2d::Zero();  // The path length in metres and in radians.
        Eigen::Vector2d filtered = Eigen::Vector2d::Zero();

        void operator+=(const Travel& more);
    };

    void add(double time_s, const Pose& raw, const Pose& filtered);
    /// Ends a run of unbroken tracking. Call it when tracking is lost, and at the end of the trace.
    void end_run();
    /// The totals over the rests of all the runs that have ended.
    [[nodiscard]] const Travel& at_rest() const { return at_rest_; }

private:
    struct Sample {
        double time_s;
        Vec3 position;
        Travel travel;  // Since the previous sample.
    };

    void classify_next();
    [[nodiscard]] double drift_m_per_s(const Sample& middle) const;
    void end_rest();

    std::deque<Sample> window_;
    std::size_t classified_ = 0;  // How many of the window's samples have been classified.
    double run_start_s_ = 0;
    double last_time_s_ = 0;
    Pose last_raw_;
    Pose last_filtered_;
    bool resting_ = false;
    Travel rest_;
    Travel at_rest_;
};

}  // namespace barehand::cli
