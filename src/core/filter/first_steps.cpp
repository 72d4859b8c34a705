#include "core/filter/first_steps.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

constexpr Seconds kCrossFadeTime = from_ms(100);

/// The weight of the measurement in a linear cross-fade that began `since` ago.
float cross_fade_weight(Time since) { return std::clamp(Seconds(since) / kCrossFadeTime, 0.0F, 1.0F); }

constexpr float kFreezeRadiusM = from_mm(2);

/// A dead zone, then a band in which a fixed fraction of the error is removed, then a constant lag.
Vec3 dejittered(const Vec3& output, const Vec3& raw) {
    constexpr float kSmoothRadiusM = from_mm(10);
    constexpr float kSmoothingGain = 0.125F;
    const float distance_m = (raw - output).norm();
    if (distance_m < kFreezeRadiusM) {
        return output;
    }
    return output +
           (raw - output) * (distance_m < kSmoothRadiusM ? kSmoothingGain : 1 - kSmoothRadiusM / distance_m);
}

/// A dead zone of 1 degree, then smoothing that weakens to none at 6. The cosines are of half angles.
Quat dejittered(const Quat& output, const Quat& raw) {
    constexpr float kMaxSmoothing = 0.75F;
    const float freeze_cosine = std::cos(from_degrees(0.5F));
    const float pass_cosine = std::cos(from_degrees(3));
    const float dot = std::abs(output.dot(raw));
    if (dot > freeze_cosine) {
        return output;
    }
    return output
        .slerp(1 - kMaxSmoothing * std::max((dot - pass_cosine) / (freeze_cosine - pass_cosine), 0.0F), raw)
        .normalized();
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

Quality FirstSteps::step(const Observation& observation, Joints& joints) {
    if (observation.joints == nullptr) {
        quality_ = Quality::kMissing;
        coast_wrist(observation.now, observation.now - measured_at_);
        measured_at_ = observation.now;
        measured_velocity_.setZero();
    } else if (const Bones sample = bones_of(*observation.joints, bones_); observation.continues) {
        quality_ = step_wrist(observation, pose_in(sample, kWristSlot));
        step_fingers(observation, sample);
    } else {
        restart(observation.now, sample);
        if (observation.wrist_is_inside_head()) {
            return Quality::kInsideHead;
        }
    }
    bones_.orientation(kWristSlot) = wrist_.orientation.coeffs();
    bones_.position(kWristSlot) = wrist_.position;
    pose_joints(bones_, joints);
    return quality_;
}

void FirstSteps::restart(Time now, const Bones& sample) {
    *this = {};
    bones_ = sample;
    wrist_ = pose_in(sample, kWristSlot);
    raw_position_ = wrist_.position;
    measured_at_ = now;
    rejected_at_ = now - std::chrono::seconds(1);
    fingers_.fill({.steady_at = now});
}

Quality FirstSteps::step_wrist(const Observation& observation, const Pose& raw) {
    constexpr float kStaleM = from_mm(0.01F);
    if ((raw.position - raw_position_).norm() < kStaleM) {
        return quality_ == Quality::kMissing ? Quality::kGood : quality_;
    }
    if ((raw.position - wrist_.position).norm() < kFreezeRadiusM) {
        coast_velocity_.linear.setZero();
    }
    const Pose candidate{dejittered(wrist_.orientation, raw.orientation),
                         dejittered(wrist_.position, raw.position)};
    const Seconds elapsed = std::max(observation.now - measured_at_, Time(1));
    const Velocity velocity = velocity_between(wrist_, {raw.orientation, candidate.position}, elapsed);
    const float acceleration_mps2 = (velocity.linear - measured_velocity_).norm() / elapsed.count();
    raw_position_ = raw.position;
    measured_velocity_ = velocity.linear;
    measured_at_ = observation.now;

    Quality quality =
        observation.low_confidence ? within_limits(velocity, acceleration_mps2) : Quality::kGood;
    if (observation.wrist_is_inside_head()) {
        quality = Quality::kInsideHead;
    }
    if (quality != Quality::kGood) {
        coast_wrist(observation.now, elapsed);
        return quality;
    }
    constexpr float kCoastCapMps = 0.008F;
    const Vec3 capped = velocity.linear * (kCoastCapMps / std::max(velocity.linear.norm(), kCoastCapMps));
    coast_velocity_.linear = (coast_velocity_.linear + capped) / 2;
    // Meta's code amplifies fast spins. The upper bound is ours, and only keeps the result finite.
    constexpr float kMaxGain = 1000;
    coast_velocity_.angular =
        velocity.angular * std::clamp(velocity.angular.norm() / kSpinLimitRadps, 1.0F, kMaxGain);
    wrist_ = interpolate(predict({wrist_, coast_velocity_}, elapsed).pose, candidate,
                         cross_fade_weight(observation.now - rejected_at_));
    return quality;
}

void FirstSteps::coast_wrist(Time now, Seconds elapsed) {
    constexpr float kDamping = 0.96F;
    rejected_at_ = now;
    coast_velocity_ = {coast_velocity_.linear * kDamping, coast_velocity_.angular * kDamping};
    wrist_ = predict({wrist_, coast_velocity_}, std::min(elapsed, Seconds(1))).pose;
}

void FirstSteps::step_fingers(const Observation& observation, const Bones& sample) {
    constexpr float kFreezeRad = 0.01F;
    constexpr float kJumpRad = 0.25F;
    constexpr float kLowConfidenceLimitRadps = 0.5F;
    constexpr float kDamping = 0.95F;
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        FingerJoint& joint = fingers_[slot];
        const Quat last = rotation_from(bones_.orientation(slot));
        const Quat raw = rotation_from(sample.orientation(slot));
        const float angle_rad = last.angularDistance(raw);
        float gain = cross_fade_weight(observation.now - joint.steady_at);
        if (angle_rad < kJumpRad) {
            gain = std::max((angle_rad - kFreezeRad) / (kJumpRad - kFreezeRad), 0.0F);
            joint.steady_at = observation.now;
        }
        Quat next = last.slerp(gain, raw);
        if (observation.low_confidence) {
            const Vec3 spin = to_rotation_vector(next * last.conjugate()) / observation.elapsed.count();
            if (spin.norm() > kLowConfidenceLimitRadps) {
                next = from_rotation_vector(joint.spin * observation.elapsed.count()) * last;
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
