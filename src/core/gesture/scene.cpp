#include "core/gesture/scene.h"

namespace barehand {

void HandFeatures::step(Time now, Seconds elapsed, const MovingHand& hand, const Presence& presence) {
    constexpr Seconds kRateTimeConstant = from_ms(25);
    constexpr float kSwingMPerS = 1.2F;
    if (hand.active) {
        const Curls curls = curls_of(hand.joints);
        for (const Finger finger : kFingers) {
            const float change_rad = curls[finger].full_rad() - curls_[finger].full_rad();
            float& rate = curl_rates_rad_per_s_[finger];
            rate = was_active_ ? (rate * kRateTimeConstant.count() + change_rad) /
                                     (kRateTimeConstant + elapsed).count()
                               : 0;
        }
        curls_ = curls;
    }
    if (hand.tracked && !presence.blending && hand.velocities[kPalm].linear.norm() > kSwingMPerS) {
        last_swing_at_ = now;
    }
    if (hand.active && !hand.tracked && was_swinging_) {
        last_swing_at_ = now;  // a swing is assumed to continue while tracking is lost
    }
    was_swinging_ = hand.active && last_swing_at_ == now;
    was_active_ = hand.active;
}

std::optional<Pose> frame_of(Anchor anchor, const Scene& scene) {
    return anchor == Anchor::kHead ? scene.head : anchor == Anchor::kBody ? scene.torso : scene.room;
}

Vec3 mirrored_in(Anchor anchor, Side side, const Vec3& point) {
    return {anchor == Anchor::kRoom ? point.x() : mirror_sign(side) * point.x(), point.y(), point.z()};
}

}  // namespace barehand
