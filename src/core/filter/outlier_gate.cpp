#include "core/filter/outlier_gate.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

// Each limit is well beyond what an arm can do. The tolerances allow for a noisy tracker.
constexpr float kPositionToleranceM = 0.06F;
constexpr float kMaxSpeedMps = 15;
constexpr float kMaxAccelerationMps2 = 120;
constexpr float kAngleToleranceRad = from_degrees(35);
constexpr float kMaxAngularSpeedRadps = 40;
constexpr float kBoneToleranceM = 0.015F;
constexpr float kBoneToleranceFraction = 0.25F;
constexpr Seconds kCandidateConfirmTime = from_ms(60);
constexpr Seconds kBoneLengthTimeout = from_ms(250);  // after a longer gap, the hand's size may change
constexpr float kMaxBoneLengthM = 0.2F;
constexpr float kMinSkeletonLengthM = 0.15F;    // all bones together
constexpr Seconds kMaxSampleGap = from_ms(70);  // samples further apart give no velocity

/// The innovation of a constant-velocity prediction. Samples have no timestamps of their own, so the
/// prediction may be scaled by 0 to 2, whichever fits best.
float innovation_m(const Vec3& step, const Vec3& expected) {
    const float scale = std::clamp(step.dot(expected) / (expected.squaredNorm() + 1e-12F), 0.0F, 2.0F);
    return (step - scale * expected).norm();
}

}  // namespace

Quality OutlierGate::check_limits(const Sample& from, const Sample& to) {
    if (to.time - from.time < kBoneLengthTimeout &&
        ((to.lengths_m - from.lengths_m).abs() - kBoneToleranceFraction * from.lengths_m).maxCoeff() >
            kBoneToleranceM) {
        return Quality::kBoneLength;
    }
    const float dt = Seconds(to.time - from.time).count();
    const Vec3 step = to.wrist.position - from.wrist.position;
    if (step.norm() > kPositionToleranceM + kMaxSpeedMps * dt) {
        return Quality::kSpeed;
    }
    if (from.velocity &&
        innovation_m(step, *from.velocity * dt) > kPositionToleranceM + kMaxAccelerationMps2 * dt * dt / 2) {
        return Quality::kAcceleration;
    }
    const float max_angle_rad = std::min(kAngleToleranceRad + kMaxAngularSpeedRadps * dt, kPi);
    if (std::abs(to.wrist.orientation.dot(from.wrist.orientation)) < std::cos(max_angle_rad / 2)) {
        return Quality::kSpin;
    }
    return Quality::kGood;
}

float OutlierGate::dissimilarity_m(const Sample& first, const Sample& second) {
    constexpr float kHandLengthM = 0.18F;
    return (first.wrist.position - second.wrist.position).norm() +
           kHandLengthM * first.wrist.orientation.angularDistance(second.wrist.orientation) +
           (first.lengths_m - second.lengths_m).abs().sum();
}

OutlierGate::Result OutlierGate::assess(Time now, const Bones& bones) {
    const Sample sample{now, pose_in(bones, kWristSlot), lengths_m(bones)};
    if (sample.lengths_m.maxCoeff() > kMaxBoneLengthM || sample.lengths_m.sum() < kMinSkeletonLengthM) {
        return {Quality::kBoneLength};
    }
    if (!accepted_) {
        accept(sample, false);
        return {Quality::kGood};
    }
    const Quality quality = check_limits(*accepted_, sample);
    // The gate widens with time, so a lasting outlier would in the end pass it. A sample that is nearer to
    // the candidate than to the last accepted sample therefore stays with the candidate.
    const bool follows_candidate = candidate_ && now - candidate_->time < kMaxSampleGap &&
                                   check_limits(*candidate_, sample) == Quality::kGood &&
                                   (quality != Quality::kGood || dissimilarity_m(sample, *candidate_) <
                                                                     dissimilarity_m(sample, *accepted_));
    if (!follows_candidate && quality == Quality::kGood) {
        accept(sample, true);
        return {Quality::kGood};
    }
    if (!follows_candidate) {
        candidate_since_ = now;
        candidate_fault_ = quality;
    } else if (now - candidate_since_ >= kCandidateConfirmTime && quality != Quality::kBoneLength) {
        accept(sample, false);
        return {Quality::kGood, true};
    }
    candidate_ = sample;
    return {candidate_fault_};
}

void OutlierGate::accept(const Sample& sample, bool continues) {
    std::optional<Vec3> velocity;
    if (continues && sample.time - accepted_->time < kMaxSampleGap) {
        velocity = (sample.wrist.position - accepted_->wrist.position) /
                   Seconds(sample.time - accepted_->time).count();
    }
    accepted_ = sample;
    accepted_->velocity = velocity;
    candidate_.reset();
}

}  // namespace barehand
