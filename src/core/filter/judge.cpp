#include "core/filter/judge.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

// Each limit is well past what an arm does; the slack covers a noisy tracker.
constexpr float kSlackM = 0.06F;
constexpr float kTopSpeedMps = 15;
constexpr float kTopAccelerationMps2 = 120;
constexpr float kSlackRad = from_degrees(35);
constexpr float kTopSpinRadps = 40;
constexpr float kBoneSlackM = 0.015F;
constexpr float kBoneSlackShare = 0.25F;
constexpr Seconds kRivalWinsAfter = from_ms(60);
constexpr Seconds kHandSizeLasts = from_ms(250);
constexpr float kLongestBoneM = 0.2F;
constexpr float kShortestSkeletonM = 0.15F;  // all bones together
constexpr Seconds kVelocityLasts = from_ms(70);

/// Samples carry no time of their own, so a step may be anything from none to twice what was expected.
float miss_m(const Vec3& step, const Vec3& expected) {
    const float along = std::clamp(step.dot(expected) / (expected.squaredNorm() + 1e-12F), 0.0F, 2.0F);
    return (step - along * expected).norm();
}

}  // namespace

Quality Judge::continuity(const Sighting& from, const Sighting& to) {
    if (to.time - from.time < kHandSizeLasts &&
        ((to.lengths_m - from.lengths_m).abs() - kBoneSlackShare * from.lengths_m).maxCoeff() > kBoneSlackM) {
        return Quality::kBoneLength;
    }
    const float dt = Seconds(to.time - from.time).count();
    const Vec3 step = to.wrist.position - from.wrist.position;
    if (step.norm() > kSlackM + kTopSpeedMps * dt) {
        return Quality::kSpeed;
    }
    if (from.velocity && miss_m(step, *from.velocity * dt) > kSlackM + kTopAccelerationMps2 * dt * dt / 2) {
        return Quality::kAcceleration;
    }
    const float most_rad = std::min(kSlackRad + kTopSpinRadps * dt, kPi);
    if (std::abs(to.wrist.orientation.dot(from.wrist.orientation)) < std::cos(most_rad / 2)) {
        return Quality::kSpin;
    }
    return Quality::kGood;
}

float Judge::unlikeness_m(const Sighting& first, const Sighting& second) {
    constexpr float kHandLengthM = 0.18F;
    return (first.wrist.position - second.wrist.position).norm() +
           kHandLengthM * first.wrist.orientation.angularDistance(second.wrist.orientation) +
           (first.lengths_m - second.lengths_m).abs().sum();
}

Judge::Verdict Judge::assess(Time now, const Bones& bones) {
    const Sighting seen{now, pose_in(bones, kWristSlot), lengths_m(bones)};
    if (seen.lengths_m.maxCoeff() > kLongestBoneM || seen.lengths_m.sum() < kShortestSkeletonM) {
        return {Quality::kBoneLength};
    }
    if (!good_) {
        accept(seen, false);
        return {Quality::kGood};
    }
    const Quality quality = continuity(*good_, seen);
    // The limits widen with time, so passing them does not yet show that a glitch is over.
    const bool follows_rival =
        rival_ && now - rival_->time < kVelocityLasts && continuity(*rival_, seen) == Quality::kGood &&
        (quality != Quality::kGood || unlikeness_m(seen, *rival_) < unlikeness_m(seen, *good_));
    if (!follows_rival && quality == Quality::kGood) {
        accept(seen, true);
        return {Quality::kGood};
    }
    if (!follows_rival) {
        rival_since_ = now;
        rival_fault_ = quality;
    } else if (now - rival_since_ >= kRivalWinsAfter && quality != Quality::kBoneLength) {
        accept(seen, false);
        return {Quality::kGood, true};
    }
    rival_ = seen;
    return {rival_fault_};
}

void Judge::accept(const Sighting& seen, bool continues) {
    std::optional<Vec3> velocity;
    if (continues && seen.time - good_->time < kVelocityLasts) {
        velocity = (seen.wrist.position - good_->wrist.position) / Seconds(seen.time - good_->time).count();
    }
    good_ = seen;
    good_->velocity = velocity;
    rival_.reset();
}

}  // namespace barehand
