#include "core/controller/hand_poses.h"

#include <numbers>

namespace barehand {

[[gnu::flatten]] Motion palm_surface_of(const MovingHand& hand, Side side) {
    constexpr float kRootHalf = std::numbers::sqrt2_v<float> / 2;
    const Quat roll(kRootHalf, 0, 0, mirror_sign(side) * kRootHalf);  // a quarter turn about z
    // The specification puts the palm joint at the middle of the middle metacarpal. It is recomputed here
    // because some trackers let it shift as the thumb closes.
    const Motion palm{
        {hand.joints[kPalm].pose.orientation,
         (hand.joints[kMiddleMetacarpal].pose.position + hand.joints[kMiddleProximal].pose.position) / 2},
        {(hand.velocities[kMiddleMetacarpal].linear + hand.velocities[kMiddleProximal].linear) / 2,
         hand.velocities[kPalm].angular}};
    return attached_to(palm, {roll, Vec3(0, -usable_radius_m(hand.joints, kPalm), 0)});
}

Motion grip_of(const Motion& palm_surface) {
    // The knuckles run obliquely, so the tube of a fist leans forward of a right angle.
    const Quat tilt(Eigen::AngleAxisf(from_degrees(75), Vec3::UnitX()));
    return {{palm_surface.pose.orientation * tilt, palm_surface.pose.position}, palm_surface.velocity};
}

[[gnu::flatten]] Motion pinch_point_of(const MovingHand& hand, const Motion& palm_surface) {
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
