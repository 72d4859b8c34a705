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
    constexpr Seconds kBlendTime = from_ms(250);
    // Apps read a throw's velocity just after the release, and would include the rotation back to the ray.
    constexpr Seconds kStayAfterRelease = from_ms(100);
    // Many people close the other fingers as they pinch, which counts as a grip. That must not turn the
    // pointer away from their click.
    if (input.gripping && (palm_weight_ > 0 || !input.ray_is_held)) {
        gripped_at_ = now;
    }
    const bool was_on_palm = palm_weight_ == 1;
    const bool wants_palm = now - gripped_at_ < kStayAfterRelease;
    palm_weight_ = std::clamp(palm_weight_ + (wants_palm ? elapsed : -elapsed) / kBlendTime, 0.0F, 1.0F);

    if (!was_on_palm || palm_weight_ < 1) {
        // The shortest rotation preserves the wrist's roll.
        Quat& orientation = grip.pose.orientation;
        const Quat onto_ray = shortest_arc(orientation * input.pointer, input.ray);
        orientation = (onto_ray.slerp(smoothstep(palm_weight_), Quat::Identity()) * orientation).normalized();
        grip.velocity.angular =
            velocity_between(previous_pose_.value_or(grip.pose), grip.pose, elapsed).angular;
    }
    previous_pose_ = grip.pose;
}

}  // namespace barehand
