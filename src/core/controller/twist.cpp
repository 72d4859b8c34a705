#include "core/controller/twist.h"

#include <cmath>

#include "core/controller/aim_hold.h"

namespace barehand {

Quat rolled_with(const Quat& hand, const Quat& ray) {
    return (shortest_arc(forward_of(hand), forward_of(ray)) * hand).normalized();
}

Quat Twist::step(Time now, const Quat& ray, const Quat& hand, bool pressed, bool parting) {
    float shown_rad =
        roll_rad_ * (1 - smoothstep((now - pressed_at_ - AimHold::kReleaseDelay) / AimHold::kBlendTime));
    if (pressed) {
        // The twist of a swing-twist decomposition about the ray.
        const Quat relative = ray.conjugate() * hand;
        const float hand_rad = 2 * std::atan2(relative.z(), relative.w());
        const float step_rad = was_pressed_ && !parting ? hand_rad - hand_rad_ : 0;
        shown_rad = roll_rad_ = std::remainder(shown_rad + step_rad, 2 * kPi);
        hand_rad_ = hand_rad;
        pressed_at_ = now;
    }
    was_pressed_ = pressed;
    return shown_rad == 0 ? ray : ray * Quat(Eigen::AngleAxisf(shown_rad, Vec3::UnitZ()));
}

}  // namespace barehand
