#pragma once

#include <optional>

#include "filter/bones.h"

namespace barehand {

/// Where a hand that was last seen at `from`, changing at `rates`, is likely to be after `elapsed`.
Bones coast(const Bones& from, const Bones& rates, Seconds elapsed);

/// Stops a coasting wrist from going out of the arm's reach, without pulling in one that already was.
Vec3 within_reach(const Vec3& wanted, const Vec3& previous, const Vec3& head);

}  // namespace barehand
