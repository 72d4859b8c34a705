#pragma once

#include "core/filter/bones.h"

namespace barehand {

/// The coasting stage: where a hand is likely to be, `elapsed` after it was measured at `from`. Its rates
/// fade, so it comes to rest within a bounded distance and turn.
Bones coasted(const Bones& from, const Bones& rates, Seconds elapsed);

/// Stops a coasting wrist from going out of the arm's reach, without pulling in one that already was.
Vec3 within_reach(const Vec3& wanted, const Vec3& previous, const Vec3& head);

}  // namespace barehand
