#include "controller/aim.h"

#include <algorithm>

#include "hand/body.h"

namespace barehand {

Vec3 Shoulder::step(Side side, Seconds elapsed, const Pose& head, const Pose& torso, const Vec3& hand) {
    constexpr float kRestingMPerS = 0.02F;
    constexpr float kCatchUpTravelM = 0.25F;
    constexpr float kLeashM = 0.3F;
    const Vec3 chest = head * Vec3(0, -0.1F, 0) + Vec3(0, -0.07F, 0);
    const Vec3 target = chest + torso.orientation * Vec3(mirror_sign(side) * 0.155F, 0, 0);
    if (position_) {
        const Vec3 hand_shift = hand - last_hand_;
        const float travel_m = std::max(0.0F, hand_shift.norm() - kRestingMPerS * elapsed.count());
        const Vec3 carried =
            travel_m > 0 ? shared_shift(hand_shift, head.position - last_head_) : Vec3::Zero();
        const Vec3 lag = (*position_ + carried - target) / (1 + travel_m / kCatchUpTravelM);
        position_ = target + lag * (kLeashM / std::max(kLeashM, lag.norm()));
    } else {
        position_ = target;
    }
    last_hand_ = hand;
    last_head_ = head.position;
    return *position_;
}

Pose AimRay::step(const AimParams& params, const Scene& scene, Seconds elapsed,
                  const std::optional<Pose>& runtime_aim, const std::optional<Vec3>& arm_position) {
    using Source = AimParams::Source;
    const Joints& joints = scene.hand.joints;
    // The knuckle, unlike a fingertip, stays where it is during a pinch.
    const Vec3& knuckle = joints[kIndexProximal].pose.position;
    Vec3 origin = knuckle;
    Vec3 direction = forward_of(joints[kWrist].pose.orientation);
    if (scene.head && scene.torso) {
        const Vec3 shoulder = shoulder_.step(scene.side, elapsed, *scene.head, *scene.torso, knuckle);
        if (params.source == Source::kShoulder || params.source == Source::kRuntime) {
            direction = knuckle - shoulder;
        } else if (params.source == Source::kHead) {
            direction = knuckle - scene.head->position;
        }
    }
    if (params.source == Source::kFinger) {
        origin = joints[tip_of(params.finger)].pose.position;
        direction = origin - joints[tip_of(params.finger) - 1].pose.position;
    } else if (params.source == Source::kArmModel) {
        origin = arm_position.value_or(origin);
    }
    const Pose ray = params.source == Source::kRuntime && runtime_aim
                         ? *runtime_aim
                         : Pose{look_along(direction, Vec3::UnitY()), origin};
    return ray * for_side(params.offset, scene.side);
}

}  // namespace barehand
