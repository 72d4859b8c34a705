#include "core/filter/cadence.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace barehand {
namespace {

constexpr Seconds kSlowestTracker = from_ms(70);

float index_reach_m(const Joints& joints) {
    return (joints[kIndexTip].pose.position - joints[kWrist].pose.position).norm();
}

}  // namespace

[[gnu::flatten]] Novelty Cadence::observe(Time now, const Joints& joints, const Bones& bones) {
    if (!changed_at_ || bones.values != last_.values) {
        note_fresh(now, joints);
        last_ = bones;
        return Novelty::kFresh;
    }
    const Seconds age = now - *changed_at_;
    constexpr float kNearlyDue = 0.9F;
    if (age < (is_noisy() || is_camera() ? kSlowestTracker : period_ * kNearlyDue)) {
        return Novelty::kAwaiting;
    }
    if (is_camera()) {
        return Novelty::kFrozen;
    }
    if (age >= kSlowestTracker) {
        roughness_ = 0;
    }
    return Novelty::kResting;
}

bool Cadence::is_noisy() const { return roughness_ > 0.5F; }

/// On recordings of five trackers, the roughness stays above 0.4. A driver's hand that is dragged with a
/// mouse is rough too, but its fingers are rigid.
bool Cadence::is_camera() const { return roughness_ > 0.3F && finger_motion_ > 0.5F; }

void Cadence::note_fresh(Time now, const Joints& joints) {
    const Pose& wrist = joints[kWrist].pose;
    const Seconds wait = now - changed_at_.value_or(now - std::chrono::seconds(1));
    changed_at_ = now;
    const float last_reach_m = std::exchange(index_reach_m_, index_reach_m(joints));
    if (wait > kSlowestTracker) {
        velocity_ = acceleration_ = jerk_ = Vec3::Zero();
        return;
    }
    constexpr float kPeriodMemory = 0.98F;
    period_ = std::max(wait, period_ * kPeriodMemory);

    // Smooth motion keeps its jerk from one sample to the next; noise reverses it nearly every time.
    const float dt = std::max(wait.count(), 1e-4F);
    const Vec3 velocity = (wrist.position - last_.position(kWristSlot)) / dt;
    const Vec3 acceleration = (velocity - velocity_) * (2 / (dt + previous_dt_));
    const Vec3 jerk = acceleration - acceleration_;
    constexpr float kLeastNoiseM = from_mm(0.02F);
    const bool rough = jerk.dot(jerk_) < 0 && jerk.norm() * dt * dt > kLeastNoiseM;
    constexpr float kRoughnessGain = 0.08F;
    roughness_ += kRoughnessGain * ((rough ? 1.0F : 0.0F) - roughness_);
    const bool index_moved = std::abs(index_reach_m_ - last_reach_m) > kLeastNoiseM / 4;
    finger_motion_ += kRoughnessGain * ((index_moved ? 1.0F : 0.0F) - finger_motion_);
    previous_dt_ = dt;
    velocity_ = velocity;
    acceleration_ = acceleration;
    jerk_ = jerk;
}

}  // namespace barehand
