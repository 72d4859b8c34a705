#pragma once

#include "core/hand/pose.h"

namespace barehand::bench {

/// The unit that the layer's time is stated in: the 1-euro filter (Casiez, Roussel and Vogel, CHI 2012) as it
/// is usually applied to a pose, with one cutoff for the position and one for the orientation, which is
/// slerped.
class PlainOneEuro {
public:
    const Pose& step(const Pose& sample, float dt) {
        const Eigen::AngleAxisf turn(sample.orientation * pose_.orientation.conjugate());
        const Velocity seen{(sample.position - pose_.position) / dt, turn.angle() / dt * turn.axis()};
        const float rate_gain = gain(kRateCutoffHz, dt);
        rate_.linear += rate_gain * (seen.linear - rate_.linear);
        rate_.angular += rate_gain * (seen.angular - rate_.angular);
        pose_.position +=
            gain(kLeastCutoffHz + kHzPerMPerS * rate_.linear.norm(), dt) * (sample.position - pose_.position);
        pose_.orientation = pose_.orientation.slerp(
            gain(kLeastCutoffHz + kHzPerRadPerS * rate_.angular.norm(), dt), sample.orientation);
        return pose_;
    }

private:
    static constexpr float kLeastCutoffHz = 0.1F;
    static constexpr float kRateCutoffHz = 1;
    static constexpr float kHzPerMPerS = 20;
    static constexpr float kHzPerRadPerS = 2.5F;

    static float gain(float cutoff_hz, float dt) { return 1 / (1 + 1 / (2 * kPi * cutoff_hz * dt)); }

    Pose pose_;
    Velocity rate_;
};

}  // namespace barehand::bench
