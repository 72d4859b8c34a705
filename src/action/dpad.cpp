#include "action/dpad.h"

#include <cmath>

namespace barehand {

unsigned dpad_buttons(const DpadSettings& settings, float x, float y, float force, bool is_pad,
                      unsigned before) {
    const float radius = std::sqrt(x * x + y * y);
    const bool centred = radius < settings.centre_radius;
    if (force < (before != 0 ? settings.force_off : settings.force_on) || (centred && !is_pad)) {
        return 0;
    }
    if (settings.sticky && before != 0) {
        return before;
    }
    if (centred) {
        return kDpadCentre;
    }
    const float min_projection = radius * std::cos(settings.wedge_rad / 2);
    const auto within = [&](float along_axis, DpadButton button) {
        return along_axis >= min_projection ? button : 0U;
    };
    return within(y, kDpadUp) | within(-y, kDpadDown) | within(-x, kDpadLeft) | within(x, kDpadRight);
}

}  // namespace barehand
