#include "filter/velocity_meter.h"

#include <cmath>

#include "filter/lanes.h"

namespace barehand {

/// This is velocity_between without its trigonometry: an angle is 3 sin / (2 + cos), to within 0.3% for a
/// joint that turns by up to 90 degrees in a step.
[[gnu::flatten]] void VelocityMeter::step(Seconds elapsed, MovingHand& hand) {
    const float per_second = 1 / elapsed.count();
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Pose& pose = hand.joints[joint].pose;
        Last& last = last_[joint];
        const Eigen::Vector4f position = padded(pose.position);
        const Quat turn = pose.orientation * last.undo;
        const Eigen::Vector4f linear = (position - last.position) * per_second;
        const Eigen::Vector4f angular =
            turn.coeffs() * (6 * per_second / (turn.w() + std::copysign(2.0F, turn.w())));
        last = {pose.orientation.conjugate(), position};
        hand.velocities[joint] = {linear.head<3>(), angular.head<3>()};
    }
}

}  // namespace barehand
