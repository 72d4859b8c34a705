#include "layer/spaces/app_space.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

void ArmPosition::add_to(const Pose& offset, XrTime asked_time, Located& located) const {
    constexpr Seconds kLongestLead = from_ms(50);
    if ((located.flags & kPoseValid) != XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) {
        return;
    }
    const Seconds lead = std::clamp<Seconds>(Time(asked_time) - time, -kLongestLead, kLongestLead);
    const Motion controller{{located.motion.pose.orientation * offset.orientation.conjugate(),
                             predict(motion, lead).pose.position},
                            {motion.velocity.linear, located.motion.velocity.angular}};
    located.motion = attached_to(controller, offset);
    located.flags |= XR_SPACE_LOCATION_POSITION_VALID_BIT;
    if (has_all(located.velocity_flags, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT)) {
        located.velocity_flags = kVelocityValid;
    }
}

void AppSpace::complete(const PerHand<std::optional<ArmPosition>>& arms, XrTime time,
                        Located& located) const {
    if (placement.substitute != XR_NULL_HANDLE) {
        located.motion = attached_to(located.motion, offset);
    }
    if (placement.arm) {
        if (const std::optional<ArmPosition>& arm = arms[*placement.arm]) {
            arm->add_to(offset, time, located);
        }
    }
}

}  // namespace barehand::layer
