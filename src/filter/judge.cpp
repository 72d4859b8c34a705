#include "filter/judge.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

// Each limit is well past what an arm does; the slack covers a noisy tracker.
constexpr float kSlackM = 0.06F;
constexpr float kTopSpeedMps = 15;
constexpr float kTopAccelerationMps2 = 200;
constexpr float kSlackRad = from_degrees(35);
constexpr float kTopSpinRadps = 40;
constexpr float kBoneSlackM = 0.015F;
constexpr float kBoneSlackShare = 0.25F;
constexpr Seconds kRivalWinsAfter = from_ms(45);
constexpr Seconds kVelocityLasts = from_ms(70);

/// Samples carry no time of their own, so a step may be anything from none to twice what was expected.
float miss_m(const Vec3& step, const Vec3& expected) {
    const float along = std::clamp(step.dot(expected) / (expected.squaredNorm() + 1e-12F), 0.0F, 2.0F);
    return (step - along * expected).norm();
}

}  // namespace

Quality Judge::continuity(const Sighting& from, const Sighting& to) {
    if (((to.lengths_m - from.lengths_m).abs() - kBoneSlackShare * from.lengths_m).maxCoeff() > kBoneSlackM) {
        return Quality::kBoneLength;
    }
    const float dt = Seconds(to.time - from.time).count();
    const Vec3 step = to.wrist.position - from.wrist.position;
    const float known_m = from.velocity ? from.velocity->norm() * dt : 0;
    if (step.norm() > kSlackM + std::max(kTopSpeedMps * dt, std::min(known_m, 2 * kTopSpeedMps * dt))) {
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

Judge::Verdict Judge::assess(Time now, const Bones& bones, bool fresh) {
    Sighting seen{now, {Quat(bones.orientation(kWristSlot)), bones.position(kWristSlot)}};
    for (Eigen::Index bone = 0; bone < seen.lengths_m.size(); ++bone) {
        seen.lengths_m[bone] = bones.position(bone + 1).squaredNorm();
    }
    seen.lengths_m = seen.lengths_m.sqrt() / Bones::kOffsetUnitsPerM;
    if (!good_) {
        accept(seen, false);
        return {Quality::kGood, true};
    }
    const Quality quality = continuity(*good_, seen);
    const auto distance_to = [&](const Sighting& other) {
        return (seen.wrist.position - other.wrist.position).norm();
    };
    const bool follows_rival = rival_ && continuity(*rival_, seen) == Quality::kGood;
    if (quality == Quality::kGood) {
        // The limits widen with time, until they let in a jump that they first refused.
        const bool jumped = follows_rival && (!fresh || distance_to(*rival_) < distance_to(*good_));
        accept(seen, !jumped);
        return {Quality::kGood, jumped};
    }
    if (!follows_rival) {
        rival_since_ = now;
    } else if (now - rival_since_ >= kRivalWinsAfter) {
        accept(seen, false);
        return {Quality::kGood, true};
    }
    rival_ = seen;
    return {quality, false};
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
