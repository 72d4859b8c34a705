#pragma once

#include "core/hand/units.h"

namespace barehand {

/// The parameters of XR_EXT_dpad_binding, with that extension's defaults.
struct DpadSettings {
    float force_on = 0.5F;
    float force_off = 0.4F;
    float centre_radius = 0.5F;
    float wedge_rad = kPi / 2;
    bool sticky = false;
};

enum DpadButton : unsigned { kDpadUp = 1, kDpadDown = 2, kDpadLeft = 4, kDpadRight = 8, kDpadCentre = 16 };

/// Returns the DpadButton bits that a stick or trackpad at (x, y) presses, given the bits from `before`.
/// `force` is how hard a trackpad is pushed; pass 1 for a stick.
unsigned dpad_buttons(const DpadSettings& settings, float x, float y, float force, bool is_pad,
                      unsigned before);

}  // namespace barehand
