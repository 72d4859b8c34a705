#include "controller/aim_hold.h"

namespace barehand {
namespace {

constexpr Seconds kLongestLookBack = from_ms(400);
/// Apps click on release too, so the hold outlasts the press while the fingers part.
constexpr Seconds kLinger = from_ms(120);
constexpr Seconds kLetGo = from_ms(150);

/// How fast the thumb and the quickest fingertip approach each other, or the index curls as on a trigger.
float closing_speed_m_per_s(const Scene& scene) {
    constexpr float kIndexTravelMPerRad = 0.03F;
    const MovingHand& hand = scene.hand;
    float fastest = scene.features.curl_rate_rad_per_s(kIndex) * kIndexTravelMPerRad;
    for (const Finger finger : {kIndex, kMiddle, kRing, kLittle}) {
        const Vec3 apart = hand.joints[tip_of(finger)].pose.position - hand.joints[kThumbTip].pose.position;
        const Vec3 approach = hand.velocities[kThumbTip].linear - hand.velocities[tip_of(finger)].linear;
        fastest = std::max(fastest, approach.dot(apart.normalized()));
    }
    return fastest;
}

}  // namespace

Pose AimHold::step(const AimHoldParams& params, const Scene& scene, Seconds elapsed, const Pose& ray,
                   const Pose& carrier, const AimRequest& request) {
    const Time now = scene.now;
    const bool closing = watch_fingers(scene, elapsed);
    const bool rewinding = request.pressed && request.rewind > Seconds(0);
    const bool fresh_press = request.pressed && !was_pressed_;
    was_pressed_ = request.pressed;
    if ((params.enabled && (closing || request.pressed)) || rewinding) {
        wanted_at_ = now;
    }
    const bool holding = now - wanted_at_ < kLinger && !moments_.empty();
    if (rewinding && fresh_press && holding) {
        anchor_at(now - as_time(request.rewind));
        drag_share_ = 0;
    } else if (holding && !holding_) {
        anchor_at(std::max(fingers_calm_at_, now - as_time(kLongestLookBack)));
    }
    holding_ = holding;
    hold_share_ = holding ? 1 : std::max(0.0F, hold_share_ - elapsed / kLetGo);

    Pose shown = ray;
    if (hold_share_ > 0) {
        const Pose carried = carrier * inverse(anchor_.carrier) * anchor_.shown;
        const bool moved = angle_between(forward_of(carried.orientation),
                                         forward_of(anchor_.shown.orientation)) > params.drag_rad ||
                           (carrier.position - anchor_.carrier.position).norm() > params.drag_m;
        if (drag_share_ > 0 || (moved && !rewinding)) {
            drag_share_ = std::min(1.0F, drag_share_ + elapsed / kLetGo);
        }
        shown = interpolate(ray, interpolate(anchor_.shown, carried, ease(drag_share_)), ease(hold_share_));
    }
    moments_.advance() = {now, shown, carrier};
    return shown;
}

bool AimHold::watch_fingers(const Scene& scene, Seconds elapsed) {
    constexpr float kCalmMPerS = 0.02F;
    constexpr float kClosingMPerS = 0.06F;
    constexpr float kClearTravelM = from_mm(5);
    // The hand starts to dip slightly before the fingers are measurably on the move.
    constexpr Time kLead = std::chrono::milliseconds(20);
    const float speed = scene.hand.tracked ? closing_speed_m_per_s(scene) : 0;
    if (speed < kCalmMPerS) {
        fingers_calm_at_ = scene.now - kLead;
        closed_by_m_ = 0;
        return false;
    }
    closed_by_m_ += speed * elapsed.count();
    return speed > kClosingMPerS && closed_by_m_ > kClearTravelM;
}

void AimHold::anchor_at(Time time) {
    constexpr Time kSweepSpan = std::chrono::milliseconds(60);
    constexpr float kSweepRadPerS = from_degrees(20);
    anchor_ = moments_[moments_.age_at(time)];
    hold_share_ = 1;
    // Someone who is following a moving target wants the ray to keep going.
    const Moment& earlier = moments_[moments_.age_at(anchor_.time - kSweepSpan)];
    const float swept_rad =
        angle_between(forward_of(earlier.carrier.orientation), forward_of(anchor_.carrier.orientation));
    drag_share_ = swept_rad > kSweepRadPerS * Seconds(anchor_.time - earlier.time).count() ? 1 : 0;
}

void AimHold::reset() {
    moments_.clear();
    wanted_at_ = kLongAgo;
    holding_ = was_pressed_ = false;
    hold_share_ = 0;
}

}  // namespace barehand
