#include "core/controller/menu_pointer.h"

namespace barehand {
namespace {

/// The player's own kind of ray, if it may be the only one that they can move. A ray along the finger or the
/// wrist would be jolted by each pinch, so those give way to the shoulder ray.
AimParams menu_aim(const AimParams& own) {
    using Kind = AimParams::Source;
    const bool is_kept =
        own.source == Kind::kHead || own.source == Kind::kGaze || own.source == Kind::kArmModel;
    return {.source = is_kept ? own.source : Kind::kShoulder};
}

}  // namespace

void MenuPointer::step(IntentParams intent, const AimParams& aim, const AimHoldParams& hold,
                       const Input& input) {
    constexpr Thresholds kGenerousPinch{from_mm(25), from_mm(38)};
    Thresholds& pinch = intent.thresholds[kIndexPinch];
    pinch = pinch.on < kGenerousPinch.on ? kGenerousPinch : pinch;
    // A low fist threshold would turn every pinch into a part of a fist.
    Thresholds& grip = intent.thresholds[kGrip];
    grip = grip.on < IntentParams().thresholds[kGrip].on ? IntentParams().thresholds[kGrip] : grip;

    const Scene& own = input.scene;
    const Intent& decided = intent_.step(intent, own.now, input.elapsed, input.hand, own.head);
    if (decided.presence.is_lost()) {
        ray_.reset();
        hold_.reset();
        state_.reset();
        return;
    }
    const Scene scene{own.now,          own.side,     own.hand,        own.other_hand, decided,
                      own.other_intent, own.features, own.head,        own.torso,      own.body,
                      own.room,         own.runtime,  own.aims_by_gaze};
    const bool pressed = decided[kIndexPinch].is_on();
    std::optional<Vec3> arm_position;
    if (own.head && aim.source == AimParams::Source::kArmModel) {
        arm_position = arm_.step(own.side, input.elapsed, *own.head, own.hand.joints[kWrist].pose.orientation)
                           .controller;
    }
    const UnheldPose ray = ray_.step(menu_aim(aim), scene,
                                     {std::nullopt, arm_position, input.gaze, pressed, hold_.weight() > 0});
    // The gaze is not jolted by the fingers, so its hold starts at the press.
    const bool is_held = aim.source != AimParams::Source::kGaze || pressed;
    const AimHoldParams steadying{.enabled = is_held, .drag_rad = hold.drag_rad, .drag_m = hold.drag_m};
    state_ = {hold_.step(steadying, scene, input.elapsed, ray, {pressed}), pressed};
}

}  // namespace barehand
