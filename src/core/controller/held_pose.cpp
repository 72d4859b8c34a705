#include "core/controller/held_pose.h"

#include <algorithm>

namespace barehand {

void HeldPose::step(std::span<const HeldPoseParams> poses, std::span<const GestureOutput> gestures, Side side,
                    Seconds elapsed, MovingHand& hand) {
    constexpr Seconds kBlend = from_ms(80);
    const auto held = std::find_if(poses.begin(), poses.end(),
                                   [&](const HeldPoseParams& pose) { return gestures[pose.gesture].on; });
    const std::optional<std::size_t> wanted =
        held == poses.end() ? std::nullopt : std::optional<std::size_t>(held - poses.begin());
    if (wanted && (held->bones || wanted != applied_)) {
        bones_ = held->bones ? *held->bones : bone_directions(hand.joints, side);
    }
    free_fingers_ = wanted ? held->free_fingers : free_fingers_;
    applied_ = wanted;
    blend_weight_ =
        hand.active ? std::clamp(blend_weight_ + (wanted ? elapsed : -elapsed) / kBlend, 0.0F, 1.0F) : 0;
    for (const Finger finger : kFingers) {
        if (blend_weight_ > 0 && !free_fingers_[finger]) {
            freeze_finger(finger, side, hand);
        }
    }
}

void HeldPose::freeze_finger(Finger finger, Side side, MovingHand& hand) const {
    const Joints real = hand.joints;
    const Motion palm = hand.motion_of(kPalm);
    const float weight = smoothstep(blend_weight_);
    const std::size_t first = tip_of(finger) - 3;
    // Each bone's orientation is the shortest rotation from its parent's, which keeps the finger from
    // twisting.
    Quat fixed = real[metacarpal_of(finger)].pose.orientation;
    for (std::size_t joint = first; joint < tip_of(finger); ++joint) {
        const Pose& pose = real[joint].pose;
        const Vec3 bone = pose.orientation.conjugate() * (real[joint + 1].pose.position - pose.position);
        Vec3 direction = bones_.col(static_cast<Eigen::Index>(3 * finger + joint - first));
        direction.x() *= mirror_sign(side);
        fixed = (shortest_arc(fixed * bone, palm.pose.orientation * direction) * fixed).normalized();

        Pose& shown = hand.joints[joint].pose;
        shown.orientation = pose.orientation.slerp(weight, fixed).normalized();
        hand.joints[joint + 1].pose = {shown.orientation, shown * bone};
    }
    for (std::size_t joint = first; joint <= tip_of(finger); ++joint) {
        const Vec3 arm = hand.joints[joint].pose.position - palm.pose.position;
        Velocity& velocity = hand.velocities[joint];
        velocity.linear +=
            weight * (palm.velocity.linear + palm.velocity.angular.cross(arm) - velocity.linear);
        velocity.angular += weight * (palm.velocity.angular - velocity.angular);
    }
}

}  // namespace barehand
