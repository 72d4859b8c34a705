#include "core/controller/aim_hold.h"

namespace barehand {
namespace {

constexpr Seconds kMaxRewind = from_ms(400);

float ray_angle_rad(const Pose& from, const Pose& to) {
    return angle_between(forward_of(from.orientation), forward_of(to.orientation));
}

Pose blend(const Pose& from, const Pose& to, float weight) {
    return weight == 0 ? from : weight == 1 ? to : interpolate(from, to, weight);
}

}  // namespace

[[gnu::flatten]] Pose AimHold::step(const AimHoldParams& params, const Scene& scene, Seconds elapsed,
                                    const UnheldPose& free, const AimRequest& request) {
    const Time now = scene.now;
    if (history_.empty()) {
        history_.advance() = {now, free.pose, free.pose, free.drag_frame};
    }
    rewinding_ = request.pressed && request.rewind > Seconds(0);
    if ((params.enabled && (scene.intent.approaching || request.pressed)) || rewinding_) {
        requested_at_ = now;
    }
    const bool holding = now - requested_at_ < kReleaseDelay;
    if (holding) {
        detect_jolt(params, scene, request);
    }
    holding_ = holding;
    was_pressed_ = request.pressed;
    hold_weight_ = holding ? 1 : std::max(0.0F, hold_weight_ - elapsed / kBlendTime);

    Snapshot snapshot{now, free.pose, free.pose, free.drag_frame};
    if (hold_weight_ > 0) {
        settle(params, now, free.drag_frame);
        Pose dragged = free.drag_frame * inverse(anchor_.drag_frame) * anchor_.dragged;
        dragged.orientation.normalize();
        detect_drag(params, elapsed, dragged);
        snapshot.output =
            blend(free.pose, blend(anchor_.output, dragged, smoothstep(drag_weight_)), weight());
        // The offset that a press removes is dropped at its end, so that repeated clicks do not accumulate
        // drift.
        snapshot.dragged = request.pressed ? dragged : free.pose;
    }
    history_.advance() = snapshot;
    return snapshot.output;
}

/// At the start of a jolt, anchors the hold at the moment when the fingers began to move.
void AimHold::detect_jolt(const AimHoldParams& params, const Scene& scene, const AimRequest& request) {
    const Intent& intent = scene.intent;
    const bool was_jolting = holding_ && jolting_;
    // Other fingers may close during a press. Only the closing that caused the press counts.
    const bool closing = intent.approaching && (!was_pressed_ || was_jolting);
    const bool parting = intent.parting && was_pressed_;
    jolting_ = closing || parting || request.pressed != was_pressed_;
    if (rewinding_ && !was_pressed_) {
        anchor_at(snapshot_at(scene.now - as_time(request.rewind)), false);
    } else if (!holding_ || (params.enabled && jolting_ && !was_jolting)) {
        const Snapshot& onset = snapshot_at(std::max(
            was_pressed_ ? intent.parting_onset : intent.approach_onset, scene.now - as_time(kMaxRewind)));
        const bool sweeping = was_sweeping(onset);
        if (!holding_ || !sweeping) {
            anchor_at(onset, sweeping);
        }
    }
    if (jolting_ || rewinding_) {
        jolted_at_ = scene.now;
        settled_ = false;
    }
}

/// Whether the ray was already moving fast. A user who is following a moving target does not want it frozen.
bool AimHold::was_sweeping(const Snapshot& snapshot) const {
    constexpr Time kSpan = std::chrono::milliseconds(60);
    constexpr float kSweepRadPerS = from_degrees(20);
    constexpr float kSweepMPerS = 0.2F;
    const Snapshot& earlier = snapshot_at(snapshot.time - kSpan);
    const float span_s = Seconds(snapshot.time - earlier.time).count();
    return ray_angle_rad(earlier.drag_frame, snapshot.drag_frame) > kSweepRadPerS * span_s ||
           (snapshot.drag_frame.position - earlier.drag_frame.position).norm() > kSweepMPerS * span_s;
}

void AimHold::anchor_at(const Snapshot& snapshot, bool sweeping) {
    anchor_ = snapshot;
    anchor_.dragged = sweeping ? snapshot.output : snapshot.dragged;
    dragging_ = sweeping;
    drag_weight_ = sweeping ? 1 : 0;
}

/// Once a press is too long for a click, any small movement so far is attributed to the jolt, and the hold is
/// anchored again at the hand's present pose.
void AimHold::settle(const AimHoldParams& params, Time now, const Pose& drag_frame) {
    if (!settled_ && was_pressed_ && now > jolted_at_ && now - jolted_at_ >= params.click) {
        settled_ = true;
        if (drag_weight_ == 0) {
            anchor_ = {now, anchor_.output, anchor_.output, drag_frame};
        }
    }
}

void AimHold::detect_drag(const AimHoldParams& params, Seconds elapsed, const Pose& dragged) {
    // After settling, a fine drag fades in between these fractions of the drag threshold.
    constexpr float kFineFrom = 0.1F;
    constexpr float kFineTo = 0.3F;
    constexpr float kMinThreshold = 1e-6F;
    if (drag_weight_ == 1 || rewinding_) {
        return;
    }
    const float moved = std::max(
        ray_angle_rad(anchor_.output, dragged) / std::max(params.drag_rad, kMinThreshold),
        (dragged.position - anchor_.output.position).norm() / std::max(params.drag_m, kMinThreshold));
    dragging_ = dragging_ || moved > 1;
    const float fine_weight = settled_ ? (moved - kFineFrom) / (kFineTo - kFineFrom) : 0;
    drag_weight_ =
        std::min(1.0F, std::max(fine_weight, drag_weight_ + (dragging_ ? elapsed / kBlendTime : 0)));
}

void AimHold::reset() {
    history_.clear();
    requested_at_ = kLongAgo;
    holding_ = was_pressed_ = false;
    hold_weight_ = 0;
}

}  // namespace barehand
