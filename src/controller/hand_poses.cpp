#include "controller/hand_poses.h"

namespace barehand {

Motion palm_surface_of(const MovingHand& hand, Side side) {
    const Quat roll(Eigen::AngleAxisf(mirror_sign(side) * kPi / 2, Vec3::UnitZ()));
    return attached_to(hand.motion_of(kPalm), {roll, Vec3(0, -usable_radius_m(hand.joints, kPalm), 0)});
}

Motion grip_of(const Motion& palm_surface) {
    // The knuckles run obliquely, so the tube of a fist leans forward of a right angle.
    const Quat tilt(Eigen::AngleAxisf(from_degrees(75), Vec3::UnitX()));
    return {{palm_surface.pose.orientation * tilt, palm_surface.pose.position}, palm_surface.velocity};
}

Motion pinch_point_of(const MovingHand& hand, const Motion& palm_surface) {
    const auto midway = [&](JointId a, JointId b) -> Vec3 {
        return (hand.joints[a].pose.position + hand.joints[b].pose.position) / 2;
    };
    const Vec3 point = midway(kThumbTip, kIndexTip);
    const Vec3 thumb_side = palm_surface.pose.orientation * Vec3::UnitY();
    return {{look_along(point - midway(kThumbProximal, kIndexProximal), thumb_side), point},
            {(hand.velocities[kThumbTip].linear + hand.velocities[kIndexTip].linear) / 2,
             palm_surface.velocity.angular}};
}

Motion poke_point_of(const MovingHand& hand) {
    return attached_to(hand.motion_of(kIndexTip),
                       {Quat::Identity(), Vec3(0, 0, -usable_radius_m(hand.joints, kIndexTip))});
}

}  // namespace barehand
