#pragma once

#include <algorithm>

#include "filter/bones.h"
#include "filter/pace.h"
#include "filter/tuning.h"

namespace barehand {

/// A Kalman filter on value, rate and acceleration, which trusts its prediction less the faster the signal
/// moves. All components share one covariance, so no direction is special; variances are their sums.
template <int Size>
class MotionModel {
public:
    using Value = Signal<Size>;

    void restart(const Value& sample, float noise, const PartTuning& part) {
        // The first samples must be free to say that the hand is already moving.
        constexpr float kUnknownRate = 1;
        value_ = sample;
        rate_.setZero();
        acceleration_.setZero();
        covariance_ = Eigen::Vector4f(noise, kUnknownRate, part.agility, 0).asDiagonal();
        squared_rate_ = 0;
    }

    /// Returns the square of how far the prediction missed.
    float update(const Value& sample, const Pace& pace, float noise, const PartTuning& part) {
        const float agility = part.agility + part.agility_by_rate * squared_rate_ +
                              kAgilityByAcceleration * acceleration_.squaredNorm();
        const Eigen::Matrix4f carried = pace.transition * covariance_;
        covariance_.noalias() = carried * pace.transition.transpose();
        covariance_ += agility * pace.drift;
        acceleration_ = pace.transition(2, 1) * rate_ + pace.transition(2, 2) * acceleration_;
        value_ += pace.dt * rate_ + (pace.dt * pace.dt / 2) * acceleration_;
        const Value miss = sample - value_;
        const float squared_miss = miss.squaredNorm();

        // A sample's true time is uncertain, which adds noise in proportion to speed.
        const float doubt = part.noise_weight * noise + kTimingVarianceS2 * squared_rate_;
        const float surprise = squared_miss - kSurpriseAbove * (covariance_(0, 0) + doubt);
        if (surprise > 0) {
            covariance_ += surprise * pace.jolt;
        }
        const Eigen::Vector4f shared = covariance_.col(0);
        const Eigen::Vector4f gain = shared / (shared[0] + doubt);
        covariance_.noalias() -= gain * shared.transpose();
        // The same as that subtraction gives, but safe from cancellation.
        covariance_.col(0) = doubt * gain;
        covariance_.row(0) = doubt * gain.transpose();
        covariance_(1, 2) = covariance_(2, 1);

        value_ += gain[0] * miss;
        rate_ += pace.dt * acceleration_ + gain[1] * miss;
        acceleration_ += gain[2] * miss;
        squared_rate_ = rate_.squaredNorm();
        return squared_miss;
    }

    [[nodiscard]] const Value& value() const { return value_; }
    [[nodiscard]] const Value& rate() const { return rate_; }
    [[nodiscard]] const Value& acceleration() const { return acceleration_; }
    [[nodiscard]] float squared_rate() const { return squared_rate_; }

private:
    Value value_ = Value::Zero();
    Value rate_ = Value::Zero();
    Value acceleration_ = Value::Zero();
    Eigen::Matrix4f covariance_ = Eigen::Matrix4f::Zero();
    float squared_rate_ = 0;
};

}  // namespace barehand
