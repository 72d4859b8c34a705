#include "core/controller/aim_ray.h"

#include <algorithm>

namespace barehand {
namespace {

using Source = AimParams::Source;

/// The point on the hand's roll axis that is level with the knuckles.
Vec3 roll_centre_of(const Pose& wrist) { return wrist * Vec3(0, 0, -0.09F); }

}  // namespace

Vec3 DragPoint::step(const Pose& wrist, bool held) {
    // The true roll axis may be the forearm's, or run through the fingertips, so it can be this far from the
    // centre.
    constexpr float kMaxAxisOffsetM = 0.07F;
    const Vec3 centre = roll_centre_of(wrist);
    if (held) {
        const Vec3 moved = centre - roll_centre_of(last_wrist_);
        const float roll_rad = 2 * std::abs((last_wrist_.orientation.conjugate() * wrist.orientation).z());
        twist_shift_ += std::min(moved.norm(), kMaxAxisOffsetM * roll_rad) * moved.normalized();
    } else {
        twist_shift_.setZero();
    }
    last_wrist_ = wrist;
    return centre - twist_shift_;
}

Vec3 ShoulderPoint::step(const Scene& scene, bool pressed) {
    constexpr float kCatchUpTravelM = 0.25F;
    constexpr float kMaxLagM = 0.3F;
    constexpr float kPressDeadBandM = 0.08F;
    const Vec3 target = scene.body.shoulder(scene.side);
    const Vec3 lag =
        position_ ? Vec3(scene.body.induced(scene.side).motion * *position_ - target) : Vec3::Zero();
    const float lag_m = lag.norm();
    const float dead_band_m = pressed ? std::min(lag_m, kPressDeadBandM) : 0;
    const float remaining_m =
        dead_band_m + (lag_m - dead_band_m) / (1 + scene.body.arm_travel_m(scene.side) / kCatchUpTravelM);
    const float upright_correction_m = pressed ? 0 : scene.body.upright_correction_m();
    position_ = target + std::clamp(remaining_m - upright_correction_m, 0.0F, kMaxLagM) * lag.normalized();
    return *position_;
}

[[gnu::flatten]] UnheldPose AimRay::step(const AimParams& params, const Scene& scene, const AimInput& input) {
    const Joints& joints = scene.hand.joints;
    const Vec3 up = scene.torso ? scene.torso->orientation * Vec3::UnitY() : Vec3::UnitY();
    // The knuckle, unlike a fingertip, stays where it is during a pinch.
    const Vec3& knuckle = joints[kIndexProximal].pose.position;
    const Vec3 centre = drag_point_.step(joints[kWrist].pose, input.held);
    const auto through_hand = [&](const Vec3& from, const Vec3& dragged_from) {
        const Vec3& swim = scene.body.induced(scene.side).swim;
        return UnheldPose{{look_along(knuckle - from, up), knuckle},
                          {look_along(centre - swim - dragged_from, up), centre - swim}};
    };
    const auto along_hand = [&] { return look_along(forward_of(joints[kWrist].pose.orientation), up); };
    const bool uses_shoulder =
        scene.torso && (params.source == Source::kShoulder || params.source == Source::kRuntime);
    // The shoulder is updated even while the runtime gives a ray, so that it is ready if that ray drops out.
    const Vec3 shoulder = uses_shoulder ? shoulder_.step(scene, input.pressed) : Vec3::Zero();
    if (!uses_shoulder) {
        shoulder_.reset();
    }

    UnheldPose aim;
    if (params.source == Source::kRuntime && input.runtime_aim) {
        aim = {*input.runtime_aim, *input.runtime_aim};
    } else if (uses_shoulder) {
        aim = through_hand(shoulder, shoulder);
    } else if (params.source == Source::kHead && scene.head) {
        eye_ = input.held ? scene.body.induced(scene.side).motion * eye_ : scene.head->position;
        aim = through_hand(scene.head->position, eye_);
    } else if (params.source == Source::kGaze && input.gaze) {
        aim = gaze_drag_.step(scene, *input.gaze, centre, input.pressed);
    } else if (params.source == Source::kFinger) {
        const Vec3& tip = joints[tip_of(params.finger)].pose.position;
        aim = {{look_along(tip - joints[tip_of(params.finger) - 1].pose.position, up), tip},
               {along_hand(), centre}};
    } else {
        const Quat orientation = along_hand();
        const bool is_modelled = params.source == Source::kArmModel && input.arm_position;
        aim = {{orientation, is_modelled ? *input.arm_position : knuckle},
               {orientation, is_modelled ? *input.arm_position : centre}};
    }
    if (!params.offset.position.isZero(0) || !params.offset.orientation.vec().isZero(0)) {
        aim.pose = aim.pose * for_side(params.offset, scene.side);
    }
    return aim;
}

void AimRay::reset() {
    shoulder_.reset();
    gaze_drag_ = {};
}

}  // namespace barehand
