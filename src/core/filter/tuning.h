#pragma once

// The constants of the equations in docs/design/filter.md. `scripts/measure fit`, which runs
// tests/bench/fit/fit_filter.py, fits them and prints the initialisers of kFittedTuning.
namespace barehand {

/// The tuning of one kind of part. `radius` and `speed_per_s` are in metres for the wrist's position, and
/// otherwise in quaternion units, of which one is about two radians.
struct PartTuning {
    float bandwidth_rad_per_s;    // of the alpha-beta filter
    float radius;                 // of the soft dead zone
    float speed_per_s;            // at which the dead zone is half open
    float speed_time_constant_s;  // of the low-pass filter on that speed
};

struct Tuning {
    PartTuning wrist_position;
    PartTuning wrist_orientation;
    PartTuning fingers;
    float creep_gain_per_s2;  // the dead zone's integral gain, for the wrist's position
};

inline constexpr Tuning kFittedTuning{
    .wrist_position = {80.0F, 0.00378F, 0.0248F, 0.205F},
    .wrist_orientation = {88.8F, 0.0165F, 0.0980F, 0.322F},
    .fingers = {176.F, 0.00860F, 0.147F, 0.0736F},
    .creep_gain_per_s2 = 0.494F,
};

}  // namespace barehand
