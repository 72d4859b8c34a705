// How one hand works both controllers. A controller is shared if the settings let the other side's hand work
// it. While its own hand is missing or ignored it is then parked, where otherwise it would be withdrawn.
#include <algorithm>
#include <utility>

#include "core/pipeline/pipeline.h"

namespace barehand {
namespace {

/// Null unless the app had that controller at the last step.
const ControllerPoses* last_shown(const Timeline& timeline, Side side) {
    const bool was_active = !timeline.empty() && timeline.newest().controllers[side].active;
    return was_active ? &timeline.newest().controllers[side].poses : nullptr;
}

}  // namespace

Source Pipeline::shared_source(Side side) const {
    // A controller that is merely switched on is in no hand, if the user has none on that side.
    const bool lies_idle = hands_[side].is_ignored && device_role(side) == Role::kPresumedHeld &&
                           (*params_)[side].source.use == SourceParams::Choice::kAutomatic;
    const bool is_free = own_source(side) == Source::kNone || lies_idle;
    return is_free && own_source(other(side)) == Source::kHand ? Source::kHand : own_source(side);
}

void Pipeline::choose_working_hand(const PerHand<Scene>& scenes, Seconds elapsed) {
    const auto candidate = [&](Side side) {
        const std::vector<Gesture>& gestures = (*params_)[side].gestures.gestures;
        bool began_press = false;
        for (GestureId id = 0; id < gestures.size(); ++id) {
            began_press = began_press || (gestures[id].presses && has_begun(side, id));
        }
        const bool holds_controller = own_source(side) == Source::kController &&
                                      (device_role(side) == Role::kHeld || hands_[side].filter.hand().active);
        return WorkingHand::Candidate{scenes[side], holds_controller, began_press};
    };
    const std::optional<Side> before = working_hand_.side();
    working_hand_.step(working_hand_of(*params_), elapsed, {candidate(kLeft), candidate(kRight)});
    if (working_hand_.side() == before) {
        return;
    }
    // Nothing that the last hand did stands, and what the new one is doing is no press or command.
    forget_command(Command::kSwitchControllers);
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        hand.is_ignored = working_hand_.side() == other(side);
        std::ranges::copy(hand.recognizer.outputs(), hand.earlier_gestures.begin());
        controllers_[side].squeeze = {};
        hand_over(side);
    }
}

void Pipeline::pair_hands() {
    // A real controller cannot change hands.
    if (source(kLeft) == Source::kController || source(kRight) == Source::kController) {
        forget_command(Command::kSwitchControllers);
    }
    const bool switched = is_switched(Command::kSwitchControllers);
    if (std::exchange(are_switched_, switched) == switched) {
        return;
    }
    for (const Side side : kSides) {
        hand_over(side);
        if (const ControllerPoses* poses = last_shown(timeline_, side)) {
            controllers_[side].parking.leave_at(*poses);
            controllers_[side].squeeze.keep();
        }
        release_toggles(side);
    }
    for (const Side side : kSides) {
        resume_toggled_squeeze(side);
    }
}

/// A toggle or a latch stands for the state of a controller's input, so it does not go along with the hand.
void Pipeline::release_toggles(Side side) {
    for (const GestureBinding& binding : (*params_)[side].controller.bindings) {
        for (const Side hand : kSides) {
            const TimingParams::Mode mode =
                (*params_)[hand].gestures.gestures[binding.source.gesture].timing.mode;
            if (mode == TimingParams::Mode::kToggle || mode == TimingParams::Mode::kLatch) {
                hands_[hand].recognizer.set_switch(binding.source.gesture, false, stepped_at_);
            }
        }
    }
}

/// The toggle of a squeeze that was kept is on again, so that its next turn lets go.
void Pipeline::resume_toggled_squeeze(Side side) {
    const Side holder = paired_with(side);
    Hand& hand = hands_[holder];
    if (!controllers_[side].squeeze.is_kept() || hand.is_ignored || !bare_hand(holder).active) {
        return;
    }
    const std::vector<GestureBinding>& bindings = (*params_)[side].controller.bindings;
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const auto [id, other_hand] = bindings[index].source;
        if (bindings[index].channel == kSqueeze && !other_hand &&
            (*params_)[holder].gestures.gestures[id].timing.mode == TimingParams::Mode::kToggle) {
            hand.recognizer.set_switch(id, true, stepped_at_);
            hand.earlier_gestures[id] = hand.recognizer.outputs()[id];
            controllers_[side].controller.unmute(index);
        }
    }
}

void Pipeline::hand_over(Side side) {
    ControllerStages& stages = controllers_[side];
    stages.controller.withdraw();
    stages.controller.mute_held();
    if (const ControllerPoses* poses = last_shown(timeline_, side)) {
        stages.glide.start(*poses);
    }
}

bool Pipeline::can_park(Side side, const PerHand<Scene>& scenes) const {
    const auto is_there = [&](Side hand) { return scenes[hand].hand.active && !hands_[hand].is_ignored; };
    const Side user = other(paired_with(side));
    return !is_there(other(user)) && is_there(user) && !hands_[user].asleep;
}

/// Whether the hand is switching controllers, or working the stick of the one that it does not hold.
bool Pipeline::reaches_across(Side hand) const {
    const auto is_made = [&](GestureId id) {
        const GestureOutput& gesture = working_gestures(hand)[id];
        return (gesture.on || gesture.pending) && !gesture.held_over;
    };
    return std::ranges::any_of((*params_)[hand].commands,
                               [&](const CommandBinding& binding) {
                                   return binding.command == Command::kSwitchControllers &&
                                          is_made(binding.gesture);
                               }) ||
           std::ranges::any_of(
               (*params_)[other(paired_with(hand))].controller.bindings, [&](const GestureBinding& binding) {
                   return binding.stick && binding.source.other_hand && is_made(binding.source.gesture);
               });
}

void Pipeline::make_shared_controller(Side side, const ControllerInput& input, const PerHand<Scene>& scenes,
                                      bool is_held, VirtualController& shown) {
    ControllerStages& stages = controllers_[side];
    const ControllerParams& params = (*params_)[side].controller;
    if (!is_held && !can_park(side, scenes)) {
        stages.forget_sharing();
        shown = stages.controller.withdraw();
        return;
    }
    if (const ControllerPoses* poses = last_shown(timeline_, side);
        poses != nullptr && stages.parking.is_parked() == is_held) {
        stages.glide.start(*poses);
    }
    if (is_held) {
        stages.parking.end();
        shown = stages.controller.step(params, input);
    } else {
        shown = stages.controller.step_parked(params, input,
                                              stages.parking.step(side, input.other, input.elapsed));
    }
    stages.glide.step(input.elapsed, shown);
    // A squeeze that only says that the controller is in a hand holds nothing.
    if (input.paused || std::ranges::count(params.while_present, ChannelId{kSqueeze}) > 0) {
        stages.squeeze = {};
    } else if (is_bound(*params_, Command::kSwitchControllers)) {
        stages.squeeze.step(input.elapsed, is_held && reaches_across(input.own.side), shown.channels);
    }
}

}  // namespace barehand
