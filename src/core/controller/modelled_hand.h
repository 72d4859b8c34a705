#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// Makes up the hand that holds a controller whose grip pose moves as `grip` does. The trigger, from 0 to 1,
/// curls the index finger, and the squeeze the other three. The velocities leave out that curling.
void model_hand_around(const Motion& grip, Side side, float trigger, float squeeze, MovingHand& hand);

}  // namespace barehand
