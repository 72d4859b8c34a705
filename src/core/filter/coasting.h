#pragma once

#include "core/filter/bones.h"

namespace barehand {

/// The coasting stage, which is dead reckoning: predicts the hand `elapsed` after it was measured at `from`.
/// The rates decay exponentially, and the travel and the rotations are limited, so the hand comes to rest.
Bones dead_reckon(const Bones& from, const Bones& rates, Seconds elapsed);

/// Clamps a predicted wrist position to an arm's length from the head. If the `previous` position was already
/// farther, that distance is the limit.
Vec3 clamp_to_reach(const Vec3& predicted, const Vec3& previous, const Vec3& head);

}  // namespace barehand
