#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/gesture/reading.h"

// Explains the recognizer's readings in a player's words, for `watch` and `view`. It only reports decisions,
// and makes none.
namespace barehand::cli {

/// Pieces of text, with a condition's id as a placeholder wherever its current value belongs.
using Sentence = std::vector<std::variant<std::string, ConditionId>>;

/// Explains a gesture's state: what the hand did, what was needed, and which setting to change. `gesture` is
/// an index into the legend's gestures.
Sentence why(const HandLegend& legend, const HandReading& reading, std::size_t gesture);

/// The sentence as text, with the reading's values filled in.
std::string text_of(const Sentence& sentence, const HandLegend& legend, const HandReading& reading);

/// What a condition requires, such as "12 mm or less" or "off".
std::string need_of(const ConditionLegend& condition);

/// A configuration, as JSON, under which this reading would have been a press. None unless changing one
/// setting is enough. The shape was held for `made_for_ms`.
std::optional<std::string> remedy_for(const HandLegend& legend, const HandReading& reading,
                                      std::size_t gesture, double made_for_ms);

/// Whether the gesture drives anything other than a touch input.
bool presses_something(const GestureLegend& gesture);

}  // namespace barehand::cli
