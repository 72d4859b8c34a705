#pragma once

#include "core/hand/skeleton.h"

// The poses that the OpenXR specification defines on a hand.
namespace barehand {

/// The palm pose: on the skin at the palm's centre, with -z along the straightened index finger and +x into a
/// right palm.
Motion palm_surface_of(const MovingHand& hand, Side side);
/// The grip pose: at the palm pose, with -z through the tube of the curled fingers toward the thumb.
Motion grip_of(const Motion& palm_surface);
/// The pinch pose: between the thumb and index tips, with +z back toward their knuckles.
Motion pinch_point_of(const MovingHand& hand, const Motion& palm_surface);
/// The poke pose: on the skin at the index tip, with +z back along the finger.
Motion poke_point_of(const MovingHand& hand);

}  // namespace barehand
