#include "core/pipeline/pipeline.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace barehand {
namespace {

constexpr Intent kNoIntent;

const MovingHand& no_hand() {
    static const MovingHand hand;
    return hand;
}

/// A hand is nothing but numbers and flags, which Eigen's assignments would copy one by one.
void copy_hand(const MovingHand& from, MovingHand& to) {
    static_assert(std::is_trivially_destructible_v<MovingHand>);
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof to);
}

/// Poses that were moved off the hand get the velocities of their own paths.
void fit_velocities(const VirtualController& before, Seconds elapsed, VirtualController& controller) {
    if (before.active && controller.active && (before.displaced || controller.displaced)) {
        for (std::size_t kind = 0; kind < kPoseKindCount; ++kind) {
            controller.poses[kind].velocity =
                velocity_between(before.poses[kind].pose, controller.poses[kind].pose, elapsed);
        }
    }
}

}  // namespace

Pipeline::Pipeline(std::shared_ptr<const PipelineParams> params) { adopt(std::move(params)); }

void Pipeline::adopt(std::shared_ptr<const PipelineParams> params) {
    for (const Side side : kSides) {
        const HandParams& next = (*params)[side];
        Hand& hand = hands_[side];
        hand.recognizer.adopt(next.gestures, params_ ? &(*params_)[side].gestures : nullptr);
        hand.earlier_gestures.resize(next.gestures.gestures.size());
        no_gestures_.resize(next.gestures.gestures.size());
        ControllerStages& stages = controllers_[side];
        stages.controller.adopt(next.controller, params_ ? &(*params_)[side].controller : nullptr);
        stages.handles.adopt(next.handles,
                             params_ ? std::span((*params_)[side].handles) : std::span<const HandleParams>());
        stages.is_shared = is_shared(*params, side);
        if (!stages.is_shared) {
            stages.forget_sharing();
        }
    }
    params_ = std::move(params);
    // A switch that no gesture can throw back any more must not stay thrown.
    for (const Command command : {Command::kPause, Command::kToggleFilter, Command::kToggleThrowAssist,
                                  Command::kSwitchControllers}) {
        if (!is_bound(*params_, command)) {
            forget_command(command);
        }
    }
    // With the old settings' hand still ignored, or the controllers still switched, the next step undoes
    // that.
    shares_ = controllers_[kLeft].is_shared || controllers_[kRight].is_shared || are_switched_ ||
              hands_[kLeft].is_ignored || hands_[kRight].is_ignored;
}

void Pipeline::step(const RawFrame& raw, bool measure_all) {
    constexpr Seconds kUsualFrame{1.0F / 90};
    const Seconds elapsed = timeline_.empty() ? kUsualFrame : Seconds(raw.clock() - stepped_at_);
    stepped_at_ = raw.clock();
    const Frame* previous = timeline_.empty() ? nullptr : &timeline_.newest();
    Frame& frame = timeline_.draft();
    frame.time = raw.time;

    sense_hands(raw, elapsed, frame);
    body_.step(elapsed, raw.head, {wrist_of(kLeft, raw, frame), wrist_of(kRight, raw, frame)});
    follow_gaze(raw, elapsed, frame);
    for (Hand& hand : hands_) {
        std::copy(hand.recognizer.outputs().begin(), hand.recognizer.outputs().end(),
                  hand.earlier_gestures.begin());
    }
    const PerHand<Scene> scenes{scene_of(kLeft, raw), scene_of(kRight, raw)};
    for (const Side side : kSides) {
        const Hand& partner = hands_[other(side)];
        hands_[side].recognizer.step((*params_)[side].gestures, scenes[side],
                                     partner.is_ignored ? no_gestures_ : partner.earlier_gestures,
                                     measure_all);
    }
    if (shares_) {
        choose_working_hand(scenes, elapsed);
        pair_hands();
    }
    for (const Side side : kSides) {
        check_awake(side, scenes[side]);
    }
    for (const Side side : kSides) {
        make_controller(side, scenes, raw, elapsed, frame);
    }
    if ((*params_)[kLeft].controller.one_hand) {
        choose_one_hand(scenes, elapsed, frame);
    }
    hold_handles(scenes, elapsed, frame);
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        if (previous != nullptr) {
            fit_velocities(previous->controllers[side], elapsed, frame.controllers[side]);
        }
        hand.held_pose.step((*params_)[side].held_poses, hand.recognizer.outputs(), side, elapsed,
                            frame.hands[side]);
        frame.hands[side].active = frame.hands[side].active && !hand.asleep;
    }
    timeline_.publish();
    obey_commands();
}

void Pipeline::sense_hands(const RawFrame& raw, Seconds elapsed, Frame& frame) {
    PerHand<const HandSample*> samples{};
    for (const Side side : kSides) {
        place_on_arm(side, raw, elapsed);
        samples[side] = is_made_up(side, raw) ? &no_hand() : &sample_of(side, raw);
    }
    const PerHand<bool> is_other_hand = identity_.step(raw.clock(), samples);
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        const HandParams& params = (*params_)[side];
        FilterParams filter = params.filter;
        filter.enabled = filter.enabled != is_switched(Command::kToggleFilter);
        hand.is_other_hand = is_other_hand[side] && filter.enabled && filter.quality.enabled;
        const HandSample& sample = hand.is_other_hand ? no_hand() : *samples[side];
        copy_hand(hand.filter.step(filter, raw.clock(), sample, raw.head, raw.room.position),
                  frame.hands[side]);
        const Sighting sighting{bare_hand(side), sample.joints, hand.filter.has_jumped(),
                                hand.filter.is_blending()};
        frame.intents[side] = hand.intent.step(params.intent, raw.clock(), elapsed, sighting, raw.head);
        hand.features.step(raw.clock(), elapsed, bare_hand(side), frame.intents[side].presence);
    }
}

WristSighting Pipeline::wrist_of(Side side, const RawFrame& raw, const Frame& frame) const {
    const MovingHand& hand = frame.hands[side];
    const HandSample& measured = hand.active && hand.tracked ? sample_of(side, raw) : hand;
    return {hand.active,
            hand.tracked,
            {measured.joints[kWrist].pose.orientation.normalized(), hand.joints[kWrist].pose.position}};
}

void Pipeline::follow_gaze(const RawFrame& raw, Seconds elapsed, const Frame& frame) {
    if (aims_by_gaze(kLeft) || aims_by_gaze(kRight)) {
        gaze_.step(elapsed, raw.head, raw.eyes,
                   frame.intents[kLeft].approaching || frame.intents[kRight].approaching);
    } else if (gaze_.pose()) {
        gaze_ = {};
    }
}

void Pipeline::place_on_arm(Side side, const RawFrame& raw, Seconds elapsed) {
    Hand& hand = hands_[side];
    const RawHand& given = raw.hands[side];
    if (!given.sample.active || !given.orientation_only) {
        hand.arm.reset();
        return;
    }
    hand.placed = given.sample;
    const Quat& orientation = given.sample.joints[kWrist].pose.orientation;
    place_joints(hand.placed.joints, side,
                 hand.arm.step(side, elapsed, raw.head.value_or(Pose{}), orientation).wrist);
}

const HandSample& Pipeline::sample_of(Side side, const RawFrame& raw) const {
    const RawHand& given = raw.hands[side];
    return given.sample.active && given.orientation_only ? hands_[side].placed : given.sample;
}

bool Pipeline::is_made_up(Side side, const RawFrame& raw) const {
    // The user's word beats the runtime's, but not for joints that lie on the desk with a parked controller.
    return raw.hands[side].origin == JointOrigin::kController &&
           ((*params_)[side].source.use != SourceParams::Choice::kHand || device_role(side) == Role::kParked);
}

const MovingHand& Pipeline::hand_at(Side side, Time time, MovingHand& scratch) const {
    const bool was_dropped = timeline_.newest().hands[side].active && !hands_[side].filter.hand().active;
    return was_dropped ? no_hand() : timeline_.hand_at(side, time, scratch);
}

const MovingHand& Pipeline::bare_hand(Side side) const {
    return own_source(side) == Source::kController ? no_hand() : hands_[side].filter.hand();
}

Scene Pipeline::scene_of(Side side, const RawFrame& raw) const {
    const auto runtime_gestures = [&](Side whose) {
        return RuntimeGestures{raw.hands[whose].system_gesture, raw.hands[whose].menu_pressed};
    };
    const Hand& partner = hands_[other(side)];
    return {raw.clock(),
            side,
            bare_hand(side),
            partner.is_ignored ? no_hand() : bare_hand(other(side)),
            hands_[side].intent.intent(),
            partner.is_ignored ? kNoIntent : partner.intent.intent(),
            hands_[side].features,
            raw.head,
            body_.torso(),
            body_,
            raw.room,
            {runtime_gestures(kLeft), runtime_gestures(kRight)},
            {aims_by_gaze(kLeft), aims_by_gaze(kRight)}};
}

void Pipeline::check_awake(Side side, const Scene& scene) {
    Hand& hand = hands_[side];
    const std::optional<GestureId>& awake = (*params_)[side].awake;
    Controller& controller = controllers_[paired_with(side)].controller;
    // A click that has begun may go anywhere.
    hand.asleep = awake && scene.hand.active && scene.head && !hand.recognizer.outputs()[*awake].on &&
                  !controller.is_clicking();
    if (hand.asleep && !hand.is_ignored) {
        controller.mute_held();
    }
}

void Pipeline::make_controller(Side side, const PerHand<Scene>& scenes, const RawFrame& raw, Seconds elapsed,
                               Frame& frame) {
    const Side holder = paired_with(side);
    const Scene& bare = scenes[holder];
    const bool is_held = frame.hands[holder].active && !hands_[holder].asleep && !hands_[holder].is_ignored &&
                         (bare.hand.active || !(*params_)[holder].awake);
    // While a real controller is held this one follows the hand with nothing pressed, ready for a hand-over.
    const Scene posed{bare.now,          holder,        frame.hands[holder], bare.other_hand, bare.intent,
                      bare.other_intent, bare.features, bare.head,           bare.torso,      bare.body,
                      bare.room,         bare.runtime,  bare.aims_by_gaze};
    const ControllerInput input{side,
                                posed,
                                scenes[other(holder)],
                                {working_gestures(holder), working_gestures(other(holder))},
                                elapsed,
                                raw.hands[holder].aim,
                                gaze_.pose(),
                                is_switched(Command::kPause),
                                is_switched(Command::kToggleThrowAssist),
                                raw.profiles[side]};
    ControllerStages& stages = controllers_[side];
    if (stages.is_shared) {
        make_shared_controller(side, input, scenes, is_held, frame.controllers[side]);
    } else {
        frame.controllers[side] = is_held ? stages.controller.step((*params_)[side].controller, input)
                                          : stages.controller.withdraw();
    }
}

void Pipeline::choose_one_hand(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame) {
    const auto candidate = [&](Side side) {
        const Scene& scene = scenes[paired_with(side)];
        return HandChoice::Candidate{
            scene, frame.controllers[side].active && scene.hand.active && !hands_[scene.side].is_ignored,
            controllers_[side].controller.is_pressing((*params_)[side].controller)};
    };
    hand_choice_.step(elapsed, {candidate(kLeft), candidate(kRight)});
    for (const Side side : kSides) {
        controllers_[side].controller.take_turns(hand_choice_, side, frame.controllers[side]);
    }
}

void Pipeline::hold_handles(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame) {
    if ((*params_)[kLeft].handles.empty() && (*params_)[kRight].handles.empty()) {
        return;
    }
    for (const Side side : kSides) {
        // A hand whose tool the other is helping with cannot also help with the other's.
        const bool is_helped =
            controllers_[other(side)].handles.holds_other_hand((*params_)[other(side)].handles);
        controllers_[side].handles.take_hold(
            (*params_)[side].handles, scenes[paired_with(side)], working_gestures(paired_with(side)),
            frame.controllers[side].active && !is_switched(Command::kPause), is_helped,
            frame.controllers[side], frame.controllers[other(side)]);
    }
    for (const Side side : kSides) {
        controllers_[side].handles.move_poses((*params_)[side].handles, scenes[paired_with(side)], elapsed,
                                              frame.controllers[side], frame.controllers[other(side)]);
    }
}

void Pipeline::obey_commands() {
    // A two-handed gesture turns on in both hands, perhaps a step apart, and is one command.
    constexpr Seconds kSameCommand = from_ms(300);
    const Time now = stepped_at_;
    for (const Side side : kSides) {
        for (const CommandBinding& binding : (*params_)[side].commands) {
            if (!has_begun(side, binding.gesture) || hands_[side].is_ignored ||
                (binding.command == Command::kSwitchControllers && is_switched(Command::kPause))) {
                continue;
            }
            CommandLog& log = commands_[static_cast<std::size_t>(binding.command)];
            if (std::chrono::abs(now - log.given_at) > kSameCommand) {
                log = {log.count + 1, now};
            }
        }
    }
}

void Pipeline::weigh_device(Side side, const RawFrame& raw, const Device& device) {
    Hand& hand = hands_[side];
    const Source before = own_source(side);
    const auto joints_of = [&](Side whose) {
        const HandSample& sample = sample_of(whose, raw);
        return sample.active || raw.hands[whose].is_withheld ? &sample.joints : nullptr;
    };
    const HandView view{joints_of(side), raw.hands[side].origin, hand.filter.hand().active,
                        joints_of(other(side))};
    hand.arbiter.update((*params_)[side].source, raw.clock(), view,
                        raw.playback ? raw.playback->devices[side] : device);
    // Joints that go when their controller does were no bare hand, so there is no gap to bridge.
    if (before == Source::kController && own_source(side) == Source::kNone) {
        hand.filter.reset();
    }
}

void Pipeline::forget() {
    for (Hand& hand : hands_) {
        hand.filter.reset();
        hand.intent = {};
        hand.features = {};
        hand.recognizer.reset();
    }
    for (ControllerStages& stages : controllers_) {
        stages.controller.withdraw();
        stages.forget_sharing();
    }
    identity_ = {};
    body_ = {};
    gaze_ = {};
    timeline_.clear();
}

}  // namespace barehand
