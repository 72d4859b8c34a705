#pragma once

#include "core/hand/units.h"

namespace barehand {

/// The defaults are those of XR_EXT_dpad_binding.
struct DpadSettings {
    float force_on = 0.5F;
    float force_off = 0.4F;
    float centre_radius = 0.5F;
    float wedge_rad = kPi / 2;
    bool sticky = false;
};

enum DpadButton : unsigned { kDpadUp = 1, kDpadDown = 2, kDpadLeft = 4, kDpadRight = 8, kDpadCentre = 16 };

/// The buttons that a stick or pad at (x, y) presses, given those that it pressed before. `force` is how hard
/// a pad is pushed; a stick needs no push and passes 1.
unsigned dpad_buttons(const DpadSettings& settings, float x, float y, float force, bool is_pad,
                      unsigned before);

}  // namespace barehand
