#pragma once

#include "controller/controls.h"
#include "hand/pose.h"

namespace barehand {

using ControllerPoses = std::array<Motion, kPoseKindCount>;

/// The controller that one bare hand stands in for, at one step.
struct VirtualController {
    bool active = false;
    bool tracked = false;
    ControllerPoses poses;  // when it is inactive, the last that it had
    Channels channels{};
};

}  // namespace barehand
