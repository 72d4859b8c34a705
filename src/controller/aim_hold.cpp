#include "controller/aim_hold.h"

namespace barehand {
namespace {

constexpr Seconds kLongestLookBack = from_ms(400);
/// Apps click on release too, so the hold outlasts the press while the fingers part.
constexpr Seconds kLinger = from_ms(120);
constexpr Seconds kLetGo = from_ms(150);

float turn_between_rad(const Pose& from, const Pose& to) {
    return angle_between(forward_of(from.orientation), forward_of(to.orientation));
}

}  // namespace

Pose AimHold::step(const AimHoldParams& params, const Scene& scene, Seconds elapsed, const FreePose& free,
                   const AimRequest& request) {
    const Time now = scene.now;
    if (moments_.empty()) {
        moments_.advance() = {now, free.pose, free.carrier};
    }
    rewinding_ = request.pressed && request.rewind > Seconds(0);
    if ((params.enabled && (scene.intent.approaching || request.pressed)) || rewinding_) {
        wanted_at_ = now;
    }
    const bool holding = now - wanted_at_ < kLinger;
    if (holding) {
        notice_jog(params, scene, request);
    }
    holding_ = holding;
    was_pressed_ = request.pressed;
    hold_share_ = holding ? 1 : std::max(0.0F, hold_share_ - elapsed / kLetGo);

    Pose shown = free.pose;
    if (hold_share_ > 0) {
        const Pose held = dragged(params, now, elapsed, free.carrier);
        shown = holding ? held : interpolate(free.pose, held, share());
    }
    moments_.advance() = {now, shown, free.carrier};
    return shown;
}

void AimHold::notice_jog(const AimHoldParams& params, const Scene& scene, const AimRequest& request) {
    const Intent& intent = scene.intent;
    const bool was_jogged = holding_ && jogged_;
    // Other fingers may come and go during a press. Only the closing that made it counts.
    const bool closing = intent.approaching && (!was_pressed_ || was_jogged);
    const bool parting = intent.parting && was_pressed_;
    jogged_ = closing || parting || request.pressed != was_pressed_;
    if (rewinding_ && !was_pressed_) {
        anchor_at(scene.now - as_time(request.rewind));
        dragging_ = false;
        drag_share_ = 0;
    } else if (!holding_ || (params.enabled && jogged_ && !was_jogged && drag_share_ > 0)) {
        anchor_at(std::max(was_pressed_ ? intent.parting_onset : intent.approach_onset,
                           scene.now - as_time(kLongestLookBack)));
    }
    if (jogged_ || rewinding_) {
        jogged_at_ = scene.now;
        settled_ = false;
    }
}

void AimHold::anchor_at(Time time) {
    constexpr Time kSweepSpan = std::chrono::milliseconds(60);
    constexpr float kSweepRadPerS = from_degrees(20);
    constexpr float kSweepMPerS = 0.2F;
    anchor_ = moments_[moments_.age_at(time)];
    // Someone who is following a moving target wants the ray to keep going.
    const Moment& earlier = moments_[moments_.age_at(anchor_.time - kSweepSpan)];
    const float span_s = Seconds(anchor_.time - earlier.time).count();
    dragging_ = turn_between_rad(earlier.carrier, anchor_.carrier) > kSweepRadPerS * span_s ||
                (anchor_.carrier.position - earlier.carrier.position).norm() > kSweepMPerS * span_s;
    drag_share_ = dragging_ ? 1 : 0;
}

Pose AimHold::dragged(const AimHoldParams& params, Time now, Seconds elapsed, const Pose& carrier) {
    // As shares of the movement that ends a click: where fine work starts to show, and where all of it does.
    constexpr float kFineFrom = 0.1F;
    constexpr float kFineTo = 0.3F;
    constexpr float kLeastThreshold = 1e-6F;
    if (!settled_ && was_pressed_ && !jogged_ && !rewinding_ && now - jogged_at_ >= params.click) {
        settled_ = true;
        if (drag_share_ == 0) {
            anchor_.carrier = carrier;  // what it has done so far was the jog
        }
    }
    if (drag_share_ < 1 && !rewinding_) {
        const float moved = std::max(
            turn_between_rad(anchor_.carrier, carrier) / std::max(params.drag_rad, kLeastThreshold),
            (carrier.position - anchor_.carrier.position).norm() / std::max(params.drag_m, kLeastThreshold));
        dragging_ = dragging_ || moved > 1;
        const float fine_share = settled_ ? (moved - kFineFrom) / (kFineTo - kFineFrom) : 0;
        drag_share_ = std::min(1.0F, std::max(fine_share, drag_share_ + (dragging_ ? elapsed / kLetGo : 0)));
    }
    if (drag_share_ == 0) {
        return anchor_.shown;
    }
    Pose carried = carrier * inverse(anchor_.carrier) * anchor_.shown;
    carried.orientation.normalize();
    return drag_share_ == 1 ? carried : interpolate(anchor_.shown, carried, ease(drag_share_));
}

void AimHold::reset() {
    moments_.clear();
    wanted_at_ = kLongAgo;
    holding_ = was_pressed_ = false;
    hold_share_ = 0;
}

}  // namespace barehand
