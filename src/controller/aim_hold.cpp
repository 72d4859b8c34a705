#include "controller/aim_hold.h"

namespace barehand {
namespace {

constexpr Seconds kLongestLookBack = from_ms(400);
/// Apps click on release too, so the hold outlasts the press while the fingers part.
constexpr Seconds kLinger = from_ms(120);
constexpr Seconds kLetGo = from_ms(150);

}  // namespace

Pose AimHold::step(const AimHoldParams& params, const Scene& scene, Seconds elapsed, const Pose& ray,
                   const Pose& carrier, const AimRequest& request) {
    const Time now = scene.now;
    const bool closing = scene.intent.approaching;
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
        anchor_at(std::max(scene.intent.approach_onset, now - as_time(kLongestLookBack)));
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
