#pragma once

#include "settings/document.h"

// Maps are written for a right-handed player.
namespace barehand::settings {

/// Whether the last document that names the dominant hand names the left.
bool is_left_handed(const Chain& documents);
/// For a left-handed player, swaps "left" and "right" in each document, except for what describes the hands
/// themselves.
Chain as_played(Chain documents);
/// For merged settings whose sections were swapped. An input that a pair of controllers has on one side only,
/// such as Touch's menu button, cannot change sides: its bindings go back, and are worked by the other hand.
void return_one_sided_bindings(PerHand<Json>& merged);

}  // namespace barehand::settings
