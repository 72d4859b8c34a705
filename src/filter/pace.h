#pragma once

#include <Eigen/Core>

#include "hand/units.h"

namespace barehand {

/// All that depends on the times between samples alone, worked out once a step for the whole hand.
struct Pace {
    /// Moves on to a sample that comes `elapsed` after the last.
    void advance(Seconds elapsed);

    float dt = 1;
    float previous_dt = 1;
    float frames = 1;           // dt in frames of 90 Hz, the rate that gains are stated for
    float evidence_weight = 1;  // close samples share their noise, so each says less
    float per_two_intervals = 1;
    float variance_per_bend_change = 0;
    /// How the motion model carries value, rate and acceleration over dt. The fourth row and column are
    /// zero: they let Eigen use vector instructions.
    Eigen::Matrix4f transition = Eigen::Matrix4f::Zero();
    /// What it does not know of them after dt, for a unit of agility; and after a unit of surprise.
    Eigen::Matrix4f drift = Eigen::Matrix4f::Zero();
    Eigen::Matrix4f jolt = Eigen::Matrix4f::Zero();
};

}  // namespace barehand
