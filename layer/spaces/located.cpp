#include "layer/spaces/located.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

Located relative_to(const Located& base, const Located& space) {
    Located seen{relative_to(base.motion, space.motion), base.flags & space.flags,
                 base.velocity_flags & space.velocity_flags};
    if (!has_all(base.flags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) || (seen.flags & kPoseValid) == 0) {
        return {};
    }
    if (!has_all(seen.flags, XR_SPACE_LOCATION_POSITION_VALID_BIT)) {
        seen.motion.pose.position.setZero();
    }
    // A rotating base adds to the linear velocity, so that is valid only if the base's angular velocity is.
    if (!has_all(seen.flags, XR_SPACE_LOCATION_POSITION_VALID_BIT) ||
        !has_all(base.velocity_flags, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT)) {
        seen.velocity_flags &= ~XR_SPACE_VELOCITY_LINEAR_VALID_BIT;
    }
    return seen;
}

Located at_rest(const Pose& pose) { return {{pose}, kPoseValid | kPoseTracked, kVelocityValid}; }

}  // namespace barehand::layer
