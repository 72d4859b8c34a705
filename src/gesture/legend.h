#pragma once

#include "gesture/params.h"
#include "gesture/reading.h"

namespace barehand {

struct DisplayUnit {
    std::string_view name;
    float per_si_unit;
};

DisplayUnit display_unit_of(const Measure& measure);

/// The start gate's conditions come first, then each gesture's in the order of the rounds: its shape, its
/// "unless" and its "start". What the gestures drive is left for the caller.
HandLegend legend_of(const GestureParams& params, const GestureParams& other_hand);

}  // namespace barehand
