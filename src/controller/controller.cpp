#include "controller/controller.h"

#include "controller/hand_poses.h"

namespace barehand {

void Controller::adopt(const ControllerParams& params, const ControllerParams* previous) {
    mixer_.adopt(params.bindings,
                 previous != nullptr ? std::span(previous->bindings) : std::span<const GestureBinding>());
}

const VirtualController& Controller::step(const ControllerParams& params, const ControllerInput& input) {
    if (input.paused) {
        mixer_.mute_held();
    }
    mixer_.step(params.bindings, input.own, input.other, input.gestures, controller_.channels);
    if (input.paused) {
        controller_.channels.fill(0);
    }
    controller_.channels[kPresent] = 1;
    place(params, input);
    controller_.active = true;
    controller_.tracked = input.own.hand.tracked;
    return controller_;
}

const VirtualController& Controller::withdraw() {
    controller_.active = false;
    controller_.tracked = false;
    controller_.channels.fill(0);
    for (Motion& pose : controller_.poses) {
        pose.velocity = {};
    }
    aim_.reset();
    arm_.reset();
    return controller_;
}

void Controller::place(const ControllerParams& params, const ControllerInput& input) {
    const Scene& scene = input.own;
    const ControllerPoses before = controller_.poses;
    ControllerPoses& poses = controller_.poses;
    // For poses that are not rigid with the hand.
    const auto moving = [&](PoseKind kind, const Pose& pose) {
        return Motion{
            pose, controller_.active ? velocity_between(before[kind].pose, pose, input.elapsed) : Velocity{}};
    };

    poses[kPalmPose] = palm_surface_of(scene.hand, scene.side);
    poses[kGripPose] = grip_of(poses[kPalmPose]);
    poses[kPinchPose] = pinch_point_of(scene.hand, poses[kPalmPose]);
    poses[kPokePose] = poke_point_of(scene.hand);

    const bool arm_carries_grip = params.grip.source == GripParams::Source::kArmModel;
    AimParams aim = params.aim;
    if (arm_carries_grip && aim.source == AimParams::Source::kShoulder) {
        aim.source =
            AimParams::Source::kArmModel;  // the real hand may lie in the lap, where that ray is no use
    }
    std::optional<Vec3> arm_position;
    if (scene.head && (arm_carries_grip || aim.source == AimParams::Source::kArmModel)) {
        arm_position =
            arm_.step(scene.side, input.elapsed, *scene.head, scene.hand.joints[kWrist].pose.orientation)
                .controller;
    }
    const Vec3 shift = arm_carries_grip && arm_position ? Vec3(*arm_position - poses[kGripPose].pose.position)
                                                        : Vec3::Zero();
    poses[kGripPose] = attached_to(poses[kGripPose], for_side(params.grip.offset, scene.side));
    if (arm_carries_grip) {
        for (const PoseKind kind : {kGripPose, kPalmPose, kPinchPose, kPokePose}) {
            poses[kind] = moving(kind, {poses[kind].pose.orientation, poses[kind].pose.position + shift});
        }
    }
    Pose ray = aim_.step(aim, scene, input.elapsed, input.runtime_aim, arm_position);
    ray.position += aim.source == AimParams::Source::kArmModel ? Vec3::Zero() : shift;
    poses[kAimPose] = moving(kAimPose, ray);
}

}  // namespace barehand
