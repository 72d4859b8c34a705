#pragma once

#include "core/hand/units.h"

namespace barehand {

/// Holds a resting hand still.
struct StillnessParams {
    bool enabled = true;
    float radius_m = 0;  // the wrist ignores movement within this radius; 0 turns that off

    bool operator==(const StillnessParams&) const = default;
};

/// Takes the tracker's jitter out of a moving hand.
struct SmoothingParams {
    bool enabled = true;
    float strength = 1;          // above 1 is steadier and slower
    float tremor_cutoff_hz = 0;  // of a low-pass filter on the wrist; zero for none

    bool operator==(const SmoothingParams&) const = default;
};

/// Rejects samples that are placeholders or physically implausible.
struct QualityParams {
    bool enabled = true;

    bool operator==(const QualityParams&) const = default;
};

/// Extrapolates a hand over rejected or missing samples.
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

/// kFirstSteps and kOneEuro are published filters, included for comparison. Of the stages' settings they use
/// only the tremor filter's, and CoastingParams for whether and how long a lost hand stays active.
enum class FilterMethod { kBarehand, kFirstSteps, kOneEuro };

/// The user's settings for one hand's filter.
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
