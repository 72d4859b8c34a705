#pragma once

#include <string_view>

#include "core/hand/side.h"

namespace barehand::settings {

/// Whether a file that cannot be loaded was meant to switch the layer off ("enabled": false), for each hand.
struct OffSwitches {
    PerHand<bool> is_off{};
    /// The text cannot tell: the switch may be in a file that this one extends, or the braces are too damaged
    /// to show which object an "enabled" key belongs to.
    bool is_uncertain = false;
};

/// Looks only at words and braces, so that it tolerates bad commas, quotes and encodings.
OffSwitches off_switches_in(std::string_view text);

}  // namespace barehand::settings
