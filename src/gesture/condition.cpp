#include "gesture/condition.h"

#include <algorithm>

namespace barehand {
namespace {

constexpr Verdict kUnknown{.known = false};

/// Where `value` lies between `zero` and `one`, or a step at `one` if they coincide.
float share_of(float value, float zero, float one, float sign) {
    if (zero == one) {
        return sign * value >= sign * one ? 1 : 0;
    }
    return std::max(0.0F, (value - zero) / (one - zero));
}

Verdict judge_kind(const Comparison& comparison, const Scene& scene, const KnownGestures& /*gestures*/) {
    if (!scene.other_hand.tracked && needs_other_hand(comparison.measure)) {
        // A hand that is only being guessed at neither starts nor ends anything.
        return {.holds = scene.other_hand.active};
    }
    const std::optional<float> value = take(comparison.measure, scene);
    if (!value) {
        return kUnknown;
    }
    const float sign = comparison.sign;
    return {.starts = sign * *value >= sign * comparison.on,
            .holds = sign * *value >= sign * comparison.off,
            .progress = share_of(*value, comparison.rest, comparison.on, sign),
            .ramp = std::min(1.0F, share_of(*value, comparison.rest, comparison.full, sign))};
}

Verdict judge_kind(const GestureReference& reference, const Scene& /*scene*/, const KnownGestures& gestures) {
    const GestureOutput& gesture =
        (reference.other_hand ? gestures.other_hand : gestures.same_hand)[reference.gesture];
    const float level = gesture.on ? 1 : 0;
    return {.starts = gesture.on, .holds = gesture.on, .progress = level, .ramp = level};
}

Verdict negated(const Verdict& verdict) {
    if (!verdict.known) {
        return verdict;
    }
    return {.starts = !verdict.holds,
            .holds = !verdict.starts,
            .progress = 1 - std::min(1.0F, verdict.progress),
            .ramp = 1 - verdict.ramp};
}

Verdict judge_all(const std::vector<Condition>& parts, const Scene& scene, const KnownGestures& gestures) {
    Verdict all = kUnknown;
    for (const Condition& part : parts) {
        const Verdict next = judge(part, scene, gestures);
        if (!all.known) {
            all = next;
        } else if (next.known) {
            all = {all.starts && next.starts, all.holds && next.holds, std::min(all.progress, next.progress),
                   std::min(all.ramp, next.ramp)};
        }
        if (all.known && !all.holds && all.progress == 0) {
            break;
        }
    }
    return all;
}

Verdict judge_any(const std::vector<Condition>& parts, const Scene& scene, const KnownGestures& gestures) {
    Verdict any;
    bool some_unknown = false;
    for (const Condition& part : parts) {
        const Verdict next = judge(part, scene, gestures);
        some_unknown = some_unknown || !next.known;
        if (next.known) {
            any = {any.starts || next.starts, any.holds || next.holds, std::max(any.progress, next.progress),
                   std::max(any.ramp, next.ramp)};
        }
    }
    return some_unknown && !any.holds ? kUnknown : any;
}

Verdict judge_kind(const Combination& combination, const Scene& scene, const KnownGestures& gestures) {
    switch (combination.logic) {
        case Combination::Logic::kAll:
            return judge_all(combination.parts, scene, gestures);
        case Combination::Logic::kAny:
            return judge_any(combination.parts, scene, gestures);
        case Combination::Logic::kNot:
            break;
    }
    return negated(judge(combination.parts.front(), scene, gestures));
}

}  // namespace

Verdict judge(const Condition& condition, const Scene& scene, const KnownGestures& gestures) {
    return std::visit([&](const auto& kind) { return judge_kind(kind, scene, gestures); }, condition.kind);
}

void collect_references(const Condition& condition, std::vector<GestureReference>& references) {
    if (const auto* reference = std::get_if<GestureReference>(&condition.kind)) {
        references.push_back(*reference);
    } else if (const auto* combination = std::get_if<Combination>(&condition.kind)) {
        for (const Condition& part : combination->parts) {
            collect_references(part, references);
        }
    }
}

}  // namespace barehand
