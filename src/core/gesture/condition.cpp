#include "core/gesture/condition.h"

#include <algorithm>

namespace barehand {
namespace {

Verdict verdict_of(ConditionId id, bool starts, bool holds, float progress, float ramp) {
    return {starts, holds, starts, true, progress, ramp, id, id};
}

Verdict verdict_of(ConditionId id, bool on) { return verdict_of(id, on, on, on ? 1 : 0, on ? 1 : 0); }

Verdict unknown(ConditionId id) { return {.known = false, .keeps_from_starting = id, .keeps_holding = id}; }

void note(const Situation& situation, ConditionId id, float measure) {
    if (!situation.measures.empty()) {
        situation.measures[static_cast<std::size_t>(id)] = measure;
    }
}

/// Where `value` lies between `zero` and `one`, or a step at `one` if they coincide.
float share_of(float value, float zero, float one, float sign) {
    if (zero == one) {
        return sign * value >= sign * one ? 1 : 0;
    }
    return std::max(0.0F, (value - zero) / (one - zero));
}

Verdict compare(ConditionId id, const Comparison& comparison, float value) {
    const float sign = comparison.sign;
    return verdict_of(id, sign * value >= sign * comparison.on, sign * value >= sign * comparison.off,
                      share_of(value, comparison.rest, comparison.on, sign),
                      std::min(1.0F, share_of(value, comparison.rest, comparison.full, sign)));
}

Verdict judge_intent(ConditionId id, const Comparison& comparison, const Situation& situation) {
    const Decision& decision = situation.scene.intent[*comparison.intent];
    note(situation, id, decision.measure);
    const bool is_taken = decision.hold_back == HoldBack::kPalmToFace && !situation.takes_headset_pinch;
    if (decision.strength == 0 || is_taken) {
        return verdict_of(id, false);
    }
    const Verdict plain = compare(id, comparison, decision.measure);
    return verdict_of(id, decision.made, decision.made,
                      decision.made ? std::max(1.0F, plain.progress) : std::min(1.0F, plain.progress),
                      plain.ramp);
}

[[gnu::noinline, gnu::flatten]] Verdict judge_measure(ConditionId id, const Comparison& comparison,
                                                      const Situation& situation) {
    const Scene& scene = situation.scene;
    const Presence& other = scene.other_intent.presence;
    if (!(other.seen && other.is_steady()) && needs_other_hand(comparison.measure)) {
        // A hand that is only being guessed at neither starts nor ends anything.
        return verdict_of(id, false, scene.other_hand.active, 0, 0);
    }
    const std::optional<float> value = take(comparison.measure, scene);
    if (!value) {
        return unknown(id);
    }
    note(situation, id, *value);
    return compare(id, comparison, *value);
}

Verdict judge_kind(ConditionId id, const Comparison& comparison, const Situation& situation) {
    return comparison.intent ? judge_intent(id, comparison, situation)
                             : judge_measure(id, comparison, situation);
}

Verdict judge_kind(ConditionId id, const GestureReference& reference, const Situation& situation) {
    const GestureOutput& gesture = situation.gestures[reference];
    Verdict verdict = verdict_of(id, gesture.on || (gesture.for_headset && situation.takes_headset_pinch));
    note(situation, id, verdict.ramp);
    verdict.forming = verdict.forming || gesture.pending;
    return verdict;
}

Verdict judge_kind(ConditionId id, const SignalReference& reference, const Situation& situation) {
    using Signal = SignalReference::Signal;
    const Scene& scene = situation.scene;
    const Side side = reference.other_hand ? other(scene.side) : scene.side;
    const Intent& intent = reference.other_hand ? scene.other_intent : scene.intent;
    const bool on = reference.signal == Signal::kHandFlat       ? intent.hand_flat
                    : reference.signal == Signal::kTriggerArmed ? intent.trigger_armed
                    : reference.signal == Signal::kGazeAim      ? scene.aims_by_gaze[side]
                                                                : scene.runtime[side].menu_pressed;
    note(situation, id, on ? 1 : 0);
    return verdict_of(id, on);
}

Verdict negated(const Verdict& verdict) {
    if (!verdict.known) {
        return verdict;
    }
    return {.starts = !verdict.holds,
            .holds = !verdict.starts,
            .forming = !verdict.holds,
            .progress = 1 - std::min(1.0F, verdict.progress),
            .ramp = 1 - verdict.ramp,
            .keeps_from_starting = verdict.keeps_holding,
            .keeps_holding = verdict.keeps_from_starting};
}

Verdict judge_all(ConditionId id, const std::vector<Condition>& parts, const Situation& situation) {
    Verdict all = unknown(id);
    for (const Condition& part : parts) {
        const Verdict next = judge(part, situation);
        if (!all.known) {
            all = next;
        } else if (next.known) {
            all = {all.starts && next.starts,
                   all.holds && next.holds,
                   all.forming && next.forming,
                   true,
                   std::min(all.progress, next.progress),
                   std::min(all.ramp, next.ramp),
                   all.starts ? next.keeps_from_starting : all.keeps_from_starting};
        }
        if (all.known && !all.holds && !all.forming && (all.progress == 0 || !situation.needs_levels) &&
            situation.measures.empty()) {
            break;
        }
    }
    all.keeps_holding = id;
    return all;
}

Verdict judge_any(ConditionId id, const std::vector<Condition>& parts, const Situation& situation) {
    Verdict any = verdict_of(id, false);
    bool some_unknown = false;
    for (const Condition& part : parts) {
        const Verdict next = judge(part, situation);
        some_unknown = some_unknown || !next.known;
        if (next.known) {
            any = {any.starts || next.starts,
                   any.holds || next.holds,
                   any.forming || next.forming,
                   true,
                   std::max(any.progress, next.progress),
                   std::max(any.ramp, next.ramp),
                   id,
                   any.holds ? any.keeps_holding : next.keeps_holding};
        }
        if (any.starts && any.holds && !situation.needs_levels && situation.measures.empty()) {
            break;
        }
    }
    return some_unknown && !any.holds ? unknown(id) : any;
}

/// The recursion must not be inlined: flattened, it takes minutes to compile.
[[gnu::noinline, gnu::flatten]] Verdict judge_kind(ConditionId id, const Combination& combination,
                                                   const Situation& situation) {
    switch (combination.logic) {
        case Combination::Logic::kAll:
            return judge_all(id, combination.parts, situation);
        case Combination::Logic::kAny:
            return judge_any(id, combination.parts, situation);
        case Combination::Logic::kNot:
            break;
    }
    return negated(judge(combination.parts.front(), situation));
}

}  // namespace

Verdict judge(const Condition& condition, const Situation& situation) {
    return std::visit([&](const auto& kind) { return judge_kind(condition.id, kind, situation); },
                      condition.kind);
}

}  // namespace barehand
