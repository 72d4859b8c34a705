#include "layer/actions/real_controller.h"

#include "core/controller/modelled_hand.h"
#include "core/pipeline/frame.h"
#include "layer/runtime/xr_structs.h"
#include "settings/settings.h"

namespace barehand::layer {

void RealController::sync(Side side, const settings::Offer& offer, DeviceProbe& probe, World& world,
                          const RawFrame& raw) {
    grip_ = XR_NULL_HANDLE;
    if (offer.model_joints) {
        grip_ = probe.space_of(side, kProbeGrip).value_or(grip_);
        trigger_ = probe.level_of(side, kProbeTrigger);
        squeeze_ = probe.level_of(side, kProbeSqueeze);
    }
    const Device& device = probe.device(side);
    if (!offer.arm_model || !device.has_orientation || device.has_position) {
        on_arm_.reset();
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
    on_arm_ = Motion{pose, on_arm_ ? velocity_between(on_arm_->pose, pose, elapsed) : Velocity{}};
}

void RealController::add_position(const Pose& offset, XrTime time, Located& located) const {
    constexpr Seconds kLongestLead = from_ms(50);
    if (!on_arm_ || (located.flags & kPoseValid) != XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) {
        return;
    }
    const Seconds lead = std::clamp<Seconds>(Time(time) - stepped_at_, -kLongestLead, kLongestLead);
    const Motion body{{located.motion.pose.orientation * offset.orientation.conjugate(),
                       predict(*on_arm_, lead).pose.position},
                      {on_arm_->velocity.linear, located.motion.velocity.angular}};
    located.motion = attached_to(body, offset);
    located.flags |= XR_SPACE_LOCATION_POSITION_VALID_BIT;
    if (has_all(located.velocity_flags, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT)) {
        located.velocity_flags = kVelocityValid;
    }
}

bool RealController::model_hand(Side side, World& world, XrTime time, MovingHand& hand) const {
    Located grip;
    if (grip_ == XR_NULL_HANDLE || XR_FAILED(world.locate(grip_, time, grip))) {
        return false;
    }
    add_position({}, time, grip);
    if (!has_all(grip.flags, kPoseValid)) {
        return false;
    }
    model_hand_around(grip.motion, side, trigger_, squeeze_, hand);
    hand.tracked = has_all(grip.flags, kPoseTracked);
    return true;
}

}  // namespace barehand::layer
