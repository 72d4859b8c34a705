#include "layer/actions/real_controller.h"

#include "core/controller/synthesized_hand.h"
#include "core/pipeline/frame.h"
#include "layer/runtime/xr_structs.h"
#include "settings/settings.h"

namespace barehand::layer {

void RealController::sync(Side side, const settings::HandExposure& offer, DeviceProbe& probe, World& world,
                          const RawFrame& raw) {
    grip_ = XR_NULL_HANDLE;
    if (offer.model_joints) {
        grip_ = probe.space_of(side, kProbeGrip).value_or(grip_);
        trigger_ = probe.level_of(side, kProbeTrigger);
        squeeze_ = probe.level_of(side, kProbeSqueeze);
    }
    const Device& device = probe.device(side);
    if (!offer.arm_model || !device.has_orientation || device.has_position) {
        arm_position_.reset();
        arm_.reset();
    } else if (raw.time > stepped_at_) {
        Located aim;
        if (const std::optional<XrSpace> space = probe.space_of(side, kProbeAim);
            space && *space != XR_NULL_HANDLE) {
            world.locate(*space, raw.time.count(), aim);
        }
        const bool has_aim = has_all(aim.flags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
        step_arm(side, (has_aim ? aim.motion.pose : device.grip).orientation, raw);
    }
}

void RealController::step_arm(Side side, const Quat& pointing, const RawFrame& raw) {
    const Seconds elapsed = raw.time - std::exchange(stepped_at_, raw.time);
    const Pose pose{pointing, arm_.step(side, elapsed, raw.head.value_or(Pose{}), pointing).controller};
    const Velocity velocity =
        arm_position_ ? velocity_between(arm_position_->motion.pose, pose, elapsed) : Velocity{};
    arm_position_ = ArmPosition{{pose, velocity}, raw.time};
}

bool RealController::model_hand(Side side, World& world, XrTime time, MovingHand& hand) const {
    Located grip;
    if (grip_ == XR_NULL_HANDLE || XR_FAILED(world.locate(grip_, time, grip))) {
        return false;
    }
    if (arm_position_) {
        arm_position_->add_to({}, time, grip);
    }
    if (!has_all(grip.flags, kPoseValid)) {
        return false;
    }
    synthesize_hand_around(grip.motion, side, trigger_, squeeze_, hand);
    hand.tracked = has_all(grip.flags, kPoseTracked);
    return true;
}

}  // namespace barehand::layer
