#pragma once

#include "trace/trace_frame.h"

// The inputs that runtimes make from a bare hand's fingers.
namespace barehand::replay {

/// 1 where the thumb touches the finger, and 0 from 5 cm.
float pinch_strength(const Joints& joints, Finger finger);

/// The pinch and the grasp, under the names of each profile that has them.
trace::Inputs pinch_and_grasp(const Joints& joints);
/// ALVR's gestures: each pinch is a button, and the thumb works a stick on the closed hand.
void add_gesture_buttons(const Joints& joints, Side side, trace::Inputs& inputs);
/// Virtual Desktop's: the pinch joins the trigger, and the other hand's tap on this palm presses Y or B.
void add_pinch_and_palm_tap(const trace::Frame& frame, Side side, trace::Inputs& inputs);

}  // namespace barehand::replay
