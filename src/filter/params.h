#pragma once

#include "hand/units.h"

namespace barehand {

/// Holds a resting hand still.
struct StillnessParams {
    bool enabled = true;
    float radius_m = 0;  // wander below this is held; zero follows the tracker's measured noise

    bool operator==(const StillnessParams&) const = default;
};

/// Takes the tracker's jitter out of a moving hand.
struct SmoothingParams {
    bool enabled = true;
    float strength = 1;  // above 1 is steadier and slower

    bool operator==(const SmoothingParams&) const = default;
};

/// Tells good samples from bad.
struct QualityParams {
    bool enabled = true;

    bool operator==(const QualityParams&) const = default;
};

/// Carries a hand over bad or missing samples.
struct CoastingParams {
    bool enabled = true;
    Seconds timeout = from_ms(1500);

    bool operator==(const CoastingParams&) const = default;
};

/// Blends from the coasted hand back to the measured one.
struct RecoveryParams {
    bool enabled = true;
    Seconds blend = from_ms(100);

    bool operator==(const RecoveryParams&) const = default;
};

struct FilterParams {
    bool enabled = true;
    StillnessParams stillness;
    SmoothingParams smoothing;
    QualityParams quality;
    CoastingParams coasting;
    RecoveryParams recovery;

    bool operator==(const FilterParams&) const = default;
};

}  // namespace barehand
