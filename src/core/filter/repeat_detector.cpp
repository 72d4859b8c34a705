#include "core/filter/repeat_detector.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace barehand {
namespace {

constexpr Seconds kMaxTrackerPeriod = from_ms(70);

float index_reach_m(const Joints& joints) {
    return (joints[kIndexTip].pose.position - joints[kWrist].pose.position).norm();
}

}  // namespace

[[gnu::flatten]] SampleKind RepeatDetector::classify(Time now, const Joints& joints, const Bones& bones) {
    if (!changed_at_ || bones.values != last_.values) {
        record_new_sample(now, joints);
        last_ = bones;
        return SampleKind::kNew;
    }
    const Seconds age = now - *changed_at_;
    constexpr float kDueFractionOfPeriod = 0.9F;
    if (age < (is_noisy() || is_camera() ? kMaxTrackerPeriod : period_ * kDueFractionOfPeriod)) {
        return SampleKind::kBetweenUpdates;
    }
    if (is_camera()) {
        return SampleKind::kFrozen;
    }
    if (age >= kMaxTrackerPeriod) {
        jerk_reversal_fraction_ = 0;
    }
    return SampleKind::kResting;
}

bool RepeatDetector::is_noisy() const { return jerk_reversal_fraction_ > 0.5F; }

/// On recordings of five trackers, the jerk reverses at more than 0.4 of the samples. A driver's hand that is
/// dragged with a mouse is as noisy, but its fingers do not move.
bool RepeatDetector::is_camera() const {
    return jerk_reversal_fraction_ > 0.3F && finger_motion_fraction_ > 0.5F;
}

void RepeatDetector::record_new_sample(Time now, const Joints& joints) {
    const Pose& wrist = joints[kWrist].pose;
    const Seconds interval = now - changed_at_.value_or(now - std::chrono::seconds(1));
    changed_at_ = now;
    const float last_reach_m = std::exchange(index_reach_m_, index_reach_m(joints));
    if (interval > kMaxTrackerPeriod) {
        velocity_ = acceleration_ = jerk_ = Vec3::Zero();
        return;
    }
    constexpr float kPeriodDecay = 0.98F;
    period_ = std::max(interval, period_ * kPeriodDecay);

    // The jerk of smooth motion keeps its direction between samples, while noise reverses it nearly every
    // time.
    const float dt = std::max(interval.count(), 1e-4F);
    const Vec3 velocity = (wrist.position - last_.position(kWristSlot)) / dt;
    const Vec3 acceleration = (velocity - velocity_) * (2 / (dt + previous_dt_));
    const Vec3 jerk = acceleration - acceleration_;
    constexpr float kNoiseFloorM = from_mm(0.02F);
    const bool jerk_reversed = jerk.dot(jerk_) < 0 && jerk.norm() * dt * dt > kNoiseFloorM;
    constexpr float kAveragingGain = 0.08F;
    jerk_reversal_fraction_ += kAveragingGain * ((jerk_reversed ? 1.0F : 0.0F) - jerk_reversal_fraction_);
    const bool index_moved = std::abs(index_reach_m_ - last_reach_m) > kNoiseFloorM / 4;
    finger_motion_fraction_ += kAveragingGain * ((index_moved ? 1.0F : 0.0F) - finger_motion_fraction_);
    previous_dt_ = dt;
    velocity_ = velocity;
    acceleration_ = acceleration;
    jerk_ = jerk;
}

}  // namespace barehand
