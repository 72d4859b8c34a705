#pragma once

#include "core/hand/pose.h"
#include "layer/runtime/dispatch.h"

namespace barehand::layer {

/// A space's place in another, with OpenXR's flags for what can be relied on.
struct Located {
    Motion motion;
    XrSpaceLocationFlags flags = 0;
    XrSpaceVelocityFlags velocity_flags = 0;
};

/// Where `space` is as seen from `base`; both are given in the same space.
Located relative_to(const Located& base, const Located& space);
/// A pose that is fully tracked and does not move.
Located at_rest(const Pose& pose);

}  // namespace barehand::layer
