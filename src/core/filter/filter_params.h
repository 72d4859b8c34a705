#pragma once

#include "core/hand/units.h"

namespace barehand {

/// Holds a resting hand still.
struct StillnessParams {
    bool enabled = true;
    float radius_m = 0;  // wander below this is held; zero leaves it to the soft zone

    bool operator==(const StillnessParams&) const = default;
};

/// Takes the tracker's jitter out of a moving hand.
struct SmoothingParams {
    bool enabled = true;
    float strength = 1;          // above 1 is steadier and slower
    float tremor_cutoff_hz = 0;  // the wrist follows nothing quicker; zero for no limit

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

/// The 1-euro filter's cutoff is its minimum plus beta times the speed.
struct OneEuroParams {
    float min_cutoff_hz = 0.1F;
    float beta = 20;             // Hz for each m/s
    float rotation_beta = 2.5F;  // Hz for each rad/s
    float derivative_cutoff_hz = 1;

    bool operator==(const OneEuroParams&) const = default;
};

/// The two published filters are there for comparison. Of the stages' settings they obey only whether, and
/// for how long, a lost hand stays active.
enum class FilterMethod { kBarehand, kFirstSteps, kOneEuro };

struct FilterParams {
    bool enabled = true;
    FilterMethod method = FilterMethod::kBarehand;
    StillnessParams stillness;
    SmoothingParams smoothing;
    QualityParams quality;
    CoastingParams coasting;
    RecoveryParams recovery;
    OneEuroParams one_euro;

    bool operator==(const FilterParams&) const = default;
};

}  // namespace barehand
