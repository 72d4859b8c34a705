#pragma once

#include "hand/skeleton.h"

// Shape features. They use joint positions where they can, which trackers agree on better than orientations.
namespace barehand {

/// How far a finger is bent; zero when straight.
struct Curl {
    float base_rad = 0;  // at the knuckle
    float tip_rad = 0;   // at the outer joints: two on a finger, one on the thumb

    [[nodiscard]] float full_rad() const { return base_rad + tip_rad; }
};

using Curls = std::array<Curl, kFingerCount>;

Curls curls_of(const Joints& joints);

/// The distance from skin to skin; negative where they press together.
float gap_m(const Joints& first_hand, JointId first, const Joints& second_hand, JointId second);

}  // namespace barehand
