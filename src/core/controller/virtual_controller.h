#pragma once

#include "core/controller/controls.h"
#include "core/hand/pose.h"

namespace barehand {

using ControllerPoses = std::array<Motion, kPoseKindCount>;

/// The state of the controller that one bare hand emulates, at one step.
struct VirtualController {
    bool active = false;
    bool tracked = false;
    ControllerPoses poses;  // an inactive controller keeps its last poses
    /// A stage has moved the poses away from the hand, so their velocities must be recomputed.
    bool displaced = false;
    Channels channels{};
    /// From the index to the little finger, for apps that read pinches instead of actions. A strength is 1
    /// only while its pinch is on.
    std::array<float, 4> pinch_strengths{};
};

/// Makes the controller inactive, with zero inputs and velocities, and keeps its poses.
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

/// Applies a rigid transform, in world space, to all of the controller's poses.
inline void displace(VirtualController& controller, const Pose& change) {
    for (Motion& motion : controller.poses) {
        motion.pose = change * motion.pose;
    }
    controller.displaced = true;
}

}  // namespace barehand
