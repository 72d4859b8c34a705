#pragma once

#include "filter/bones.h"

namespace barehand {

/// How a hand was changing when it was last measured.
struct Trend {
    Bones rates;  // each value's change in a second
    Vec3 wrist_acceleration = Vec3::Zero();
};

/// Where that hand is likely to be after `elapsed`. It comes to rest within a bounded distance and turn.
Bones extrapolate(const Bones& from, const Trend& trend, Seconds elapsed);

/// Keeps only as much of the fingers' coasting as lies on the way between the hands that were measured before
/// and after it. The blend back counts as tracked, so it must show no pinch or fist that was only a guess.
Bones borne_out(const Bones& coasted, const Bones& before, const Bones& after);

/// Stops a coasting wrist from going out of the arm's reach, without pulling in one that already was.
Vec3 within_reach(const Vec3& wanted, const Vec3& previous, const Vec3& head);

}  // namespace barehand
