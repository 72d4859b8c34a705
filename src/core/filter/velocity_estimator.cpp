#include "core/filter/velocity_estimator.h"

namespace barehand {

VelocityEstimator::VelocityEstimator() {
    last_orientations_.fill(FourQuats::Identity());
    last_positions_.fill(Eigen::Vector4f::Zero());
}

/// This is velocity_between without trigonometry. It approximates the half angle h as 3 sin h / (2 + cos h),
/// which is within 0.3% for a joint that rotates by up to 90 degrees in a step.
[[gnu::flatten]] void VelocityEstimator::step(Seconds elapsed, MovingHand& hand) {
    const float per_second = 1 / elapsed.count();
#pragma GCC unroll 7
    for (std::size_t group = 0; group < kJointGroups.size(); ++group) {
        const std::size_t first = kJointGroups[group];
        const FourQuats orientations(
            into_lanes([&](int lane) { return hand.joints[first + lane].pose.orientation.coeffs(); }));
        const FourQuats rotation = orientations * last_orientations_[group].conjugate();
        last_orientations_[group] = orientations;
        const Eigen::Matrix4f angular = out_of_lanes<3>(
            rotation.vec() * (Lanes(6 * per_second) / (rotation.w() + copysign(2, rotation.w()))));
        for (int lane = 0; lane < 4; ++lane) {
            hand.velocities[first + lane].angular = angular.col(lane).head<3>();
        }
    }
#pragma GCC unroll 26
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Eigen::Vector4f position = padded(hand.joints[joint].pose.position);
        const Eigen::Vector4f linear = (position - last_positions_[joint]) * per_second;
        last_positions_[joint] = position;
        hand.velocities[joint].linear = linear.head<3>();
    }
}

}  // namespace barehand
