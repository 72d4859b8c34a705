#pragma once

#include <array>
#include <string_view>

#include "core/gesture/gesture_params.h"
#include "core/intent/intent_params.h"

namespace barehand::settings {

/// The names of the gestures that the intent stage detects, indexed by IntentId.
inline constexpr std::array<std::string_view, kIntentCount> kIntentGestures{
    "pinch", "middle_pinch", "ring_pinch", "little_pinch", "fist", "gun_trigger"};

/// If the gesture has one of those names and the kind of condition that the intent stage measures, copies its
/// thresholds into `params` and marks it as detected by that stage. Otherwise it stays an ordinary gesture.
void attach_to_intent_stage(Gesture& gesture, IntentParams& params);

}  // namespace barehand::settings
