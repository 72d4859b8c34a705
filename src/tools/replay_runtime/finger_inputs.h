#pragma once

#include "trace/trace_frame.h"

// The controller inputs that real runtimes derive from a bare hand's fingers.
namespace barehand::replay {

/// Falls linearly from 1, where the thumb touches the finger, to 0 at a gap of 5 cm.
float pinch_strength(const Joints& joints, Finger finger);

/// The pinch and the grasp, under the input names of each profile that has them.
trace::Inputs pinch_and_grasp(const Joints& joints);
/// Adds ALVR's gestures: each pinch is a button, and the thumb moves a stick on the closed hand.
void add_gesture_buttons(const Joints& joints, Side side, trace::Inputs& inputs);
/// Adds Virtual Desktop's gestures: a pinch also pulls the trigger, and the other hand's tap on this palm
/// presses Y or B.
void add_pinch_and_palm_tap(const trace::Frame& frame, Side side, trace::Inputs& inputs);

}  // namespace barehand::replay
