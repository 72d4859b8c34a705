#pragma once

// The constants of the equations in docs/design/filter.md. `scripts/measure fit` fits them and prints these
// tables.
namespace barehand {

/// For one kind of part. Its unit is the metre for the wrist's position, and otherwise the quaternion
/// component, which is about half a radian.
struct PartTuning {
    float bandwidth_rad_per_s;
    float radius;
    float speed_per_s;  // at which the hold is half open
    float speed_memory_s;
};

struct Tuning {
    PartTuning wrist_position;
    PartTuning wrist_orientation;
    PartTuning fingers;
    float creep_gain_per_s2;  // of the wrist's position
};

inline constexpr Tuning kFittedTuning{
    .wrist_position = {80.0F, 0.00378F, 0.0248F, 0.205F},
    .wrist_orientation = {88.8F, 0.0165F, 0.0980F, 0.322F},
    .fingers = {176.F, 0.00860F, 0.147F, 0.0736F},
    .creep_gain_per_s2 = 0.494F,
};

}  // namespace barehand
