#pragma once

#include "tools/simulator/anatomy.h"

// Named hand shapes and wrist orientations.
namespace barehand::sim {

Shape flat();
Shape relaxed();
/// The thumb lies across the middle bones of the index and middle fingers.
Shape fist();
Shape point();
Shape thumbs_up();
Shape peace();
/// The index and little fingers are out, and the thumb is clear of them.
Shape horns();
/// A flat hand, with the thumb folded across the palm.
Shape thumb_in();
/// The thumb's tip is `gap_mm` from the finger's, skin to skin, and the other fingers are open.
Shape pinch(Finger finger = kIndex, float gap_mm = 0);
/// An index pinch with the other three fingers closed.
Shape closed_pinch(float gap_mm = 0);
/// Index out, thumb up, the rest closed. With `pull` at 1 the index is curled.
Shape finger_gun(float pull = 0);

inline Shape blend(const Shape& from, const Shape& to, float share) { return from + share * (to - from); }

/// Gives `joints` the finger shape of `pose`, such as a recorded hand, without moving the wrist.
void take_fingers(const Joints& pose, Joints& joints);

/// Yaw is to the left, pitch is upward and roll is anticlockwise as seen from behind, applied in that order.
Quat yaw_pitch_roll(float yaw_deg, float pitch_deg = 0, float roll_deg = 0);

// Orientations of the right wrist. HandActor::turn_to mirrors them for the left.
inline Quat palm_down() { return Quat::Identity(); }
inline Quat palm_inward() { return yaw_pitch_roll(0, 0, -90); }
inline Quat palm_up() { return yaw_pitch_roll(0, 0, -180); }
inline Quat palm_forward() { return yaw_pitch_roll(0, 80, 0); }
inline Quat palm_to_face() { return yaw_pitch_roll(0, 60, -180); }
/// The orientation of a hand held out to point at something. Every simulated hand starts in it.
inline Quat at_ease() { return yaw_pitch_roll(0, 20, -45); }

}  // namespace barehand::sim
