#pragma once

#include <string_view>

#include "core/hand/side.h"

namespace barehand::settings {

/// What the text of a file that cannot be used says about switching the layer off.
struct OffSwitches {
    PerHand<bool> is_off{};
    /// It may switch the layer off where that cannot be seen: in a file that it extends, or among braces that
    /// do not pair.
    bool is_in_doubt = false;
};

/// Goes by words and braces alone, so it reads past bad commas, quotes and encodings.
OffSwitches off_switches_in(std::string_view text);

}  // namespace barehand::settings
