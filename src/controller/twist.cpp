#include "controller/twist.h"

#include <cmath>

namespace barehand {

Quat rolled_with(const Quat& hand, const Quat& ray) {
    return (shortest_turn(forward_of(hand), forward_of(ray)) * hand).normalized();
}

Quat Twist::step(const Quat& ray, const Quat& hand, bool pressed, bool parting, float share) {
    if (pressed) {
        // The twist of a swing-twist decomposition about the ray.
        const Quat relative = ray.conjugate() * hand;
        const float hand_rad = 2 * std::atan2(relative.z(), relative.w());
        const float step_rad = was_pressed_ && !parting ? std::remainder(hand_rad - hand_rad_, 2 * kPi) : 0;
        roll_rad_ = std::remainder(shown_rad_ + step_rad, 2 * kPi);
        hand_rad_ = hand_rad;
    } else if (share == 0) {
        roll_rad_ = 0;
    }
    was_pressed_ = pressed;
    // It only ever fades, though the next closing of the fingers raises the share again.
    const float wanted_rad = pressed ? roll_rad_ : share * roll_rad_;
    shown_rad_ = pressed || std::abs(wanted_rad) < std::abs(shown_rad_) ? wanted_rad : shown_rad_;
    return shown_rad_ == 0 ? ray : ray * Quat(Eigen::AngleAxisf(shown_rad_, Vec3::UnitZ()));
}

}  // namespace barehand
