#include "core/controller/aim_hold.h"

namespace barehand {
namespace {

constexpr Seconds kLongestLookBack = from_ms(400);

float turn_between_rad(const Pose& from, const Pose& to) {
    return angle_between(forward_of(from.orientation), forward_of(to.orientation));
}

Pose mixed(const Pose& from, const Pose& to, float share) {
    return share == 0 ? from : share == 1 ? to : interpolate(from, to, share);
}

}  // namespace

[[gnu::flatten]] Pose AimHold::step(const AimHoldParams& params, const Scene& scene, Seconds elapsed,
                                    const FreePose& free, const AimRequest& request) {
    const Time now = scene.now;
    if (moments_.empty()) {
        moments_.advance() = {now, free.pose, free.pose, free.carrier};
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

    Moment moment{now, free.pose, free.pose, free.carrier};
    if (hold_share_ > 0) {
        settle(params, now, free.carrier);
        Pose followed = free.carrier * inverse(anchor_.carrier) * anchor_.followed;
        followed.orientation.normalize();
        notice_drag(params, elapsed, followed);
        moment.shown = mixed(free.pose, mixed(anchor_.shown, followed, ease(drag_share_)), share());
        // What a press leaves out ends with it, so that a run of clicks does not lead the pose astray.
        moment.followed = request.pressed ? followed : free.pose;
    }
    moments_.advance() = moment;
    return moment.shown;
}

void AimHold::notice_jog(const AimHoldParams& params, const Scene& scene, const AimRequest& request) {
    const Intent& intent = scene.intent;
    const bool was_jogged = holding_ && jogged_;
    // Other fingers may come and go during a press. Only the closing that made it counts.
    const bool closing = intent.approaching && (!was_pressed_ || was_jogged);
    const bool parting = intent.parting && was_pressed_;
    jogged_ = closing || parting || request.pressed != was_pressed_;
    if (rewinding_ && !was_pressed_) {
        anchor_at(moment_at(scene.now - as_time(request.rewind)), false);
    } else if (!holding_ || (params.enabled && jogged_ && !was_jogged)) {
        const Moment& onset = moment_at(std::max(was_pressed_ ? intent.parting_onset : intent.approach_onset,
                                                 scene.now - as_time(kLongestLookBack)));
        const bool sweeping = was_sweeping(onset);
        if (!holding_ || !sweeping) {
            anchor_at(onset, sweeping);
        }
    }
    if (jogged_ || rewinding_) {
        jogged_at_ = scene.now;
        settled_ = false;
    }
}

/// Someone who is following a moving target wants the ray to keep going.
bool AimHold::was_sweeping(const Moment& moment) const {
    constexpr Time kSpan = std::chrono::milliseconds(60);
    constexpr float kSweepRadPerS = from_degrees(20);
    constexpr float kSweepMPerS = 0.2F;
    const Moment& earlier = moment_at(moment.time - kSpan);
    const float span_s = Seconds(moment.time - earlier.time).count();
    return turn_between_rad(earlier.carrier, moment.carrier) > kSweepRadPerS * span_s ||
           (moment.carrier.position - earlier.carrier.position).norm() > kSweepMPerS * span_s;
}

void AimHold::anchor_at(const Moment& moment, bool sweeping) {
    anchor_ = moment;
    anchor_.followed = sweeping ? moment.shown : moment.followed;
    dragging_ = sweeping;
    drag_share_ = sweeping ? 1 : 0;
}

/// Once a press is too long for a click, whatever small movement the hand has made was the jog.
void AimHold::settle(const AimHoldParams& params, Time now, const Pose& carrier) {
    if (!settled_ && was_pressed_ && now > jogged_at_ && now - jogged_at_ >= params.click) {
        settled_ = true;
        if (drag_share_ == 0) {
            anchor_ = {now, anchor_.shown, anchor_.shown, carrier};
        }
    }
}

void AimHold::notice_drag(const AimHoldParams& params, Seconds elapsed, const Pose& followed) {
    // As shares of the movement that ends a click: where fine work starts to show, and where all of it does.
    constexpr float kFineFrom = 0.1F;
    constexpr float kFineTo = 0.3F;
    constexpr float kLeastThreshold = 1e-6F;
    if (drag_share_ == 1 || rewinding_) {
        return;
    }
    const float moved = std::max(
        turn_between_rad(anchor_.shown, followed) / std::max(params.drag_rad, kLeastThreshold),
        (followed.position - anchor_.shown.position).norm() / std::max(params.drag_m, kLeastThreshold));
    dragging_ = dragging_ || moved > 1;
    const float fine_share = settled_ ? (moved - kFineFrom) / (kFineTo - kFineFrom) : 0;
    drag_share_ = std::min(1.0F, std::max(fine_share, drag_share_ + (dragging_ ? elapsed / kLetGo : 0)));
}

void AimHold::reset() {
    moments_.clear();
    wanted_at_ = kLongAgo;
    holding_ = was_pressed_ = false;
    hold_share_ = 0;
}

}  // namespace barehand
