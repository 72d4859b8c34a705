#pragma once

#include <cmath>

#include "controller/controls.h"
#include "source/device.h"

namespace barehand {

/// The value of each control that is pressed or pushed, as opposed to touched.
using PressLevels = std::array<float, kTriggerTouch>;

/// The system button is left out, as runtimes keep it for themselves.
inline InputLevels grouped(const PressLevels& controls) {
    return {controls[kTrigger], controls[kSqueeze],
            std::max({controls[kPrimary], controls[kSecondary], controls[kMenu]}),
            std::max({std::abs(controls[kStickX]), std::abs(controls[kStickY]), controls[kStickClick]})};
}

}  // namespace barehand
