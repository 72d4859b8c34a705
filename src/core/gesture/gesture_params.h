#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gesture/condition.h"
#include "core/gesture/timing.h"

namespace barehand {

struct Gesture {
    std::string name;
    Condition shape;
    std::optional<Condition> start;   // needed only to begin
    std::optional<Condition> unless;  // prevents it and ends it
    std::optional<Condition> until;   // ends a latch or a toggle
    std::string group;                // of which only one is held at a time
    bool anywhere = false;            // exempt from the start gate
    bool gated = false;               // it is bound to something, and not exempt
    bool presses = false;             // it is bound to something other than a touch
    /// It says where the palm must face, or names the headset's menu, so it may start where the headset
    /// claims the hand.
    bool overrides_headset = false;
    TimingParams timing;

    /// Set if the intent stage decides its shape.
    [[nodiscard]] std::optional<IntentId> intent() const {
        const auto* comparison = std::get_if<Comparison>(&shape.kind);
        return comparison != nullptr ? comparison->intent : std::nullopt;
    }
};

/// One hand's gestures.
struct GestureParams {
    std::vector<Gesture> gestures;
    /// The gestures in use, each after those that it names. A round is one gesture, or an exclusive group.
    std::vector<std::vector<GestureId>> rounds;
    std::optional<Condition> start_gate;
    std::vector<ConditionLegend> conditions;  // by ConditionId
};

}  // namespace barehand
