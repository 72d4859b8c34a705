// The pipeline's part in the headset's display: the cues that it shows, and the menu's pointers.
#include <algorithm>

#include "core/pipeline/pipeline.h"

namespace barehand {

void Pipeline::set_menu_open(bool is_open) {
    if (!is_open || !is_toggled(Command::kPause)) {
        pointers_.reset();
    } else if (!pointers_) {
        pointers_ = std::make_unique<PerHand<MenuPointer>>();
    }
}

void Pipeline::resume() {
    reset_command(Command::kPause);
    pointers_.reset();
}

/// The hands work the menu, and are withdrawn from the app as sleeping hands are.
void Pipeline::operate_menu(const PerHand<const HandSample*>& samples, const PerHand<Scene>& scenes,
                            Seconds elapsed, Frame& frame) {
    for (const Side side : kSides) {
        const HandParams& params = (*params_)[side];
        const IntentInput samples_in = intent_input(side, *samples[side]);
        AimParams aim = params.controller.aim;
        if (params.controller.grip.source == GripParams::Source::kArmModel &&
            aim.source == AimParams::Source::kShoulder) {
            aim.source = AimParams::Source::kArmModel;
        }
        (*pointers_)[side].step(params.intent, aim, params.controller.aim_hold,
                                {scenes[side], samples_in, elapsed, gaze_.pose()});
        frame.hands[side].active = false;
        deactivate(frame.controllers[side]);
    }
}

/// A quick gesture would make its ring flicker, and needs none. During a pause only commands do anything.
float Pipeline::charge_of(Side side) const {
    constexpr Seconds kShortestShownHold = from_ms(200);
    const HandParams& params = (*params_)[side];
    float charge = 0;
    for (GestureId id = 0; id < params.gestures.gestures.size(); ++id) {
        const Gesture& gesture = params.gestures.gestures[id];
        const bool has_effect = is_toggled(Command::kPause) || hands_[side].asleep
                                    ? std::ranges::count(params.commands, id, &CommandBinding::gesture) > 0
                                    : gesture.presses;
        if (has_effect && gesture.timing.hold >= kShortestShownHold &&
            !working_gestures(side)[id].held_over) {
            charge = std::max(charge, hands_[side].recognizer.timing(id).charge(gesture.timing, stepped_at_));
        }
    }
    return charge;
}

Cues Pipeline::cues(const RawFrame& raw) const {
    Cues cues{raw.clock(), raw.head, is_toggled(Command::kPause), is_toggled(Command::kToggleFilter),
              is_toggled(Command::kToggleThrowAssist)};
    for (const Side side : kSides) {
        const Hand& hand = hands_[side];
        const Intent& intent = hand.intent.intent();
        const Side held = paired_with(side);
        HandCues& shown = cues.hands[side];
        shown.source = own_source(side);
        shown.presence = intent.presence.state;
        shown.joints = hand.filter.hand().joints;
        shown.asleep = hand.asleep || hand.is_ignored;
        shown.holds_controller = shown.source == Source::kHand && timeline_.newest().controllers[held].active;
        shown.pinches = intent[kIndexPinch].is_on();
        // Where Barehand only guesses the working hand, a wrong guess must not take the menu away.
        const bool may_point = !hand.is_ignored || working_hand_of(*params_) == WorkingHand::Choice::kEither;
        shown.pointer = pointers_ && may_point ? (*pointers_)[side].state() : std::nullopt;
        if (!shown.is_tracked() || hand.is_ignored) {
            continue;
        }
        shown.charge = charge_of(side);
        if (cues.paused || !shown.holds_controller) {
            continue;
        }
        shown.trigger_armed =
            intent.trigger_armed && !intent[kTriggerPull].detected &&
            std::ranges::any_of((*params_)[side].gestures.gestures, [](const Gesture& gesture) {
                return gesture.presses && gesture.intent() == kTriggerPull;
            });
        for (const Side operated : {other(held), held}) {
            if (const std::optional<StickDrag> drag = controllers_[operated].controller.stick_drag(
                    (*params_)[operated].controller, operated != held)) {
                shown.stick = drag;
            }
        }
    }
    return cues;
}

}  // namespace barehand
