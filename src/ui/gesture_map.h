#pragma once

#include "ui/step.h"
#include "ui/widget_page.h"

// The current gestures in a player's words, for the menu and the card.
namespace barehand::ui {

struct GestureRow {
    std::string name;
    std::string how;     // its label, or else its name
    std::string effect;  // such as "trigger"
    /// Its place in each hand's HandReading, if it does anything on that hand.
    PerHand<std::optional<std::size_t>> reading;
};

/// The gestures that do something, starting with the one that pauses.
std::vector<GestureRow> gesture_rows(const PipelineParams& params);
/// How to make the gesture that pauses.
std::string pause_gesture_of(const PipelineParams& params);

/// Adds a meter for each hand, side by side in `box`. It fills as the hand nears the shape, and lights when
/// the gesture is on.
void add_meters(Page& page, const Rect& box, const GestureRow& row, const Diagnostics& diagnostics);

/// Lays out the card that introduces the gestures, in the menu's panel.
std::vector<Widget> card_of(const std::vector<GestureRow>& rows);

}  // namespace barehand::ui
