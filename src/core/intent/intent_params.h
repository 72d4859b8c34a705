#pragma once

#include <algorithm>

#include "core/hand/shape.h"
#include "core/intent/intent.h"

namespace barehand {

/// In the unit of Decision::measure.
struct Thresholds {
    float on = 0;
    float off = 0;  // it has ended by here, and may end sooner
};

/// One person's tuning. The settings fill it in from the six gestures that this stage decides.
struct IntentParams {
    std::array<Thresholds, kIntentCount> thresholds{{{from_mm(12), from_mm(30)},
                                                     {from_mm(12), from_mm(30)},
                                                     {from_mm(12), from_mm(30)},
                                                     {from_mm(12), from_mm(30)},
                                                     {from_degrees(120), from_degrees(100)},
                                                     {from_degrees(125), from_degrees(95)}}};
    FingerMask grip_fingers = FingerMask().set(kMiddle).set(kRing).set(kLittle);
    bool grip_by_mean = false;
    bool free_little_finger = false;  // held out, it is meant, and is not lagging behind a fist

    /// A hand that is closed this far is a fist to the other decisions, even if its owner grabs only later.
    [[nodiscard]] float fist_rad() const { return std::min(thresholds[kGrip].on, from_degrees(140)); }
    /// Leaving one of the last three fingers out of the grip masks it.
    [[nodiscard]] FingerMask masked() const { return (~grip_fingers).reset(kThumb).reset(kIndex); }
};

}  // namespace barehand
