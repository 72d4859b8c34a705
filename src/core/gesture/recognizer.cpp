#include "core/gesture/recognizer.h"

#include <algorithm>
#include <limits>

namespace barehand {
namespace {

constexpr ConditionResult kSatisfied{.starts = true, .holds = true, .starts_or_pending = true};

/// Returns `otherwise` if the condition is absent, or needs a head pose and there is none.
ConditionResult evaluate_or(const std::optional<Condition>& condition, const EvaluationContext& context,
                            const ConditionResult& otherwise) {
    if (!condition) {
        return otherwise;
    }
    EvaluationContext boolean_context = context;
    boolean_context.needs_levels = false;
    const ConditionResult result = evaluate(*condition, boolean_context);
    return result.known ? result : otherwise;
}

/// Whether the gesture is off only because the headset reserves its pinch for the system menu.
bool is_reserved_by_system(const Gesture& gesture, const Scene& scene) {
    const std::optional<IntentId> intent = gesture.intent();
    return intent && scene.intent[*intent].hold_back == HoldBack::kPalmToFace;
}

/// A fast path for gestures that the intent stage decides: if it is true, is_near() would be false.
bool is_intent_at_rest(const Gesture& gesture, const Scene& scene) {
    const std::optional<IntentId> intent = gesture.intent();
    return intent && scene.intent[*intent].strength == 0 && gesture.timing.check_interval == Seconds(0);
}

bool is_near(const ConditionResult& shape) {
    return shape.known && (shape.holds || shape.starts_or_pending || shape.progress > 0);
}

/// Computes GestureReading::nearness. It is 1 once the threshold is passed, even if the intent stage rejects
/// the press.
float nearness_of(const Gesture& gesture, const Scene& scene, const ConditionResult& shape) {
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

bool is_blocked_by_system_gesture(const Gesture& gesture, const Scene& scene) {
    return scene.runtime[scene.side].system_gesture && !gesture.overrides_system_gesture;
}

/// The first obstacle that keeps a gesture from starting although its shape is made.
std::pair<Obstacle, ConditionId> obstacle_to_start(const Gesture& gesture, const Scene& scene,
                                                   const ConditionResult& start,
                                                   const ConditionResult& gate) {
    if (!start.starts) {
        return {Obstacle::kStart, start.blocked_by};
    }
    if (gesture.gated && !gate.starts) {
        return {Obstacle::kStartGate, gate.blocked_by};
    }
    if (is_blocked_by_system_gesture(gesture, scene)) {
        return {Obstacle::kSystemGesture, kNoCondition};
    }
    return {scene.intent.presence.is_steady() ? Obstacle::kNone : Obstacle::kJustFound, kNoCondition};
}

}  // namespace

void Recognizer::set_params(const GestureParams& params, const GestureParams* previous) {
    std::vector<State> states(params.gestures.size());
    std::vector<GestureOutput> outputs(params.gestures.size());
    for (const std::vector<GestureId>& group : params.exclusive_groups) {
        for (const GestureId id : group) {
            for (GestureId old = 0; previous != nullptr && old < previous->gestures.size(); ++old) {
                // A toggle that was on before its mode changed must not come back on.
                if (previous->gestures[old].name == params.gestures[id].name &&
                    previous->gestures[old].timing.mode == params.gestures[id].timing.mode) {
                    states[id] = states_[old];
                    states[id].evaluation.condition = kNoCondition;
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

void Recognizer::set_latched(GestureId id, bool on, Time now) {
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
    EvaluationContext context{scene, {outputs_, other_hand}, false, measures};
    const ConditionResult gate = evaluate_or(params.start_gate, context, kSatisfied);
    for (const std::vector<GestureId>& group : params.exclusive_groups) {
        step_group(params, group, context, gate);
    }
}

void Recognizer::step_group(const GestureParams& params, const std::vector<GestureId>& group,
                            EvaluationContext& context, const ConditionResult& gate) {
    // Only the best match of a group may start, and none may while another is held.
    const Scene& scene = context.scene;
    const bool is_diagnosing = !context.measures.empty();
    std::optional<GestureId> best;
    bool any_engaged = false;
    bool all_idle = true;
    for (const GestureId id : group) {
        const Gesture& gesture = params.gestures[id];
        State& state = states_[id];
        poll_shape(gesture, context, gate, state);
        if (state.is_idle) {
            continue;
        }
        all_idle = false;
        any_engaged = any_engaged || state.timing.engaged();
        if (state.evaluation.match.may_start && state.evaluation.match.holds &&
            (!best || state.evaluation.progress > states_[*best].evaluation.progress)) {
            best = id;
        }
    }
    if (all_idle) {
        return;
    }
    for (const GestureId id : group) {
        State& state = states_[id];
        if (state.is_idle) {
            continue;
        }
        const Gesture& gesture = params.gestures[id];
        const bool is_excluded = !state.timing.engaged() && (any_engaged || (best && best != id));
        context.accepts_system_pinch = gesture.overrides_system_gesture;
        const GestureOutput& output = outputs_[id] = update_output(gesture, context, is_excluded, state);
        state.is_idle = state.evaluation.is_new && !state.evaluation.is_near && !state.timing.engaged() &&
                        !output.on && !output.reserved_by_system;
        if (is_diagnosing) {
            state.reading = make_reading(gesture, scene, output, is_excluded, state);
        }
    }
}

void Recognizer::poll_shape(const Gesture& gesture, EvaluationContext& context, const ConditionResult& gate,
                            State& state) {
    const Scene& scene = context.scene;
    const Presence& presence = scene.intent.presence;
    state.evaluation.is_new = false;
    state.is_idle = state.is_idle && context.measures.empty() && !is_reserved_by_system(gesture, scene);
    if (state.is_idle && is_intent_at_rest(gesture, scene)) {
        return;
    }
    if (presence.is_lost()) {
        state.timing.on_tracking_lost();
        state.evaluation.progress = state.timing.engaged() ? state.evaluation.progress : 0;
        state.evaluation.ramp = state.timing.engaged() ? state.evaluation.ramp : 0;
    } else if (presence.seen && (state.timing.start_check_if_due(gesture.timing, scene.now) ||
                                 presence.state == Presence::State::kFound)) {
        context.accepts_system_pinch = gesture.overrides_system_gesture;
        const ConditionResult shape = evaluate(gesture.shape, context);
        state.is_idle = state.is_idle && !is_near(shape);
        if (!state.is_idle) {
            evaluate_conditions(gesture, context, shape, gate, state);
        }
    }
}

void Recognizer::evaluate_conditions(const Gesture& gesture, const EvaluationContext& context,
                                     const ConditionResult& shape, const ConditionResult& gate,
                                     State& state) {
    const Scene& scene = context.scene;
    const std::optional<IntentId> intent = gesture.intent();
    const bool engaged = state.timing.engaged();
    Evaluation& evaluation = state.evaluation;
    evaluation = {.is_new = true,
                  .is_near = is_near(shape),
                  .match = {.since = intent ? scene.intent[*intent].onset : scene.now},
                  .obstacle = intent ? Obstacle::kIntent : Obstacle::kShape,
                  .condition = shape.blocked_by,
                  .nearness = nearness_of(gesture, scene, shape)};
    state.held_over = state.held_over && (shape.holds || shape.starts_or_pending);
    if (!evaluation.is_near && context.measures.empty()) {
        return;
    }
    // For diagnostics these are evaluated even if the shape is not near, so that their measures are recorded.
    const ConditionResult veto = evaluate_or(gesture.unless, context, {});
    const ConditionResult start = evaluate_or(gesture.start, context, kSatisfied);
    if (!evaluation.is_near) {
        return;
    }
    const bool is_vetoed = engaged ? veto.starts : veto.holds;
    evaluation.starts_or_pending = shape.starts_or_pending && start.starts_or_pending && !is_vetoed;
    const bool is_unintended = scene.intent.presence.state == Presence::State::kFound ||
                               (!engaged && is_blocked_by_system_gesture(gesture, scene));
    state.held_over = state.held_over || (evaluation.starts_or_pending && is_unintended) ||
                      (intent && scene.intent[*intent].hold_back == HoldBack::kHeldOver);
    const auto [obstacle, condition] = is_vetoed ? std::pair(Obstacle::kUnless, veto.held_by)
                                       : engaged ? std::pair(Obstacle::kNone, kNoCondition)
                                                 : obstacle_to_start(gesture, scene, start, gate);
    if (shape.starts) {
        evaluation.obstacle = obstacle;
        evaluation.condition = condition;
    }
    evaluation.match.cancelled = is_vetoed;
    if (obstacle == Obstacle::kNone) {
        evaluation.match = {shape.starts, shape.holds,     !engaged,
                            false,        state.held_over, evaluation.match.since};
        evaluation.progress = shape.progress;
        evaluation.ramp = shape.ramp;
    }
}

GestureOutput Recognizer::update_output(const Gesture& gesture, const EvaluationContext& context,
                                        bool is_excluded, State& state) {
    const Scene& scene = context.scene;
    const Evaluation& evaluation = state.evaluation;
    Timing& timing = state.timing;
    if (evaluation.is_new) {
        ShapeMatch match = evaluation.match;
        match.may_start = match.may_start && !is_excluded;
        timing.update(gesture.timing, scene, match);
        if (gesture.until && evaluate(*gesture.until, context).starts) {
            timing.unlatch(scene.now);
        }
    }
    const bool on = timing.on(gesture.timing, scene.now);
    const bool is_analog = gesture.timing.mode == TimingParams::Mode::kHold && !is_excluded;
    const float level = on ? 1 : 0;
    return {.on = on,
            .progress = is_analog ? std::min(1.0F, evaluation.progress) : level,
            .ramp = is_analog ? evaluation.ramp : level,
            .pending = evaluation.starts_or_pending && !timing.engaged(),
            .ending = is_analog && timing.is_ending(),
            .held_over = on ? timing.is_held_over() : state.held_over,
            .reserved_by_system = is_reserved_by_system(gesture, scene),
            .ended_at = timing.ended_at()};
}

GestureReading Recognizer::make_reading(const Gesture& gesture, const Scene& scene,
                                        const GestureOutput& output, bool is_excluded, const State& state) {
    const Evaluation& evaluation = state.evaluation;
    const bool is_held_over = output.held_over && (gesture.presses || !output.on);
    const std::optional<IntentId> intent = gesture.intent();
    GestureReading reading{is_held_over ? 0 : output.value(), evaluation.nearness, Obstacle::kNone,
                           intent ? scene.intent[*intent].hold_back : HoldBack::kNone};
    if (output.on) {
        reading.obstacle = is_held_over ? Obstacle::kHeldOver : Obstacle::kNone;
    } else if (scene.intent.presence.is_lost()) {
        reading = {.obstacle = Obstacle::kUnseen};
    } else if (state.timing.engaged()) {
        reading.obstacle = output.held_over ? Obstacle::kHeldOver : Obstacle::kMode;
    } else if (evaluation.obstacle != Obstacle::kNone) {
        reading.obstacle = evaluation.obstacle;
        reading.condition = evaluation.condition;
    } else {
        reading.obstacle = is_excluded                                              ? Obstacle::kGroup
                           : state.timing.is_in_cooldown(gesture.timing, scene.now) ? Obstacle::kCooldown
                                                                                    : Obstacle::kHold;
    }
    return reading;
}

}  // namespace barehand
