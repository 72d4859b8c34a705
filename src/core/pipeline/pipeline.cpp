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

/// A hand holds only numbers and flags. One memcpy is faster than Eigen's assignment of each member.
void copy_hand(const MovingHand& from, MovingHand& to) {
    static_assert(std::is_trivially_destructible_v<MovingHand>);
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof to);
}

/// The hand's velocities are wrong for poses that were displaced from it, so these get finite differences.
void recompute_velocities(const VirtualController& before, Seconds elapsed, VirtualController& controller) {
    if (before.active && controller.active && (before.displaced || controller.displaced)) {
        for (std::size_t kind = 0; kind < kPoseKindCount; ++kind) {
            controller.poses[kind].velocity =
                velocity_between(before.poses[kind].pose, controller.poses[kind].pose, elapsed);
        }
    }
}

}  // namespace

Pipeline::Pipeline(std::shared_ptr<const PipelineParams> params) { set_params(std::move(params)); }

void Pipeline::set_params(std::shared_ptr<const PipelineParams> params) {
    for (const Side side : kSides) {
        const HandParams& next = (*params)[side];
        Hand& hand = hands_[side];
        hand.recognizer.set_params(next.gestures, params_ ? &(*params_)[side].gestures : nullptr);
        hand.previous_gestures.resize(next.gestures.gestures.size());
        no_gestures_.resize(next.gestures.gestures.size());
        ControllerStages& stages = controllers_[side];
        stages.controller.set_params(next.controller, params_ ? &(*params_)[side].controller : nullptr);
        stages.handles.set_params(
            next.handles, params_ ? std::span((*params_)[side].handles) : std::span<const HandleParams>());
        stages.is_shared = is_shared(*params, side);
        if (!stages.is_shared) {
            stages.reset_sharing();
        }
    }
    params_ = std::move(params);
    // A toggled command that is no longer bound could never be toggled back, so it is reset.
    for (const Command command : {Command::kPause, Command::kToggleFilter, Command::kToggleThrowAssist,
                                  Command::kSwitchControllers}) {
        if (!is_bound(*params_, command)) {
            reset_command(command);
        }
    }
    // If the old settings left a hand ignored or the controllers switched, the sharing stages must run to
    // undo it.
    sharing_enabled_ = controllers_[kLeft].is_shared || controllers_[kRight].is_shared ||
                       controllers_switched_ || hands_[kLeft].is_ignored || hands_[kRight].is_ignored;
}

void Pipeline::step(const RawFrame& raw, bool measure_all) {
    constexpr Seconds kNominalFrameTime{1.0F / 90};
    const Seconds elapsed = timeline_.empty() ? kNominalFrameTime : Seconds(raw.clock() - stepped_at_);
    stepped_at_ = raw.clock();
    Frame& frame = timeline_.draft();
    frame.time = raw.time;
    if (raw.resumes) {
        resume();
    }

    const PerHand<const HandSample*> samples = filter_hands(raw, elapsed, frame);
    detect_intent(raw, samples, elapsed, frame);
    estimate_body_and_gaze(raw, elapsed, frame);

    const PerHand<Scene> scenes{scene_of(kLeft, raw), scene_of(kRight, raw)};
    recognize_gestures(scenes, measure_all);

    assign_hands_to_controllers(scenes, elapsed);
    update_controllers(raw, scenes, elapsed, frame);
    apply_held_poses_and_sleep(elapsed, frame);
    if (is_menu_open()) {
        operate_menu(samples, scenes, elapsed, frame);
    }

    timeline_.publish();
    record_commands();
}

inline PerHand<const HandSample*> Pipeline::filter_hands(const RawFrame& raw, Seconds elapsed, Frame& frame) {
    PerHand<const HandSample*> samples{};
    for (const Side side : kSides) {
        apply_arm_model(side, raw, elapsed);
        samples[side] = is_synthesized(side, raw) ? &no_hand() : &sample_of(side, raw);
    }
    const PerHand<bool> is_other_hand = identity_.step(raw.clock(), samples);
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        FilterParams filter = (*params_)[side].filter;
        filter.enabled = filter.enabled != is_toggled(Command::kToggleFilter);
        hand.is_other_hand = is_other_hand[side] && filter.enabled && filter.quality.enabled;
        if (hand.is_other_hand) {
            samples[side] = &no_hand();
        }
        copy_hand(hand.filter.step(filter, raw.clock(), *samples[side], raw.head, raw.room.position),
                  frame.hands[side]);
    }
    return samples;
}

inline void Pipeline::detect_intent(const RawFrame& raw, const PerHand<const HandSample*>& samples,
                                    Seconds elapsed, Frame& frame) {
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        const IntentInput input = intent_input(side, *samples[side]);
        frame.intents[side] =
            hand.intent.step((*params_)[side].intent, raw.clock(), elapsed, input, raw.head);
        hand.features.step(raw.clock(), elapsed, input.filtered, frame.intents[side].presence);
    }
}

inline void Pipeline::estimate_body_and_gaze(const RawFrame& raw, Seconds elapsed, const Frame& frame) {
    body_.step(elapsed, raw.head, {wrist_of(kLeft, raw, frame), wrist_of(kRight, raw, frame)});
    if (aims_by_gaze(kLeft) || aims_by_gaze(kRight)) {
        gaze_.step(elapsed, raw.head, raw.eyes,
                   frame.intents[kLeft].approaching || frame.intents[kRight].approaching);
    } else if (gaze_.pose()) {
        gaze_ = {};
    }
}

inline void Pipeline::recognize_gestures(const PerHand<Scene>& scenes, bool measure_all) {
    for (Hand& hand : hands_) {
        std::copy(hand.recognizer.outputs().begin(), hand.recognizer.outputs().end(),
                  hand.previous_gestures.begin());
    }
    for (const Side side : kSides) {
        const Hand& partner = hands_[other(side)];
        hands_[side].recognizer.step((*params_)[side].gestures, scenes[side],
                                     partner.is_ignored ? no_gestures_ : partner.previous_gestures,
                                     measure_all);
    }
}

inline void Pipeline::assign_hands_to_controllers(const PerHand<Scene>& scenes, Seconds elapsed) {
    if (sharing_enabled_) {
        choose_working_hand(scenes, elapsed);
        pair_hands();
    }
    for (const Side side : kSides) {
        update_sleep(side, scenes[side]);
    }
}

inline void Pipeline::update_controllers(const RawFrame& raw, const PerHand<Scene>& scenes, Seconds elapsed,
                                         Frame& frame) {
    for (const Side side : kSides) {
        update_controller(side, scenes, raw, elapsed, frame);
    }
    if ((*params_)[kLeft].controller.one_hand) {
        select_single_controller(scenes, elapsed, frame);
    }
    apply_handles(scenes, elapsed, frame);
    if (!timeline_.empty()) {
        const Frame& previous = timeline_.newest();
        for (const Side side : kSides) {
            recompute_velocities(previous.controllers[side], elapsed, frame.controllers[side]);
        }
    }
}

/// These change only the joints that the app sees, so they come after every stage that reads the hands.
inline void Pipeline::apply_held_poses_and_sleep(Seconds elapsed, Frame& frame) {
    for (const Side side : kSides) {
        Hand& hand = hands_[side];
        hand.held_pose.step((*params_)[side].held_poses, hand.recognizer.outputs(), side, elapsed,
                            frame.hands[side]);
        frame.hands[side].active = frame.hands[side].active && !hand.asleep;
    }
}

inline void Pipeline::record_commands() {
    // A two-handed gesture turns on in both hands, perhaps a step apart, and is one command.
    constexpr Seconds kCommandDebounce = from_ms(300);
    const Time now = stepped_at_;
    for (const Side side : kSides) {
        for (const CommandBinding& binding : (*params_)[side].commands) {
            if (!has_begun(side, binding.gesture) || hands_[side].is_ignored ||
                (binding.command == Command::kSwitchControllers && is_toggled(Command::kPause))) {
                continue;
            }
            CommandCounter& counter = commands_[static_cast<std::size_t>(binding.command)];
            if (std::chrono::abs(now - counter.given_at) > kCommandDebounce) {
                counter = {counter.count + 1, now};
            }
        }
    }
}

WristSample Pipeline::wrist_of(Side side, const RawFrame& raw, const Frame& frame) const {
    const MovingHand& hand = frame.hands[side];
    const HandSample& measured = hand.active && hand.tracked ? sample_of(side, raw) : hand;
    return {hand.active,
            hand.tracked,
            {measured.joints[kWrist].pose.orientation.normalized(), hand.joints[kWrist].pose.position}};
}

void Pipeline::apply_arm_model(Side side, const RawFrame& raw, Seconds elapsed) {
    Hand& hand = hands_[side];
    const RawHand& given = raw.hands[side];
    if (!given.sample.active || !given.orientation_only) {
        hand.arm.reset();
        return;
    }
    hand.arm_sample = given.sample;
    const Quat& orientation = given.sample.joints[kWrist].pose.orientation;
    place_joints(hand.arm_sample.joints, side,
                 hand.arm.step(side, elapsed, raw.head.value_or(Pose{}), orientation).wrist);
}

const HandSample& Pipeline::sample_of(Side side, const RawFrame& raw) const {
    const RawHand& given = raw.hands[side];
    return given.sample.active && given.orientation_only ? hands_[side].arm_sample : given.sample;
}

bool Pipeline::is_synthesized(Side side, const RawFrame& raw) const {
    // A user who forces the source to "hand" overrides the runtime, except for joints from a parked
    // controller.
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
    const auto runtime_gestures = [&](Side hand_side) {
        return RuntimeGestures{raw.hands[hand_side].system_gesture, raw.hands[hand_side].menu_pressed};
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

void Pipeline::update_sleep(Side side, const Scene& scene) {
    Hand& hand = hands_[side];
    const std::optional<GestureId>& awake = (*params_)[side].awake;
    Controller& controller = controllers_[paired_with(side)].controller;
    // A hand does not fall asleep during a click, wherever it moves.
    hand.asleep = awake && scene.hand.active && scene.head && !hand.recognizer.outputs()[*awake].on &&
                  !controller.is_clicking();
    if (hand.asleep && !hand.is_ignored) {
        controller.mute_held();
    }
}

void Pipeline::update_controller(Side side, const PerHand<Scene>& scenes, const RawFrame& raw,
                                 Seconds elapsed, Frame& frame) {
    const Side holder = paired_with(side);
    const Scene& bare = scenes[holder];
    const bool is_held = frame.hands[holder].active && !hands_[holder].asleep && !hands_[holder].is_ignored &&
                         (bare.hand.active || !(*params_)[holder].awake);
    // While a real controller is held, the virtual one still follows the joints with nothing pressed, so that
    // it is ready for a handover.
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
                                is_toggled(Command::kPause),
                                is_toggled(Command::kToggleThrowAssist),
                                raw.profiles[side]};
    ControllerStages& stages = controllers_[side];
    if (stages.is_shared) {
        update_shared_controller(side, input, scenes, is_held, frame.controllers[side]);
    } else {
        frame.controllers[side] = is_held ? stages.controller.step((*params_)[side].controller, input)
                                          : stages.controller.deactivate_and_reset();
    }
}

void Pipeline::select_single_controller(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame) {
    const auto candidate = [&](Side side) {
        const Scene& scene = scenes[paired_with(side)];
        return ControllerSelector::Candidate{
            scene, frame.controllers[side].active && scene.hand.active && !hands_[scene.side].is_ignored,
            controllers_[side].controller.is_pressing((*params_)[side].controller)};
    };
    selector_.step(elapsed, {candidate(kLeft), candidate(kRight)});
    for (const Side side : kSides) {
        controllers_[side].controller.apply_selection(selector_, side, frame.controllers[side]);
    }
}

void Pipeline::apply_handles(const PerHand<Scene>& scenes, Seconds elapsed, Frame& frame) {
    if ((*params_)[kLeft].handles.empty() && (*params_)[kRight].handles.empty()) {
        return;
    }
    for (const Side side : kSides) {
        // The two hands cannot each hold a handle on the other's controller.
        const bool is_supported =
            controllers_[other(side)].handles.holds_other_hand((*params_)[other(side)].handles);
        controllers_[side].handles.update_grab(
            (*params_)[side].handles, scenes[paired_with(side)], working_gestures(paired_with(side)),
            frame.controllers[side].active && !is_toggled(Command::kPause), is_supported,
            frame.controllers[side], frame.controllers[other(side)]);
    }
    for (const Side side : kSides) {
        controllers_[side].handles.move_poses((*params_)[side].handles, scenes[paired_with(side)], elapsed,
                                              frame.controllers[side], frame.controllers[other(side)]);
    }
}

void Pipeline::update_source(Side side, const RawFrame& raw, const Device& device) {
    Hand& hand = hands_[side];
    const Source before = own_source(side);
    const auto joints_of = [&](Side hand_side) {
        const HandSample& sample = sample_of(hand_side, raw);
        return sample.active || raw.hands[hand_side].is_withheld ? &sample.joints : nullptr;
    };
    const ArbiterInput view{joints_of(side), raw.hands[side].origin, hand.filter.hand().active,
                            joints_of(other(side))};
    hand.arbiter.update((*params_)[side].source, raw.clock(), view,
                        raw.playback ? raw.playback->devices[side] : device);
    // Joints that vanish with their controller were synthesized, so the filter must not predict through the
    // gap.
    if (before == Source::kController && own_source(side) == Source::kNone) {
        hand.filter.reset();
    }
}

void Pipeline::reset_hands() {
    for (Hand& hand : hands_) {
        hand.filter.reset();
        hand.intent = {};
        hand.features = {};
        hand.recognizer.reset();
    }
    for (ControllerStages& stages : controllers_) {
        stages.controller.deactivate_and_reset();
        stages.reset_sharing();
    }
    pointers_.reset();
    identity_ = {};
    body_ = {};
    gaze_ = {};
    timeline_.clear();
}

}  // namespace barehand
