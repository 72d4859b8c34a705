#pragma once

#include <algorithm>
#include <cmath>

#include "core/controller/controls.h"
#include "core/source/device.h"

namespace barehand {

/// The value of each control that is pressed or pushed, as opposed to touched.
using PressLevels = std::array<float, kTriggerTouch>;

/// Reduces the controls to the groups that source arbitration compares. The menu and system buttons are left
/// out, because headsets also press them from their own gestures.
inline InputLevels input_levels_of(const PressLevels& controls) {
    return {controls[kTrigger], controls[kSqueeze], std::max(controls[kPrimary], controls[kSecondary]),
            std::max({std::abs(controls[kStickX]), std::abs(controls[kStickY]), controls[kStickClick]})};
}

}  // namespace barehand
