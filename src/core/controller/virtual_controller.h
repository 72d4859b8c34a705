#pragma once

#include "core/controller/controls.h"
#include "core/hand/pose.h"

namespace barehand {

using ControllerPoses = std::array<Motion, kPoseKindCount>;

/// The controller that one bare hand stands in for, at one step.
struct VirtualController {
    bool active = false;
    bool tracked = false;
    ControllerPoses poses;  // when it is inactive, the last that it had
    /// Something has moved the poses off the hand, so the hand's velocities do not fit them.
    bool displaced = false;
    Channels channels{};
    /// Index to little finger, for apps that read pinches instead of actions. Only a pinch that is on
    /// gives 1.
    std::array<float, 4> pinch_strengths{};
};

/// Leaves it inactive and at rest where it was.
inline void deactivate(VirtualController& controller) {
    controller.active = false;
    controller.tracked = false;
    controller.displaced = false;
    controller.channels.fill(0);
    controller.pinch_strengths.fill(0);
    for (Motion& pose : controller.poses) {
        pose.velocity = {};
    }
}

inline void displace(VirtualController& controller, const Pose& change) {
    for (Motion& motion : controller.poses) {
        motion.pose = change * motion.pose;
    }
    controller.displaced = true;
}

}  // namespace barehand
