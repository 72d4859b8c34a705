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
    bool displaced =
        false;  // something has moved the poses off the hand, so the hand's velocities do not fit them
    Channels channels{};
};

inline void displace(VirtualController& controller, const Pose& change) {
    for (Motion& motion : controller.poses) {
        motion.pose = change * motion.pose;
    }
    controller.displaced = true;
}

}  // namespace barehand
