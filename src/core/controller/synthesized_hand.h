#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// Synthesizes the joints of a hand that holds a controller at `grip`. The trigger, from 0 to 1, curls the
/// index finger, and the squeeze curls the other three. The velocities do not include that curling.
void synthesize_hand_around(const Motion& grip, Side side, float trigger, float squeeze, MovingHand& hand);

}  // namespace barehand
