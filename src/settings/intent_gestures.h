#pragma once

#include <array>
#include <string_view>

#include "core/gesture/gesture_params.h"
#include "core/intent/intent_params.h"

namespace barehand::settings {

/// The gestures that tune the intent stage and that it decides, by IntentId.
inline constexpr std::array<std::string_view, kIntentCount> kIntentGestures{
    "pinch", "middle_pinch", "ring_pinch", "little_pinch", "fist", "gun_trigger"};

/// Hands a gesture over to the intent stage, if it has one of those names and the condition that the stage
/// measures. With any other condition it stays an ordinary gesture.
void tune_intent(Gesture& gesture, IntentParams& params);

}  // namespace barehand::settings
