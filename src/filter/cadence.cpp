#include "filter/cadence.h"

#include <algorithm>

namespace barehand {
namespace {

constexpr Seconds kSlowestTracker = from_ms(70);
constexpr Seconds kLongestStall = from_ms(250);

bool same_poses(const Joints& first, const Joints& second) {
    return std::equal(first.begin(), first.end(), second.begin(), [](const Joint& a, const Joint& b) {
        return a.pose.position == b.pose.position &&
               a.pose.orientation.coeffs() == b.pose.orientation.coeffs();
    });
}

}  // namespace

Novelty Cadence::observe(Time now, const Joints& joints) {
    if (!changed_at_ || !same_poses(joints, last_)) {
        note_fresh(now, joints[kWrist].pose);
        last_ = joints;
        return Novelty::kFresh;
    }
    const Seconds age = now - *changed_at_;
    constexpr float kNearlyDue = 0.9F;
    if (age < (is_noisy() ? kSlowestTracker : period_ * kNearlyDue)) {
        return Novelty::kAwaiting;
    }
    constexpr float kMovingMps = 0.25F;
    if (age < kLongestStall && is_noisy() && mean_velocity_.norm() > kMovingMps) {
        return Novelty::kFrozen;
    }
    if (age >= kSlowestTracker) {
        roughness_ = 0;
    }
    return Novelty::kResting;
}

bool Cadence::is_noisy() const { return roughness_ > 0.5F; }

void Cadence::note_fresh(Time now, const Pose& wrist) {
    const Seconds wait = now - changed_at_.value_or(now - std::chrono::seconds(1));
    changed_at_ = now;
    if (wait > kSlowestTracker) {
        mean_velocity_ = velocity_ = acceleration_ = jerk_ = Vec3::Zero();
        return;
    }
    constexpr float kPeriodMemory = 0.98F;
    period_ = std::max(wait, period_ * kPeriodMemory);
    constexpr float kPeriodGain = 0.1F;
    mean_period_ += (mean_period_ > Seconds(0) ? kPeriodGain : 1) * (wait - mean_period_);

    // Smooth motion keeps its jerk from one sample to the next; noise reverses it nearly every time.
    const float dt = std::max(wait.count(), 1e-4F);
    const Vec3 velocity = (wrist.position - last_[kWrist].pose.position) / dt;
    const Vec3 acceleration = (velocity - velocity_) * (2 / (dt + previous_dt_));
    const Vec3 jerk = acceleration - acceleration_;
    constexpr float kLeastNoiseM = from_mm(0.02F);
    const bool rough = jerk.dot(jerk_) < 0 && jerk.norm() * dt * dt > kLeastNoiseM;
    constexpr float kRoughnessGain = 0.08F;
    roughness_ += kRoughnessGain * ((rough ? 1.0F : 0.0F) - roughness_);
    constexpr float kMeanOverS = 0.05F;
    mean_velocity_ += dt / (dt + kMeanOverS) * (velocity - mean_velocity_);
    previous_dt_ = dt;
    velocity_ = velocity;
    acceleration_ = acceleration;
    jerk_ = jerk;
}

}  // namespace barehand
