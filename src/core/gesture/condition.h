#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/gesture/measure.h"
#include "core/gesture/reading.h"

namespace barehand {

/// A gesture's place in GestureParams::gestures. Both hands give a name the same place.
using GestureId = std::size_t;

/// What a gesture shows to bindings and to other gestures.
struct GestureOutput {
    bool on = false;
    float progress = 0;        // from 0 at rest to 1 where it turns on
    float ramp = 0;            // from 0 at rest to 1 when fully made
    bool pending = false;      // its shape is made, and it waits only for time to pass
    bool ending = false;       // on only for its release delay
    bool held_over = false;    // it was already made when the hand was found, so it presses nothing
    bool for_headset = false;  // it is off only because it is the headset's own pinch
    Time ended_at = kLongAgo;  // when its shape was first seen to be gone

    [[nodiscard]] bool presses() const { return on && !held_over; }
    /// Apps choose their own thresholds, from about 0.1 to 1, and all of them must see the same press.
    [[nodiscard]] float value() const { return on ? 1 : 0.09F * progress; }
};

/// A measure with its thresholds, in the measure's unit.
struct Comparison {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    Measure measure;
    float sign = 1;  // 1 where more of the measure turns it on, -1 where less does
    float on = 0;
    float off = 0;
    float rest = 0;
    float full = 0;
    /// If set, the thresholds tune the intent stage, which takes the measure and decides.
    std::optional<IntentId> intent;
};

struct GestureReference {
    GestureId gesture = 0;
    bool other_hand = false;
};

/// Something that is known already, and needs no threshold.
struct SignalReference {
    enum class Signal { kHandFlat, kTriggerArmed, kHeadsetMenu, kGazeAim };
    Signal signal = Signal::kHandFlat;
    bool other_hand = false;
};

struct Condition;

struct Combination {
    enum class Logic { kAll, kAny, kNot };
    Logic logic = Logic::kAll;
    std::vector<Condition> parts;
};

struct Condition {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    std::variant<Combination, Comparison, GestureReference, SignalReference> kind;
    ConditionId id = kNoCondition;  // a "not" shares that of what it negates
};

/// A condition keeps no state: it answers both whether a gesture may start and whether it may go on.
struct Verdict {
    bool starts = false;
    bool holds = false;
    bool forming = false;  // it starts, or will once the gestures that it names have waited out their time
    bool known = true;     // false where everything in it needs a head pose and there is none
    float progress = 0;    // as GestureOutput's, but going on past 1, so that matches can be ranked
    float ramp = 0;
    ConditionId keeps_from_starting = kNoCondition;
    ConditionId keeps_holding = kNoCondition;
};

struct KnownGestures {
    std::span<const GestureOutput> same_hand;
    std::span<const GestureOutput> other_hand;

    const GestureOutput& operator[](const GestureReference& reference) const {
        return (reference.other_hand ? other_hand : same_hand)[reference.gesture];
    }
};

/// What conditions are judged against.
struct Situation {
    const Scene& scene;
    KnownGestures gestures;
    bool takes_headset_pinch = false;
    /// Receives each condition's measure. While it is empty, a list is judged only as far as it matters.
    std::span<float> measures;
    /// Only a shape's progress and ramp are read. Any other list is settled by its first decisive part.
    bool needs_levels = true;
};

Verdict judge(const Condition& condition, const Situation& situation);

/// Calls `visit` with each comparison, reference and signal, and whether an even number of "not" is above it.
template <typename Visit>
void for_each_leaf(const Condition& condition, const Visit& visit, bool affirmed = true) {
    if (const auto* combination = std::get_if<Combination>(&condition.kind)) {
        for (const Condition& part : combination->parts) {
            for_each_leaf(part, visit, affirmed != (combination->logic == Combination::Logic::kNot));
        }
    } else {
        visit(condition, affirmed);
    }
}

}  // namespace barehand
