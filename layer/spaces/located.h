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

}  // namespace barehand::layer
