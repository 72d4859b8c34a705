#include "core/controller/controller.h"

#include "core/controller/hand_poses.h"

namespace barehand {
namespace {

void nudge(const PoseEffects& effects, VirtualController& controller) {
    if (effects.push_m != 0 || effects.roll_rad != 0) {
        const Pose& ray = controller.poses[kAimPose].pose;
        const Pose change{from_rotation_vector({0, 0, -effects.roll_rad}), {0, 0, -effects.push_m}};
        displace(controller, ray * change * inverse(ray));
    }
}

void hold_while_present(const ControllerParams& params, bool paused, Channels& channels) {
    for (const ChannelId channel : params.while_present) {
        channels[channel] = paused ? 0 : 1;
    }
}

}  // namespace

void Controller::set_params(const ControllerParams& params, const ControllerParams* previous) {
    mixer_.set_params(params.bindings, previous != nullptr ? std::span(previous->bindings)
                                                           : std::span<const GestureBinding>());
}

PoseEffects Controller::update_inputs(const ControllerParams& params, const ControllerInput& input,
                                      Channels& channels) {
    if (input.paused) {
        mixer_.mute_held();
        throw_.reset();
    }
    PoseEffects effects = mixer_.step(params.bindings, input.own, input.other, input.gestures, channels);
    if (input.paused) {
        channels.fill(0);
        effects = {};
    }
    channels[kPresent] = 1;
    return effects;
}

const VirtualController& Controller::step(const ControllerParams& params, const ControllerInput& input) {
    const PoseEffects effects = update_inputs(params, input, controller_.channels);
    report_pinches(input);
    compute_base_poses(params, input, effects.aim);
    clicking_ = effects.aim.pressed;
    controller_.poses = base_poses_;
    controller_.displaced = false;
    nudge(effects, controller_);
    controller_.active = true;
    controller_.tracked = input.own.hand.tracked;
    ThrowParams throwing = params.throwing;
    throwing.enabled = throwing.enabled != input.throw_assist_flipped;
    throw_.step(throwing, input.own, effects.release, controller_);
    // The grip's hold is applied after throw assist, which would otherwise mistake the end of a hold for a
    // swing.
    controller_.poses[kPalmPose].pose.position += grip_shift_;
    if (params.grip.source != GripParams::Source::kAim) {
        controller_.poses[kGripPose].pose.position += grip_shift_;
    }
    if (params.grip.source == GripParams::Source::kPointer) {
        point_grip(params.grip, input);
    }
    hold_while_present(params, input.paused, controller_.channels);
    return controller_;
}

VirtualController Controller::step_parked(const ControllerParams& params, const ControllerInput& input,
                                          const ControllerPoses& poses) {
    deactivate_and_reset();
    controller_.poses = poses;
    VirtualController parked{.active = true, .tracked = true, .poses = poses, .displaced = true};
    nudge(update_inputs(params, input, parked.channels), parked);
    return parked;
}

const VirtualController& Controller::deactivate_and_reset() {
    deactivate(controller_);
    clicking_ = false;
    pinches_muted_ = true;
    aim_.reset();
    aim_hold_.reset();
    grip_hold_.reset();
    twist_ = {};
    arm_.reset();
    grip_pointer_.reset();
    throw_.reset();
    return controller_;
}

void Controller::apply_selection(const ControllerSelector& selector, Side side, VirtualController& output) {
    // The unselected controller is still stepped, so that its ray is already held when a click selects it.
    if (!selector.is_active(side)) {
        deactivate(output);
    }
    if (selector.is_locked_out(side)) {
        mixer_.mute_held();
    } else if (selector.is_activating(side)) {
        mixer_.restart_held();
    }
}

void Controller::point_grip(const GripParams& params, const ControllerInput& input) {
    grip_pointer_.step(input.own.now, input.elapsed,
                       {.pointer = pointer_direction(params.pointer, input.profile, input.side),
                        .ray = forward_of(controller_.poses[kAimPose].pose.orientation),
                        .gripping = controller_.channels[kSqueeze] >= 0.5F,
                        .ray_is_held = aim_hold_.is_frozen()},
                       controller_.poses[kGripPose]);
}

void Controller::report_pinches(const ControllerInput& input) {
    // The most that a pinch reports before it is on. It is below the thresholds at which apps detect a pinch.
    constexpr float kMaxUnpressedStrength = 0.7F;
    bool any_made = false;
    for (const Finger finger : kPinchingFingers) {
        const Decision& pinch = input.own.intent[pinch_of(finger)];
        any_made = any_made || pinch.detected;
        controller_.pinch_strengths[pinch_of(finger)] = pinch.is_on() ? 1
                                                        : pinch.detected
                                                            ? 0
                                                            : kMaxUnpressedStrength * pinch.strength;
    }
    pinches_muted_ = input.paused || (pinches_muted_ && any_made);
    if (pinches_muted_) {
        controller_.pinch_strengths.fill(0);
    }
}

void Controller::compute_base_poses(const ControllerParams& params, const ControllerInput& input,
                                    const AimRequest& request) {
    const Scene& scene = input.own;
    const ControllerPoses before = base_poses_;
    // Poses that are not rigidly attached to the hand get their velocity by finite differences.
    const auto with_velocity = [&](PoseKind kind, const Pose& pose) {
        return Motion{
            pose, controller_.active ? velocity_between(before[kind].pose, pose, input.elapsed) : Velocity{}};
    };

    const bool arm_carries_grip = params.grip.source == GripParams::Source::kArmModel;
    AimParams aim = params.aim;
    if (arm_carries_grip && aim.source == AimParams::Source::kShoulder) {
        // The real hand may lie in the lap, where a shoulder ray is useless.
        aim.source = AimParams::Source::kArmModel;
    }
    std::optional<Vec3> arm_position;
    if (scene.head && (arm_carries_grip || aim.source == AimParams::Source::kArmModel)) {
        arm_position =
            arm_.step(scene.side, input.elapsed, *scene.head, scene.hand.joints[kWrist].pose.orientation)
                .controller;
    }

    base_poses_[kPalmPose] = palm_surface_of(scene.hand, scene.side);
    base_poses_[kPinchPose] = pinch_point_of(scene.hand, base_poses_[kPalmPose]);
    base_poses_[kPokePose] = poke_point_of(scene.hand);
    UnheldPose ray = aim_.step(
        aim, scene, {input.runtime_aim, arm_position, input.gaze, request.pressed, aim_hold_.weight() > 0});
    const bool is_modelled = arm_carries_grip && arm_position;
    grip_shift_ = is_modelled ? Vec3::Zero() : stabilize_grip(params.aim_hold, input, request.pressed);
    const Pose grip_offset = for_side(params.grip.offset, scene.side);
    base_poses_[kGripPose] = attached_to(grip_of(base_poses_[kPalmPose]), grip_offset);
    if (is_modelled) {
        const Vec3 shift = *arm_position - base_poses_[kPalmPose].pose.position;
        for (const PoseKind kind : {kGripPose, kPalmPose, kPinchPose, kPokePose}) {
            base_poses_[kind] = with_velocity(
                kind, {base_poses_[kind].pose.orientation, base_poses_[kind].pose.position + shift});
        }
        if (aim.source != AimParams::Source::kArmModel && aim.source != AimParams::Source::kGaze) {
            ray.pose.position += shift;
            ray.drag_frame.position += shift;
        }
    }
    base_poses_[kAimPose] = with_velocity(kAimPose, stabilize_aim(params, input, ray, request));
    if (params.grip.source == GripParams::Source::kAim) {
        base_poses_[kGripPose] = attached_to(base_poses_[kAimPose], grip_offset);
    }
}

/// The palm is held like the ray, but over a shorter distance, because the app draws it and grabs with it.
Vec3 Controller::stabilize_grip(const AimHoldParams& params, const ControllerInput& input, bool pressed) {
    constexpr float kMaxJoltM = from_mm(20);
    AimHoldParams hold = params;
    hold.drag_m = std::min(hold.drag_m, kMaxJoltM);
    // An object in a fist must follow the fist exactly.
    hold.enabled = hold.enabled && !input.own.intent[kGrip].detected;
    Motion& palm = base_poses_[kPalmPose];
    const Pose place{Quat::Identity(), palm.pose.position};
    const Pose held = grip_hold_.step(hold, input.own, input.elapsed, {place, place}, {pressed});
    palm.velocity.linear *= grip_hold_.motion_gain();
    return held.position - place.position;
}

Pose Controller::stabilize_aim(const ControllerParams& params, const ControllerInput& input,
                               const UnheldPose& ray, const AimRequest& request) {
    const Scene& scene = input.own;
    Pose held = ray.pose;
    if (params.aim.source != AimParams::Source::kGaze || !input.gaze) {
        held = aim_hold_.step(params.aim_hold, scene, input.elapsed, ray, request);
    } else if (request.pressed || aim_hold_.weight() > 0) {
        // The fingers do not jolt the gaze, so each hold starts at its press, with no rewind. It runs even if
        // the hold is disabled, because the hand drags the ray through it.
        if (request.pressed && !clicking_) {
            aim_hold_.reset();
        }
        AimHoldParams hold = params.aim_hold.enabled ? params.aim_hold : AimHoldParams{.drag_m = 0};
        hold.enabled = request.pressed;
        held = aim_hold_.step(hold, scene, input.elapsed, ray, {request.pressed});
    }
    // The roll is applied after the hold, so that a knob can be turned while the ray stays on it.
    const Quat& hand = base_poses_[kPalmPose].pose.orientation;
    held.orientation =
        params.aim.rolls
            ? rolled_with(hand * for_side(params.aim.offset, scene.side).orientation, held.orientation)
            : twist_.step(scene.now, held.orientation, hand, request.pressed, scene.intent.parting);
    return held;
}

}  // namespace barehand
