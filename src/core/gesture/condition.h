#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/gesture/measure.h"
#include "core/gesture/reading.h"

namespace barehand {

/// An index into GestureParams::gestures. A gesture's name has the same index on both hands.
using GestureId = std::size_t;

/// A gesture's state at one step, as bindings and other gestures read it.
struct GestureOutput {
    bool on = false;
    float progress = 0;  // from 0 at rest to 1 at the on threshold
    float ramp = 0;      // from 0 at rest to 1 when the shape is fully made
    /// The shape is made, and the gesture waits only for a hold time or a cooldown.
    bool pending = false;
    /// The shape is gone, and the gesture is still on only because of its release delay.
    bool ending = false;
    /// The shape was already made when the hand was found, or during a system gesture, so it presses nothing.
    bool held_over = false;
    /// The gesture is off only because the headset reserves its pinch for the system menu.
    bool reserved_by_system = false;
    /// When the shape was first seen to be gone, which is before the release delay.
    Time ended_at = kLongAgo;

    [[nodiscard]] bool presses() const { return on && !held_over; }
    /// The analog value for the app. Apps choose their own press thresholds, from about 0.1 to 1, so the
    /// value stays below 0.1 until the gesture is on and then jumps to 1.
    [[nodiscard]] float value() const { return on ? 1 : 0.09F * progress; }
};

/// Compares a measure with a pair of thresholds, which gives hysteresis. All values are in the measure's
/// unit.
struct Comparison {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    Measure measure;
    float sign = 1;  // 1 if values above `on` turn it on, -1 if values below do
    float on = 0;    // the threshold to start
    float off = 0;   // the threshold to end
    float rest = 0;  // where progress and ramp are 0
    float full = 0;  // where the ramp is 1
    /// If set, the intent stage takes the measure and decides, and these thresholds only tune it.
    std::optional<IntentId> intent;
};

/// A condition that is met while another gesture is on.
struct GestureReference {
    GestureId gesture = 0;
    bool other_hand = false;
};

/// A condition on a boolean that another stage provides, so it has no threshold.
struct SignalReference {
    enum class Signal { kHandFlat, kTriggerArmed, kHeadsetMenu, kGazeAim };
    Signal signal = Signal::kHandFlat;
    bool other_hand = false;
};

struct Condition;

/// A logical operator. A "not" has exactly one part.
struct Combination {
    enum class Logic { kAll, kAny, kNot };
    Logic logic = Logic::kAll;
    std::vector<Condition> parts;
};

/// A node of a gesture's expression tree.
struct Condition {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    std::variant<Combination, Comparison, GestureReference, SignalReference> kind;
    ConditionId id = kNoCondition;  // a "not" has the id of its operand
};

/// The result of evaluating a condition. Conditions keep no state, so the result is given for both
/// thresholds, and the caller applies the hysteresis.
struct ConditionResult {
    bool starts = false;  // the on threshold is passed, so a gesture may start
    bool holds = false;   // the off threshold is passed, so a gesture that is on may stay on
    /// The condition starts, or will once the gestures that it refers to have waited out their hold times.
    bool starts_or_pending = false;
    /// False if the condition needs a head pose and there is none.
    bool known = true;
    /// As GestureOutput::progress, but not clamped to 1, so that the gestures of a group can be ranked.
    float progress = 0;
    float ramp = 0;
    ConditionId blocked_by = kNoCondition;  // the part that makes `starts` false
    ConditionId held_by = kNoCondition;     // the part that makes `holds` true
};

/// The gesture outputs of both hands, which a GestureReference indexes.
struct GestureOutputs {
    std::span<const GestureOutput> same_hand;
    std::span<const GestureOutput> other_hand;

    const GestureOutput& operator[](const GestureReference& reference) const {
        return (reference.other_hand ? other_hand : same_hand)[reference.gesture];
    }
};

/// Everything that the evaluation of a condition reads or records.
struct EvaluationContext {
    const Scene& scene;
    GestureOutputs gestures;
    /// Whether a pinch that the headset reserves for its system menu counts.
    bool accepts_system_pinch = false;
    /// Receives each condition's measured value, for diagnostics. If it is empty, "all" and "any"
    /// short-circuit.
    std::span<float> measures;
    /// Whether the caller reads `progress` and `ramp`. If not, "all" and "any" can short-circuit sooner.
    bool needs_levels = true;
};

/// Evaluates a condition tree. "All" takes the minimum of its parts' levels, and "any" the maximum.
ConditionResult evaluate(const Condition& condition, const EvaluationContext& context);

/// Calls `visit(leaf, is_positive)` for each comparison, gesture reference and signal. A leaf is positive if
/// it lies under an even number of "not".
template <typename Visit>
void for_each_leaf(const Condition& condition, const Visit& visit, bool is_positive = true) {
    if (const auto* combination = std::get_if<Combination>(&condition.kind)) {
        for (const Condition& part : combination->parts) {
            for_each_leaf(part, visit, is_positive != (combination->logic == Combination::Logic::kNot));
        }
    } else {
        visit(condition, is_positive);
    }
}

}  // namespace barehand
