#pragma once

#include <span>
#include <variant>
#include <vector>

#include "gesture/measure.h"

namespace barehand {

/// A gesture's place in GestureParams::gestures. Both hands give a name the same place.
using GestureId = std::size_t;

/// What a gesture shows to bindings and to other gestures.
struct GestureOutput {
    bool on = false;
    float progress = 0;   // from 0 at rest to 1 where it turns on
    float ramp = 0;       // from 0 at rest to 1 when fully made
    bool ending = false;  // on only for its release delay

    /// An analog value that no app's threshold can make flicker: under 0.5 while off, 0.9 or more while on.
    [[nodiscard]] float value() const { return on ? 1 - 0.09F * (1 - ramp) : 0.45F * progress; }
};

/// A measure with its thresholds, in the measure's unit.
struct Comparison {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    Measure measure;
    float sign = 1;  // 1 where more of the measure turns it on, -1 where less does
    float on = 0;
    float off = 0;
    float rest = 0;
    float full = 0;
};

struct GestureReference {
    GestureId gesture = 0;
    bool other_hand = false;
};

struct Condition;

struct Combination {
    enum class Logic { kAll, kAny, kNot };
    Logic logic = Logic::kAll;
    std::vector<Condition> parts;
};

struct Condition {  // NOLINT(bugprone-exception-escape): moving its variant throws nothing
    std::variant<Combination, Comparison, GestureReference> kind;
};

/// A condition keeps no state: it answers both whether a gesture may start and whether it may go on.
struct Verdict {
    bool starts = false;
    bool holds = false;
    float progress = 0;  // as GestureOutput's, but going on past 1, so that matches can be ranked
    float ramp = 0;
    bool known = true;  // false where everything in it needs a head pose and there is none
};

struct KnownGestures {
    std::span<const GestureOutput> same_hand;
    std::span<const GestureOutput> other_hand;
};

Verdict judge(const Condition& condition, const Scene& scene, const KnownGestures& gestures);

/// Adds the gestures that the condition names.
void collect_references(const Condition& condition, std::vector<GestureReference>& references);

}  // namespace barehand
