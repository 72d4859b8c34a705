#include "core/filter/first_steps.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

constexpr Seconds kFade = from_ms(100);

float faded(Time since) { return std::clamp(Seconds(since) / kFade, 0.0F, 1.0F); }

constexpr float kFreezeRadiusM = from_mm(2);

Vec3 dejittered(const Vec3& shown, const Vec3& raw) {
    constexpr float kSmoothRadiusM = from_mm(10);
    constexpr float kSmoothShare = 0.125F;
    const float distance_m = (raw - shown).norm();
    if (distance_m < kFreezeRadiusM) {
        return shown;
    }
    return shown +
           (raw - shown) * (distance_m < kSmoothRadiusM ? kSmoothShare : 1 - kSmoothRadiusM / distance_m);
}

Quat dejittered(const Quat& shown, const Quat& raw) {
    constexpr float kStrongest = 0.75F;
    const float freeze = std::cos(from_degrees(0.5F));
    const float pass = std::cos(from_degrees(3));
    const float dot = std::abs(shown.dot(raw));
    if (dot > freeze) {
        return shown;
    }
    return shown.slerp(1 - kStrongest * std::max((dot - pass) / (freeze - pass), 0.0F), raw).normalized();
}

constexpr float kSpinLimitRadps = 3;

Quality within_limits(const Velocity& velocity, float acceleration_mps2) {
    constexpr float kSpeedLimitMps = 20;
    constexpr float kAccelerationLimitMps2 = 1000;
    if (velocity.linear.norm() > kSpeedLimitMps) {
        return Quality::kSpeed;
    }
    if (acceleration_mps2 > kAccelerationLimitMps2) {
        return Quality::kAcceleration;
    }
    return velocity.angular.norm() > kSpinLimitRadps ? Quality::kSpin : Quality::kGood;
}

}  // namespace

Quality FirstSteps::step(const Observation& seen, Joints& joints) {
    if (seen.joints == nullptr) {
        verdict_ = Quality::kMissing;
        coast_wrist(seen.now, seen.now - measured_at_);
        measured_at_ = seen.now;
        measured_velocity_.setZero();
    } else if (const Bones sample = bones_of(*seen.joints, bones_); seen.continues) {
        verdict_ = step_wrist(seen, pose_in(sample, kWristSlot));
        step_fingers(seen, sample);
    } else {
        restart(seen.now, sample);
        if (seen.wrist_is_inside_head()) {
            return Quality::kInsideHead;
        }
    }
    bones_.orientation(kWristSlot) = wrist_.orientation.coeffs();
    bones_.position(kWristSlot) = wrist_.position;
    pose_joints(bones_, joints);
    return verdict_;
}

void FirstSteps::restart(Time now, const Bones& sample) {
    *this = {};
    bones_ = sample;
    wrist_ = pose_in(sample, kWristSlot);
    raw_position_ = wrist_.position;
    measured_at_ = now;
    bad_at_ = now - std::chrono::seconds(1);
    fingers_.fill({.steady_at = now});
}

Quality FirstSteps::step_wrist(const Observation& seen, const Pose& raw) {
    constexpr float kStaleM = from_mm(0.01F);
    if ((raw.position - raw_position_).norm() < kStaleM) {
        return verdict_ == Quality::kMissing ? Quality::kGood : verdict_;
    }
    if ((raw.position - wrist_.position).norm() < kFreezeRadiusM) {
        coasting_.linear.setZero();
    }
    const Pose candidate{dejittered(wrist_.orientation, raw.orientation),
                         dejittered(wrist_.position, raw.position)};
    const Seconds elapsed = std::max(seen.now - measured_at_, Time(1));
    const Velocity velocity = velocity_between(wrist_, {raw.orientation, candidate.position}, elapsed);
    const float acceleration_mps2 = (velocity.linear - measured_velocity_).norm() / elapsed.count();
    raw_position_ = raw.position;
    measured_velocity_ = velocity.linear;
    measured_at_ = seen.now;

    Quality quality = seen.guessed ? within_limits(velocity, acceleration_mps2) : Quality::kGood;
    if (seen.wrist_is_inside_head()) {
        quality = Quality::kInsideHead;
    }
    if (quality != Quality::kGood) {
        coast_wrist(seen.now, elapsed);
        return quality;
    }
    constexpr float kCoastCapMps = 0.008F;
    const Vec3 capped = velocity.linear * (kCoastCapMps / std::max(velocity.linear.norm(), kCoastCapMps));
    coasting_.linear = (coasting_.linear + capped) / 2;
    // The sample amplifies fast spins. The bound only keeps that finite.
    constexpr float kMostGain = 1000;
    coasting_.angular =
        velocity.angular * std::clamp(velocity.angular.norm() / kSpinLimitRadps, 1.0F, kMostGain);
    wrist_ = interpolate(predict({wrist_, coasting_}, elapsed).pose, candidate, faded(seen.now - bad_at_));
    return quality;
}

void FirstSteps::coast_wrist(Time now, Seconds elapsed) {
    constexpr float kDamping = 0.96F;
    bad_at_ = now;
    coasting_ = {coasting_.linear * kDamping, coasting_.angular * kDamping};
    wrist_ = predict({wrist_, coasting_}, std::min(elapsed, Seconds(1))).pose;
}

void FirstSteps::step_fingers(const Observation& seen, const Bones& sample) {
    constexpr float kFreezeRad = 0.01F;
    constexpr float kJumpRad = 0.25F;
    constexpr float kDoubtedRadps = 0.5F;
    constexpr float kDamping = 0.95F;
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        FingerJoint& joint = fingers_[slot];
        const Quat last = rotation_from(bones_.orientation(slot));
        const Quat raw = rotation_from(sample.orientation(slot));
        const float angle_rad = last.angularDistance(raw);
        float share = faded(seen.now - joint.steady_at);
        if (angle_rad < kJumpRad) {
            share = std::max((angle_rad - kFreezeRad) / (kJumpRad - kFreezeRad), 0.0F);
            joint.steady_at = seen.now;
        }
        Quat next = last.slerp(share, raw);
        if (seen.guessed) {
            const Vec3 spin = to_rotation_vector(next * last.conjugate()) / seen.elapsed.count();
            if (spin.norm() > kDoubtedRadps) {
                next = from_rotation_vector(joint.spin * seen.elapsed.count()) * last;
                joint.spin *= kDamping;
            } else {
                joint.spin = spin;
            }
        }
        bones_.orientation(slot) = next.coeffs();
        bones_.position(slot) = sample.position(slot);
    }
}

}  // namespace barehand
