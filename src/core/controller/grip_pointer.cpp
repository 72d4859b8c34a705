#include "core/controller/grip_pointer.h"

#include <algorithm>

namespace barehand {

Vec3 pointer_direction(std::span<const PointerAxis> axes, std::string_view profile, Side side) {
    const auto axis = std::find_if(axes.begin(), axes.end(), [&](const PointerAxis& each) {
        return each.profiles.empty() || std::count(each.profiles.begin(), each.profiles.end(), profile) > 0;
    });
    Vec3 direction = axis != axes.end() ? axis->direction : PointerAxis().direction;
    direction.x() *= mirror_sign(side);
    return direction;
}

void GripPointer::step(Time now, Seconds elapsed, const Input& input, Motion& grip) {
    constexpr Seconds kTurn = from_ms(250);
    // Apps read a throw in the frames after the release, and would take the turn back for part of it.
    constexpr Seconds kStayAfterRelease = from_ms(100);
    // Many people close the other fingers as they pinch, which grips. Their click must still land.
    if (input.gripping && (palm_share_ > 0 || !input.ray_is_held)) {
        gripped_at_ = now;
    }
    const bool was_on_palm = palm_share_ == 1;
    const bool wants_palm = now - gripped_at_ < kStayAfterRelease;
    palm_share_ = std::clamp(palm_share_ + (wants_palm ? elapsed : -elapsed) / kTurn, 0.0F, 1.0F);

    if (!was_on_palm || palm_share_ < 1) {
        // The shortest turn keeps the wrist's roll.
        Quat& orientation = grip.pose.orientation;
        const Quat onto_ray = shortest_turn(orientation * input.pointer, input.ray);
        orientation = (onto_ray.slerp(ease(palm_share_), Quat::Identity()) * orientation).normalized();
        grip.velocity.angular = velocity_between(shown_.value_or(grip.pose), grip.pose, elapsed).angular;
    }
    shown_ = grip.pose;
}

}  // namespace barehand
