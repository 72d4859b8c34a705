#pragma once

#include <algorithm>

#include "core/hand/shape.h"
#include "core/intent/intent.h"

namespace barehand {

/// A detector's hysteresis thresholds, in the unit of Decision::measure.
struct Thresholds {
    float on = 0;
    float off = 0;  // it ends here at the latest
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
    bool free_little_finger = false;  // an extended little finger is deliberate, and prevents a grip

    /// The closure at which the other detectors treat the hand as a fist. It is capped, so that a high grip
    /// threshold does not turn fists into pinches.
    [[nodiscard]] float fist_rad() const { return std::min(thresholds[kGrip].on, from_degrees(140)); }
    /// The fingers that every detector ignores: those of the middle, ring and little that are not grip
    /// fingers.
    [[nodiscard]] FingerMask masked() const { return (~grip_fingers).reset(kThumb).reset(kIndex); }
};

}  // namespace barehand
