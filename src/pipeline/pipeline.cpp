#include "pipeline/pipeline.h"

#include <algorithm>

namespace barehand {
namespace {

const MovingHand& no_hand() {
    static const MovingHand hand;
    return hand;
}

bool is_bound(const PipelineParams& params, Command command) {
    return std::any_of(params.begin(), params.end(), [&](const HandParams& hand) {
        return std::any_of(hand.commands.begin(), hand.commands.end(),
                           [&](const CommandBinding& binding) { return binding.command == command; });
    });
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
        hand.controller.adopt(next.controller, params_ ? &(*params_)[side].controller : nullptr);
        hand.handles.adopt(next.handles,
                           params_ ? std::span((*params_)[side].handles) : std::span<const HandleParams>());
        hand.earlier_gestures.resize(next.gestures.gestures.size());
    }
    params_ = std::move(params);
    // A switch that no gesture can throw back any more must not stay thrown.
    for (const Command command : {Command::kPause, Command::kToggleFilter, Command::kToggleThrowAssist}) {
        if (!is_bound(*params_, command)) {
            commands_[static_cast<std::size_t>(command)] = {};
        }
    }
}

void Pipeline::step(RawFrame& raw) {
    constexpr Seconds kUsualFrame{1.0F / 90};
    const Seconds elapsed = timeline_.empty() ? kUsualFrame : Seconds(raw.clock() - stepped_at_);
    stepped_at_ = raw.clock();
    const Frame* previous = timeline_.empty() ? nullptr : &timeline_.newest();
    Frame& frame = timeline_.advance();
    frame.time = raw.time;
    torso_.step(elapsed, raw.head);

    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        frame.hands[side] = filter_hand(side, raw, elapsed);
        hand.features.step(raw.clock(), elapsed, bare_hand(side));
        std::copy(hand.recognizer.outputs().begin(), hand.recognizer.outputs().end(),
                  hand.earlier_gestures.begin());
    }
    const PerHand<Scene> scenes{scene_of(kLeft, raw), scene_of(kRight, raw)};
    for (const Side side : kSides) {
        hands_[side].recognizer.step((*params_)[side].gestures, scenes[side],
                                     hands_[other(side)].earlier_gestures, !raw.hands[side].system_gesture);
    }
    for (const Side side : kSides) {
        make_controller(side, scenes, raw, elapsed, frame);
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
    obey_commands();
}

const MovingHand& Pipeline::bare_hand(Side side) const {
    return source(side) == Source::kController ? no_hand() : hands_[side].filter.hand();
}

Scene Pipeline::scene_of(Side side, const RawFrame& raw) const {
    return {raw.clock(),           side,     bare_hand(side), bare_hand(other(side)),
            hands_[side].features, raw.head, torso_.pose(),   raw.room};
}

void Pipeline::make_controller(Side side, const PerHand<Scene>& scenes, const RawFrame& raw, Seconds elapsed,
                               Frame& frame) {
    Hand& hand = hands_[side];
    const HandParams& params = (*params_)[side];
    const bool is_bare = scenes[side].hand.active;
    // A click that has begun may go anywhere.
    hand.asleep = is_bare && params.awake && raw.head && !hand.recognizer.outputs()[*params.awake].on &&
                  !hand.controller.is_clicking();
    if (hand.asleep) {
        hand.controller.mute_held();
    }
    if (hand.asleep || !frame.hands[side].active || (params.awake && !is_bare)) {
        frame.controllers[side] = hand.controller.withdraw();
        return;
    }
    // While a real controller is held this one follows the hand with nothing pressed, ready for a hand-over.
    const Scene posed{raw.clock(),   side,     frame.hands[side], scenes[side].other_hand,
                      hand.features, raw.head, torso_.pose(),     raw.room};
    const KnownGestures gestures{hand.recognizer.outputs(), hands_[other(side)].recognizer.outputs()};
    frame.controllers[side] = hand.controller.step(
        params.controller, {posed, scenes[other(side)], gestures, elapsed, raw.hands[side].aim,
                            is_switched(Command::kPause), is_switched(Command::kToggleThrowAssist)});
    if (raw.hands[side].menu_pressed && !is_switched(Command::kPause)) {
        frame.controllers[side].channels[kMenu] = 1;
    }
}

void Pipeline::hold_handles(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame) {
    if ((*params_)[kLeft].handles.empty() && (*params_)[kRight].handles.empty()) {
        return;
    }
    for (const Side side : kSides) {
        // A hand whose tool the other is helping with cannot also help with the other's.
        const bool is_helped = hands_[other(side)].handles.holds_other_hand((*params_)[other(side)].handles);
        hands_[side].handles.take_hold((*params_)[side].handles, scenes[side],
                                       hands_[side].recognizer.outputs(),
                                       frame.controllers[side].active && !is_switched(Command::kPause),
                                       is_helped, frame.controllers[side], frame.controllers[other(side)]);
    }
    for (const Side side : kSides) {
        hands_[side].handles.move_poses((*params_)[side].handles, scenes[side], elapsed,
                                        frame.controllers[side], frame.controllers[other(side)]);
    }
}

const MovingHand& Pipeline::filter_hand(Side side, RawFrame& raw, Seconds elapsed) {
    Hand& hand = hands_[side];
    RawHand& given = raw.hands[side];
    if (given.sample.active && given.orientation_only) {
        Joints& joints = given.sample.joints;
        place_joints(
            joints, side,
            hand.arm.step(side, elapsed, raw.head.value_or(Pose{}), joints[kWrist].pose.orientation).wrist);
    } else {
        hand.arm.reset();
    }
    // Joints made up from a controller say nothing of the hand, which may only be out of sight for a moment.
    const HandSample& missing = no_hand();
    const HandSample& sample = given.origin == JointOrigin::kController ? missing : given.sample;
    FilterParams filter = (*params_)[side].filter;
    filter.enabled = filter.enabled != is_switched(Command::kToggleFilter);
    return hand.filter.step(filter, raw.clock(), sample, raw.head);
}

void Pipeline::obey_commands() {
    // A two-handed gesture turns on in both hands, perhaps a step apart, and is one command.
    constexpr Seconds kSameCommand = from_ms(300);
    const Time now = stepped_at_;
    for (const Side side : kSides) {
        const Hand& hand = hands_[side];
        for (const CommandBinding& binding : (*params_)[side].commands) {
            const bool began =
                hand.recognizer.outputs()[binding.gesture].on && !hand.earlier_gestures[binding.gesture].on;
            CommandLog& log = commands_[static_cast<std::size_t>(binding.command)];
            if (began && std::chrono::abs(now - log.given_at) > kSameCommand) {
                log = {log.count + 1, now};
            }
        }
    }
}

void Pipeline::weigh_device(Side side, const RawFrame& raw, const Device& device) {
    Hand& hand = hands_[side];
    const Source before = source(side);
    hand.arbiter.update((*params_)[side].source, raw.clock(), raw.hands[side].sample, raw.hands[side].origin,
                        hand.filter.hand().active, raw.playback ? raw.playback->devices[side] : device);
    // Joints that go when their controller does were no bare hand, so there is no gap to bridge.
    if (before == Source::kController && source(side) == Source::kNone) {
        hand.filter.reset();
        timeline_.newest().hands[side].active = false;
    }
}

void Pipeline::forget() {
    for (Hand& hand : hands_) {
        hand.filter.reset();
        hand.features = {};
        hand.recognizer.reset();
        hand.controller.withdraw();
    }
    torso_ = {};
    timeline_.clear();
}

}  // namespace barehand
