#pragma once

#include "core/hand/pose.h"

namespace barehand {

/// The hand's orientation, swung by the shortest way until it points as the ray does.
Quat rolled_with(const Quat& hand, const Quat& ray);

/// Rolls a ray by as much as the wrist has rolled since a press began, so that a dial turns.
class Twist {
public:
    /// While the fingers are `parting`, the roll stays as it is.
    Quat step(Time now, const Quat& ray, const Quat& hand, bool pressed, bool parting);

private:
    float roll_rad_ = 0;
    Time pressed_at_ = kLongAgo;
    float hand_rad_ = 0;  // about the ray, at the last step
    bool was_pressed_ = false;
};

}  // namespace barehand
