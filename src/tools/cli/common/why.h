#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/gesture/reading.h"

// Puts the recognizer's readings into a player's words, for watch and view. It decides nothing.
namespace barehand::cli {

/// Text, with a condition's id wherever its present value belongs.
using Sentence = std::vector<std::variant<std::string, ConditionId>>;

/// What the hand did, what was needed, and which setting to change. `gesture` is a place in the legend.
Sentence why(const HandLegend& legend, const HandReading& reading, std::size_t gesture);

/// With the reading's values filled in.
std::string text_of(const Sentence& sentence, const HandLegend& legend, const HandReading& reading);

/// Such as "12 mm or less", or "off".
std::string need_of(const ConditionLegend& condition);

/// A configuration under which this reading would have been a press, where one setting is enough. The shape
/// was made for `made_for_ms`.
std::optional<std::string> remedy_for(const HandLegend& legend, const HandReading& reading,
                                      std::size_t gesture, double made_for_ms);

/// Whether the gesture works anything but touches.
bool presses_something(const GestureLegend& gesture);

}  // namespace barehand::cli
