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

void Controller::adopt(const ControllerParams& params, const ControllerParams* previous) {
    mixer_.adopt(params.bindings,
                 previous != nullptr ? std::span(previous->bindings) : std::span<const GestureBinding>());
}

PoseEffects Controller::press(const ControllerParams& params, const ControllerInput& input,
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
    const PoseEffects effects = press(params, input, controller_.channels);
    report_pinches(input);
    place_on_hand(params, input, effects.aim);
    clicking_ = effects.aim.pressed;
    controller_.poses = placed_;
    controller_.displaced = false;
    nudge(effects, controller_);
    controller_.active = true;
    controller_.tracked = input.own.hand.tracked;
    ThrowParams throwing = params.throwing;
    throwing.enabled = throwing.enabled != input.throw_assist_flipped;
    throw_.step(throwing, input.own, effects.release, controller_);
    // Only now, or the throw would take the end of a hold for a swing.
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
    withdraw();
    controller_.poses = poses;
    VirtualController parked{.active = true, .tracked = true, .poses = poses, .displaced = true};
    nudge(press(params, input, parked.channels), parked);
    return parked;
}

const VirtualController& Controller::withdraw() {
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

void Controller::take_turns(const HandChoice& choice, Side side, VirtualController& shown) {
    // The hand that waits is still followed, so that its ray is already held when a click brings it in.
    if (!choice.is_shown(side)) {
        deactivate(shown);
    }
    if (choice.is_shut_out(side)) {
        mixer_.mute_held();
    } else if (choice.is_arriving(side)) {
        mixer_.restart_held();
    }
}

void Controller::point_grip(const GripParams& params, const ControllerInput& input) {
    grip_pointer_.step(input.own.now, input.elapsed,
                       {.pointer = pointer_direction(params.pointer, input.profile, input.side),
                        .ray = forward_of(controller_.poses[kAimPose].pose.orientation),
                        .gripping = controller_.channels[kSqueeze] >= 0.5F,
                        .ray_is_held = aim_hold_.is_still()},
                       controller_.poses[kGripPose]);
}

void Controller::report_pinches(const ControllerInput& input) {
    // Below the thresholds at which apps take a strength for a pinch.
    constexpr float kNearly = 0.7F;
    bool any_made = false;
    for (const Finger finger : kPinchingFingers) {
        const Decision& pinch = input.own.intent[pinch_of(finger)];
        any_made = any_made || pinch.made;
        controller_.pinch_strengths[pinch_of(finger)] = pinch.is_on() ? 1
                                                        : pinch.made  ? 0
                                                                      : kNearly * pinch.strength;
    }
    pinches_muted_ = input.paused || (pinches_muted_ && any_made);
    if (pinches_muted_) {
        controller_.pinch_strengths.fill(0);
    }
}

void Controller::place_on_hand(const ControllerParams& params, const ControllerInput& input,
                               const AimRequest& request) {
    const Scene& scene = input.own;
    const ControllerPoses before = placed_;
    // For poses that are not rigid with the hand.
    const auto moving = [&](PoseKind kind, const Pose& pose) {
        return Motion{
            pose, controller_.active ? velocity_between(before[kind].pose, pose, input.elapsed) : Velocity{}};
    };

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

    placed_[kPalmPose] = palm_surface_of(scene.hand, scene.side);
    placed_[kPinchPose] = pinch_point_of(scene.hand, placed_[kPalmPose]);
    placed_[kPokePose] = poke_point_of(scene.hand);
    FreePose ray = aim_.step(
        aim, scene, {input.runtime_aim, arm_position, input.gaze, request.pressed, aim_hold_.share() > 0});
    const bool is_modelled = arm_carries_grip && arm_position;
    grip_shift_ = is_modelled ? Vec3::Zero() : steady_grip(params.aim_hold, input, request.pressed);
    const Pose grip_offset = for_side(params.grip.offset, scene.side);
    placed_[kGripPose] = attached_to(grip_of(placed_[kPalmPose]), grip_offset);
    if (is_modelled) {
        const Vec3 shift = *arm_position - placed_[kPalmPose].pose.position;
        for (const PoseKind kind : {kGripPose, kPalmPose, kPinchPose, kPokePose}) {
            placed_[kind] =
                moving(kind, {placed_[kind].pose.orientation, placed_[kind].pose.position + shift});
        }
        if (aim.source != AimParams::Source::kArmModel && aim.source != AimParams::Source::kGaze) {
            ray.pose.position += shift;
            ray.carrier.position += shift;
        }
    }
    placed_[kAimPose] = moving(kAimPose, hold_aim(params, input, ray, request));
    if (params.grip.source == GripParams::Source::kAim) {
        placed_[kGripPose] = attached_to(placed_[kAimPose], grip_offset);
    }
}

/// Holds the palm's position as the ray is held, but not for as far: the app draws it, and grabs with it.
Vec3 Controller::steady_grip(const AimHoldParams& params, const ControllerInput& input, bool pressed) {
    constexpr float kLargestJogM = from_mm(20);
    AimHoldParams hold = params;
    hold.drag_m = std::min(hold.drag_m, kLargestJogM);
    // What a fist holds goes where the fist does.
    hold.enabled = hold.enabled && !input.own.intent[kGrip].made;
    Motion& palm = placed_[kPalmPose];
    const Pose place{Quat::Identity(), palm.pose.position};
    const Pose held = grip_hold_.step(hold, input.own, input.elapsed, {place, place}, {pressed});
    palm.velocity.linear *= grip_hold_.following();
    return held.position - place.position;
}

Pose Controller::hold_aim(const ControllerParams& params, const ControllerInput& input, const FreePose& ray,
                          const AimRequest& request) {
    const Scene& scene = input.own;
    Pose held = ray.pose;
    if (params.aim.source != AimParams::Source::kGaze || !input.gaze) {
        held = aim_hold_.step(params.aim_hold, scene, input.elapsed, ray, request);
    } else if (request.pressed || aim_hold_.share() > 0) {
        // No jog moves the gaze, so each hold starts afresh at its press. Without one the hand could not
        // drag.
        if (request.pressed && !clicking_) {
            aim_hold_.reset();
        }
        AimHoldParams hold = params.aim_hold.enabled ? params.aim_hold : AimHoldParams{.drag_m = 0};
        hold.enabled = request.pressed;
        held = aim_hold_.step(hold, scene, input.elapsed, ray, {request.pressed});
    }
    // After the hold, so that a knob can be twisted while the ray stays on it.
    const Quat& hand = placed_[kPalmPose].pose.orientation;
    held.orientation =
        params.aim.rolls
            ? rolled_with(hand * for_side(params.aim.offset, scene.side).orientation, held.orientation)
            : twist_.step(scene.now, held.orientation, hand, request.pressed, scene.intent.parting);
    return held;
}

}  // namespace barehand
