#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gesture/condition.h"
#include "core/gesture/timing.h"

namespace barehand {

/// One gesture, as the configuration defines it.
struct Gesture {
    std::string name;
    std::string label;  // how to make it, in a player's words; may be empty
    Condition shape;
    std::optional<Condition> start;   // must be met for the gesture to start, but not for it to stay on
    std::optional<Condition> unless;  // prevents the gesture, and ends it
    std::optional<Condition> until;   // ends a latch or a toggle
    std::string group;                // only one gesture of a group is held at a time
    bool anywhere = false;            // exempt from the start gate
    bool gated = false;               // it is bound to something, and the start gate applies to it
    bool presses = false;             // it is bound to something other than a touch
    /// The gesture says where the palm must face, or uses the headset's menu signal. It may therefore start
    /// during the runtime's system gesture.
    bool overrides_system_gesture = false;
    TimingParams timing;

    /// The pinch, grip or trigger pull that is this gesture's shape, if the intent stage decides it.
    [[nodiscard]] std::optional<IntentId> intent() const {
        const auto* comparison = std::get_if<Comparison>(&shape.kind);
        return comparison != nullptr ? comparison->intent : std::nullopt;
    }
};

/// One hand's gestures.
struct GestureParams {
    std::vector<Gesture> gestures;
    /// The gestures in use, in evaluation order: each comes after those that it refers to. A gesture with no
    /// `group` is a group of one.
    std::vector<std::vector<GestureId>> exclusive_groups;
    /// The condition that every `gated` gesture needs in order to start.
    std::optional<Condition> start_gate;
    std::vector<ConditionLegend> conditions;  // by ConditionId
};

}  // namespace barehand
