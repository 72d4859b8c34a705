#include "core/gesture/recognizer.h"

#include <algorithm>
#include <limits>

namespace barehand {
namespace {

constexpr Verdict kMet{.starts = true, .holds = true, .forming = true};

/// A condition that cannot be judged without a head pose is no obstacle.
Verdict judge_if_known(const std::optional<Condition>& condition, const Situation& situation,
                       const Verdict& otherwise) {
    if (!condition) {
        return otherwise;
    }
    Situation yes_or_no = situation;
    yes_or_no.needs_levels = false;
    const Verdict verdict = judge(*condition, yes_or_no);
    return verdict.known ? verdict : otherwise;
}

/// Whether the gesture is off only because the headset takes its pinch.
bool is_for_headset(const Gesture& gesture, const Scene& scene) {
    const std::optional<IntentId> intent = gesture.intent();
    return intent && scene.intent[*intent].hold_back == HoldBack::kPalmToFace;
}

/// A quick test for the gestures that the intent stage decides. Where it passes, the shape is not near.
bool is_far(const Gesture& gesture, const Scene& scene) {
    const std::optional<IntentId> intent = gesture.intent();
    return intent && scene.intent[*intent].strength == 0 && gesture.timing.check_interval == Seconds(0);
}

bool is_near(const Verdict& shape) {
    return shape.known && (shape.holds || shape.forming || shape.progress > 0);
}

/// How near a shape is that has no ramp of its own, or is short of it.
float nearness_of(const Gesture& gesture, const Scene& scene, const Verdict& shape) {
    const std::optional<IntentId> intent = gesture.intent();
    if (!intent) {
        return shape.starts ? 1 : std::min(1.0F, shape.progress);
    }
    const Decision& decision = scene.intent[*intent];
    const Comparison& comparison = std::get<Comparison>(gesture.shape.kind);
    const bool is_past = comparison.sign * (decision.measure - comparison.on) >= 0;
    const bool applies = decision.hold_back != HoldBack::kNoGrip && decision.hold_back != HoldBack::kNotArmed;
    return is_past && applies ? 1 : decision.strength;
}

bool is_taken_by_runtime(const Gesture& gesture, const Scene& scene) {
    return scene.runtime[scene.side].system_gesture && !gesture.overrides_headset;
}

/// The first thing that keeps a shape that is made from starting its gesture.
std::pair<Obstacle, ConditionId> obstacle_to_start(const Gesture& gesture, const Scene& scene,
                                                   const Verdict& start, const Verdict& gate) {
    if (!start.starts) {
        return {Obstacle::kStart, start.keeps_from_starting};
    }
    if (gesture.gated && !gate.starts) {
        return {Obstacle::kStartGate, gate.keeps_from_starting};
    }
    if (is_taken_by_runtime(gesture, scene)) {
        return {Obstacle::kSystemGesture, kNoCondition};
    }
    return {scene.intent.presence.is_steady() ? Obstacle::kNone : Obstacle::kJustFound, kNoCondition};
}

}  // namespace

void Recognizer::adopt(const GestureParams& params, const GestureParams* previous) {
    std::vector<State> states(params.gestures.size());
    std::vector<GestureOutput> outputs(params.gestures.size());
    for (const std::vector<GestureId>& round : params.rounds) {
        for (const GestureId id : round) {
            for (GestureId old = 0; previous != nullptr && old < previous->gestures.size(); ++old) {
                // A toggle that was on before its mode changed must not come back on.
                if (previous->gestures[old].name == params.gestures[id].name &&
                    previous->gestures[old].timing.mode == params.gestures[id].timing.mode) {
                    states[id] = states_[old];
                    states[id].check.condition = kNoCondition;
                    states[id].is_idle = false;
                    outputs[id] = outputs_[old];
                }
            }
        }
    }
    states_ = std::move(states);
    outputs_ = std::move(outputs);
    measures_.resize(params.conditions.size());
}

void Recognizer::reset() {
    std::fill(states_.begin(), states_.end(), State{});
    std::fill(outputs_.begin(), outputs_.end(), GestureOutput{});
}

void Recognizer::set_switch(GestureId id, bool on, Time now) {
    State& state = states_[id];
    on ? state.timing.latch() : state.timing.unlatch(now);
    state.is_idle = false;
    const float level = on ? 1 : 0;
    outputs_[id] = {.on = on, .progress = level, .ramp = level, .ended_at = state.timing.ended_at()};
}

[[gnu::flatten]] void Recognizer::step(const GestureParams& params, const Scene& scene,
                                       std::span<const GestureOutput> other_hand, bool measure_all) {
    const std::span<float> measures = measure_all ? std::span(measures_) : std::span<float>();
    std::fill(measures.begin(), measures.end(), std::numeric_limits<float>::quiet_NaN());
    if (!scene.hand.active) {
        reset();
        return;
    }
    Situation situation{scene, {outputs_, other_hand}, false, measures};
    const Verdict gate = judge_if_known(params.start_gate, situation, kMet);
    for (const std::vector<GestureId>& round : params.rounds) {
        step_round(params, round, situation, gate);
    }
}

void Recognizer::step_round(const GestureParams& params, const std::vector<GestureId>& round,
                            Situation& situation, const Verdict& gate) {
    // Within a round only one gesture may start: the best match, and none while another is held.
    const Scene& scene = situation.scene;
    const bool is_watched = !situation.measures.empty();
    std::optional<GestureId> best;
    bool taken = false;
    bool all_idle = true;
    for (const GestureId id : round) {
        const Gesture& gesture = params.gestures[id];
        State& state = states_[id];
        look_at(gesture, situation, gate, state);
        if (state.is_idle) {
            continue;
        }
        all_idle = false;
        taken = taken || state.timing.engaged();
        if (state.check.match.may_start && state.check.match.holds &&
            (!best || state.check.progress > states_[*best].check.progress)) {
            best = id;
        }
    }
    if (all_idle) {
        return;
    }
    for (const GestureId id : round) {
        State& state = states_[id];
        if (state.is_idle) {
            continue;
        }
        const Gesture& gesture = params.gestures[id];
        const bool outdone = !state.timing.engaged() && (taken || (best && best != id));
        situation.takes_headset_pinch = gesture.overrides_headset;
        const GestureOutput& output = outputs_[id] = follow(gesture, situation, outdone, state);
        state.is_idle = state.check.is_new && !state.check.is_near && !state.timing.engaged() && !output.on &&
                        !output.for_headset;
        if (is_watched) {
            state.reading = account_for(gesture, scene, output, outdone, state);
        }
    }
}

void Recognizer::look_at(const Gesture& gesture, Situation& situation, const Verdict& gate, State& state) {
    const Scene& scene = situation.scene;
    const Presence& presence = scene.intent.presence;
    state.check.is_new = false;
    state.is_idle = state.is_idle && situation.measures.empty() && !is_for_headset(gesture, scene);
    if (state.is_idle && is_far(gesture, scene)) {
        return;
    }
    if (presence.is_lost()) {
        state.timing.lose_sight();
        state.check.progress = state.timing.engaged() ? state.check.progress : 0;
        state.check.ramp = state.timing.engaged() ? state.check.ramp : 0;
    } else if (presence.seen && (state.timing.take_check(gesture.timing, scene.now) ||
                                 presence.state == Presence::State::kFound)) {
        situation.takes_headset_pinch = gesture.overrides_headset;
        const Verdict shape = judge(gesture.shape, situation);
        state.is_idle = state.is_idle && !is_near(shape);
        if (!state.is_idle) {
            check(gesture, situation, shape, gate, state);
        }
    }
}

void Recognizer::check(const Gesture& gesture, const Situation& situation, const Verdict& shape,
                       const Verdict& gate, State& state) {
    const Scene& scene = situation.scene;
    const std::optional<IntentId> intent = gesture.intent();
    const bool engaged = state.timing.engaged();
    Check& check = state.check;
    check = {.is_new = true,
             .is_near = is_near(shape),
             .match = {.since = intent ? scene.intent[*intent].onset : scene.now},
             .obstacle = intent ? Obstacle::kIntent : Obstacle::kShape,
             .condition = shape.keeps_from_starting,
             .nearness = nearness_of(gesture, scene, shape)};
    state.held_over = state.held_over && (shape.holds || shape.forming);
    if (!check.is_near && situation.measures.empty()) {
        return;
    }
    const Verdict veto = judge_if_known(gesture.unless, situation, {});
    const Verdict start = judge_if_known(gesture.start, situation, kMet);
    if (!check.is_near) {
        return;
    }
    const bool is_vetoed = engaged ? veto.starts : veto.holds;
    check.forming = shape.forming && start.forming && !is_vetoed;
    const bool is_not_ours = scene.intent.presence.state == Presence::State::kFound ||
                             (!engaged && is_taken_by_runtime(gesture, scene));
    state.held_over = state.held_over || (check.forming && is_not_ours) ||
                      (intent && scene.intent[*intent].hold_back == HoldBack::kHeldOver);
    const auto [obstacle, condition] = is_vetoed ? std::pair(Obstacle::kUnless, veto.keeps_holding)
                                       : engaged ? std::pair(Obstacle::kNone, kNoCondition)
                                                 : obstacle_to_start(gesture, scene, start, gate);
    if (shape.starts) {
        check.obstacle = obstacle;
        check.condition = condition;
    }
    check.match.cancelled = is_vetoed;
    if (obstacle == Obstacle::kNone) {
        check.match = {shape.starts, shape.holds, !engaged, false, state.held_over, check.match.since};
        check.progress = shape.progress;
        check.ramp = shape.ramp;
    }
}

GestureOutput Recognizer::follow(const Gesture& gesture, const Situation& situation, bool outdone,
                                 State& state) {
    const Scene& scene = situation.scene;
    const Check& check = state.check;
    Timing& timing = state.timing;
    if (check.is_new) {
        ShapeMatch match = check.match;
        match.may_start = match.may_start && !outdone;
        timing.see(gesture.timing, scene, match);
        if (gesture.until && judge(*gesture.until, situation).starts) {
            timing.unlatch(scene.now);
        }
    }
    const bool on = timing.on(gesture.timing, scene.now);
    const bool is_analog = gesture.timing.mode == TimingParams::Mode::kHold && !outdone;
    const float level = on ? 1 : 0;
    return {.on = on,
            .progress = is_analog ? std::min(1.0F, check.progress) : level,
            .ramp = is_analog ? check.ramp : level,
            .pending = check.forming && !timing.engaged(),
            .ending = is_analog && timing.is_ending(),
            .held_over = on ? timing.is_held_over() : state.held_over,
            .for_headset = is_for_headset(gesture, scene),
            .ended_at = timing.ended_at()};
}

GestureReading Recognizer::account_for(const Gesture& gesture, const Scene& scene,
                                       const GestureOutput& output, bool outdone, const State& state) {
    const Check& check = state.check;
    const bool is_held_over = output.held_over && (gesture.presses || !output.on);
    const std::optional<IntentId> intent = gesture.intent();
    GestureReading reading{is_held_over ? 0 : output.value(), check.nearness, Obstacle::kNone,
                           intent ? scene.intent[*intent].hold_back : HoldBack::kNone};
    if (output.on) {
        reading.obstacle = is_held_over ? Obstacle::kHeldOver : Obstacle::kNone;
    } else if (scene.intent.presence.is_lost()) {
        reading = {.obstacle = Obstacle::kUnseen};
    } else if (state.timing.engaged()) {
        reading.obstacle = output.held_over ? Obstacle::kHeldOver : Obstacle::kMode;
    } else if (check.obstacle != Obstacle::kNone) {
        reading.obstacle = check.obstacle;
        reading.condition = check.condition;
    } else {
        reading.obstacle = outdone                                              ? Obstacle::kGroup
                           : state.timing.is_cooling(gesture.timing, scene.now) ? Obstacle::kCooldown
                                                                                : Obstacle::kHold;
    }
    return reading;
}

}  // namespace barehand
