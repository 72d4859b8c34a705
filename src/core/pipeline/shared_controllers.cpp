// How one hand operates both controllers. A controller is shared if the settings let the other side's hand
// operate it. While its own hand is missing or ignored, a shared controller is parked instead of deactivated.
#include <algorithm>
#include <utility>

#include "core/pipeline/pipeline.h"

namespace barehand {
namespace {

/// The controller's poses at the previous step, or null if it was inactive.
const ControllerPoses* previous_poses(const Timeline& timeline, Side side) {
    const bool was_active = !timeline.empty() && timeline.newest().controllers[side].active;
    return was_active ? &timeline.newest().controllers[side].poses : nullptr;
}

}  // namespace

Source Pipeline::shared_source(Side side) const {
    // The user has no working hand on this side, so a real controller that is merely switched on is not being
    // held.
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
    // The working hand has changed. Drop the old hand's state, and treat what the new one is already doing as
    // no press or command.
    reset_command(Command::kSwitchControllers);
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        hand.is_ignored = working_hand_.side() == other(side);
        std::ranges::copy(hand.recognizer.outputs(), hand.previous_gestures.begin());
        controllers_[side].squeeze = {};
        begin_handover(side);
    }
}

void Pipeline::pair_hands() {
    // A real controller cannot change hands.
    if (source(kLeft) == Source::kController || source(kRight) == Source::kController) {
        reset_command(Command::kSwitchControllers);
    }
    const bool switched = is_toggled(Command::kSwitchControllers);
    if (std::exchange(controllers_switched_, switched) == switched) {
        return;
    }
    for (const Side side : kSides) {
        begin_handover(side);
        if (const ControllerPoses* poses = previous_poses(timeline_, side)) {
            controllers_[side].parking.leave_at(*poses);
            controllers_[side].squeeze.latch();
        }
        release_toggles(side);
    }
    for (const Side side : kSides) {
        resume_toggled_squeeze(side);
    }
}

/// A toggle or a latch represents the state of a controller's input, so it must not move to the other
/// controller with the hand.
void Pipeline::release_toggles(Side side) {
    for (const GestureBinding& binding : (*params_)[side].controller.bindings) {
        for (const Side hand : kSides) {
            const TimingParams::Mode mode =
                (*params_)[hand].gestures.gestures[binding.source.gesture].timing.mode;
            if (mode == TimingParams::Mode::kToggle || mode == TimingParams::Mode::kLatch) {
                hands_[hand].recognizer.set_latched(binding.source.gesture, false, stepped_at_);
            }
        }
    }
}

/// If the controller's squeeze is latched, this turns its toggle gesture on again, so that the next toggle
/// releases it.
void Pipeline::resume_toggled_squeeze(Side side) {
    const Side holder = paired_with(side);
    Hand& hand = hands_[holder];
    if (!controllers_[side].squeeze.is_latched() || hand.is_ignored || !bare_hand(holder).active) {
        return;
    }
    const std::vector<GestureBinding>& bindings = (*params_)[side].controller.bindings;
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        const auto [id, other_hand] = bindings[index].source;
        if (bindings[index].channel == kSqueeze && !other_hand &&
            (*params_)[holder].gestures.gestures[id].timing.mode == TimingParams::Mode::kToggle) {
            hand.recognizer.set_latched(id, true, stepped_at_);
            hand.previous_gestures[id] = hand.recognizer.outputs()[id];
            controllers_[side].controller.unmute(index);
        }
    }
}

void Pipeline::begin_handover(Side side) {
    ControllerStages& stages = controllers_[side];
    stages.controller.deactivate_and_reset();
    stages.controller.mute_held();
    if (const ControllerPoses* poses = previous_poses(timeline_, side)) {
        stages.crossfade.start(*poses);
    }
}

bool Pipeline::can_park(Side side, const PerHand<Scene>& scenes) const {
    const auto is_present = [&](Side hand) { return scenes[hand].hand.active && !hands_[hand].is_ignored; };
    const Side user = other(paired_with(side));
    return !is_present(other(user)) && is_present(user) && !hands_[user].asleep;
}

/// Whether the hand is switching controllers, or pushing the stick of the controller that it does not hold.
bool Pipeline::is_operating_other_controller(Side hand) const {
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

void Pipeline::update_shared_controller(Side side, const ControllerInput& input, const PerHand<Scene>& scenes,
                                        bool is_held, VirtualController& output) {
    ControllerStages& stages = controllers_[side];
    const ControllerParams& params = (*params_)[side].controller;
    if (!is_held && !can_park(side, scenes)) {
        stages.reset_sharing();
        output = stages.controller.deactivate_and_reset();
        return;
    }
    if (const ControllerPoses* poses = previous_poses(timeline_, side);
        poses != nullptr && stages.parking.is_parked() == is_held) {
        stages.crossfade.start(*poses);
    }
    if (is_held) {
        stages.parking.end();
        output = stages.controller.step(params, input);
    } else {
        output = stages.controller.step_parked(params, input,
                                               stages.parking.step(side, input.other, input.elapsed));
    }
    stages.crossfade.step(input.elapsed, output);
    // A squeeze that is held `while_present` grips nothing, so it is not latched.
    if (input.paused || std::ranges::count(params.while_present, ChannelId{kSqueeze}) > 0) {
        stages.squeeze = {};
    } else if (is_bound(*params_, Command::kSwitchControllers)) {
        stages.squeeze.step(input.elapsed, is_held && is_operating_other_controller(input.own.side),
                            output.channels);
    }
}

}  // namespace barehand
