#pragma once

#include "settings/document.h"

// Mirroring for left-handed players. Every gesture map is written for a right-handed player.
namespace barehand::settings {

/// Whether the last document that sets "dominant_hand" sets it to "left".
bool is_left_handed(const Chain& documents);
/// For a left-handed player, swaps "left" and "right" in each document, except for the settings that describe
/// the physical hands. Otherwise returns the documents unchanged.
Chain mirror_if_left_handed(Chain documents);
/// Corrects merged settings after mirroring. An input that only one controller of a pair has, such as Touch's
/// menu button, cannot change sides, so its bindings move back and take their gestures from the other hand.
void return_one_sided_bindings(PerHand<Json>& merged);

}  // namespace barehand::settings
