#include "core/gesture/condition.h"

#include <algorithm>

namespace barehand {
namespace {

ConditionResult make_result(ConditionId id, bool starts, bool holds, float progress, float ramp) {
    return {starts, holds, starts, true, progress, ramp, id, id};
}

ConditionResult make_result(ConditionId id, bool on) {
    return make_result(id, on, on, on ? 1 : 0, on ? 1 : 0);
}

ConditionResult unknown(ConditionId id) { return {.known = false, .blocked_by = id, .held_by = id}; }

void record_measure(const EvaluationContext& context, ConditionId id, float measure) {
    if (!context.measures.empty()) {
        context.measures[static_cast<std::size_t>(id)] = measure;
    }
}

/// Maps `zero` to 0 and `one` to 1 linearly, clamped below only. If they coincide, it is a step at `one`.
float inverse_lerp(float value, float zero, float one, float sign) {
    if (zero == one) {
        return sign * value >= sign * one ? 1 : 0;
    }
    return std::max(0.0F, (value - zero) / (one - zero));
}

ConditionResult compare(ConditionId id, const Comparison& comparison, float value) {
    const float sign = comparison.sign;
    return make_result(id, sign * value >= sign * comparison.on, sign * value >= sign * comparison.off,
                       inverse_lerp(value, comparison.rest, comparison.on, sign),
                       std::min(1.0F, inverse_lerp(value, comparison.rest, comparison.full, sign)));
}

/// The intent stage has already decided, so the thresholds give only the analog levels.
ConditionResult evaluate_intent(ConditionId id, const Comparison& comparison,
                                const EvaluationContext& context) {
    const Decision& decision = context.scene.intent[*comparison.intent];
    record_measure(context, id, decision.measure);
    const bool is_reserved = decision.hold_back == HoldBack::kPalmToFace && !context.accepts_system_pinch;
    if (decision.strength == 0 || is_reserved) {
        return make_result(id, false);
    }
    const ConditionResult plain = compare(id, comparison, decision.measure);
    return make_result(id, decision.detected, decision.detected,
                       decision.detected ? std::max(1.0F, plain.progress) : std::min(1.0F, plain.progress),
                       plain.ramp);
}

[[gnu::noinline, gnu::flatten]] ConditionResult evaluate_measure(ConditionId id, const Comparison& comparison,
                                                                 const EvaluationContext& context) {
    const Scene& scene = context.scene;
    const Presence& other = scene.other_intent.presence;
    if (!(other.seen && other.is_steady()) && needs_other_hand(comparison.measure)) {
        // While the other hand's pose is only predicted, the condition neither starts nor ends a gesture.
        return make_result(id, false, scene.other_hand.active, 0, 0);
    }
    const std::optional<float> value = compute_measure(comparison.measure, scene);
    if (!value) {
        return unknown(id);
    }
    record_measure(context, id, *value);
    return compare(id, comparison, *value);
}

ConditionResult evaluate_node(ConditionId id, const Comparison& comparison,
                              const EvaluationContext& context) {
    return comparison.intent ? evaluate_intent(id, comparison, context)
                             : evaluate_measure(id, comparison, context);
}

ConditionResult evaluate_node(ConditionId id, const GestureReference& reference,
                              const EvaluationContext& context) {
    const GestureOutput& gesture = context.gestures[reference];
    ConditionResult result =
        make_result(id, gesture.on || (gesture.reserved_by_system && context.accepts_system_pinch));
    record_measure(context, id, result.ramp);
    result.starts_or_pending = result.starts_or_pending || gesture.pending;
    return result;
}

ConditionResult evaluate_node(ConditionId id, const SignalReference& reference,
                              const EvaluationContext& context) {
    using Signal = SignalReference::Signal;
    const Scene& scene = context.scene;
    const Side side = reference.other_hand ? other(scene.side) : scene.side;
    const Intent& intent = reference.other_hand ? scene.other_intent : scene.intent;
    const bool on = reference.signal == Signal::kHandFlat       ? intent.hand_flat
                    : reference.signal == Signal::kTriggerArmed ? intent.trigger_armed
                    : reference.signal == Signal::kGazeAim      ? scene.aims_by_gaze[side]
                                                                : scene.runtime[side].menu_pressed;
    record_measure(context, id, on ? 1 : 0);
    return make_result(id, on);
}

/// Negation swaps the roles of the two thresholds, which keeps the hysteresis.
ConditionResult negated(const ConditionResult& result) {
    if (!result.known) {
        return result;
    }
    return {.starts = !result.holds,
            .holds = !result.starts,
            .starts_or_pending = !result.holds,
            .progress = 1 - std::min(1.0F, result.progress),
            .ramp = 1 - result.ramp,
            .blocked_by = result.held_by,
            .held_by = result.blocked_by};
}

/// Parts that cannot be evaluated are skipped. The result is unknown only if all of them are.
ConditionResult evaluate_all(ConditionId id, const std::vector<Condition>& parts,
                             const EvaluationContext& context) {
    ConditionResult all = unknown(id);
    for (const Condition& part : parts) {
        const ConditionResult next = evaluate(part, context);
        if (!all.known) {
            all = next;
        } else if (next.known) {
            all = {all.starts && next.starts,
                   all.holds && next.holds,
                   all.starts_or_pending && next.starts_or_pending,
                   true,
                   std::min(all.progress, next.progress),
                   std::min(all.ramp, next.ramp),
                   all.starts ? next.blocked_by : all.blocked_by};
        }
        if (all.known && !all.holds && !all.starts_or_pending &&
            (all.progress == 0 || !context.needs_levels) && context.measures.empty()) {
            break;
        }
    }
    all.held_by = id;
    return all;
}

/// The result is unknown if no part holds and some part cannot be evaluated.
ConditionResult evaluate_any(ConditionId id, const std::vector<Condition>& parts,
                             const EvaluationContext& context) {
    ConditionResult any = make_result(id, false);
    bool some_unknown = false;
    for (const Condition& part : parts) {
        const ConditionResult next = evaluate(part, context);
        some_unknown = some_unknown || !next.known;
        if (next.known) {
            any = {any.starts || next.starts,
                   any.holds || next.holds,
                   any.starts_or_pending || next.starts_or_pending,
                   true,
                   std::max(any.progress, next.progress),
                   std::max(any.ramp, next.ramp),
                   id,
                   any.holds ? any.held_by : next.held_by};
        }
        if (any.starts && any.holds && !context.needs_levels && context.measures.empty()) {
            break;
        }
    }
    return some_unknown && !any.holds ? unknown(id) : any;
}

/// The recursion must not be inlined: flattened, it takes minutes to compile.
[[gnu::noinline, gnu::flatten]] ConditionResult evaluate_node(ConditionId id, const Combination& combination,
                                                              const EvaluationContext& context) {
    switch (combination.logic) {
        case Combination::Logic::kAll:
            return evaluate_all(id, combination.parts, context);
        case Combination::Logic::kAny:
            return evaluate_any(id, combination.parts, context);
        case Combination::Logic::kNot:
            break;
    }
    return negated(evaluate(combination.parts.front(), context));
}

}  // namespace

ConditionResult evaluate(const Condition& condition, const EvaluationContext& context) {
    return std::visit([&](const auto& kind) { return evaluate_node(condition.id, kind, context); },
                      condition.kind);
}

}  // namespace barehand
