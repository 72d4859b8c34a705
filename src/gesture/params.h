#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gesture/condition.h"
#include "gesture/timing.h"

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
    TimingParams timing;
};

/// One hand's gestures.
struct GestureParams {
    std::vector<Gesture> gestures;
    /// The gestures in use, each after those that it names. A round is one gesture, or an exclusive group.
    std::vector<std::vector<GestureId>> rounds;
    std::optional<Condition> start_gate;
};

}  // namespace barehand
