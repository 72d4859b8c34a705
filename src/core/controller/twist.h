#pragma once

#include "core/hand/pose.h"

namespace barehand {

/// Returns the hand's orientation after the shortest rotation that points it along the ray.
Quat rolled_with(const Quat& hand, const Quat& ray);

/// Rolls a ray by as much as the wrist has rolled since a press began, so that the user can turn a dial.
class Twist {
public:
    /// The roll is frozen while the fingers are `parting`, and eases back to zero after the press.
    Quat step(Time now, const Quat& ray, const Quat& hand, bool pressed, bool parting);

private:
    float roll_rad_ = 0;
    Time pressed_at_ = kLongAgo;
    float hand_rad_ = 0;  // the hand's twist about the ray at the previous step
    bool was_pressed_ = false;
};

}  // namespace barehand
