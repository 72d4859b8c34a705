#pragma once

#include "filter/bones.h"
#include "filter/pace.h"
#include "filter/tuning.h"

namespace barehand {

/// A Kalman filter for a signal that rests or creeps: a long average, with a small and fading rate.
/// Its covariance is in units of the noise, so it leaves the same share of any tracker's jitter.
template <int Size>
class RestModel {
public:
    using Value = Signal<Size>;

    void restart(const Value& sample) {
        value_ = sample;
        rate_.setZero();
        covariance_ = Eigen::Vector2f(1, kArrivalRateVariance).asDiagonal();
    }

    /// Returns how far the prediction missed.
    Value update(const Value& sample, const Pace& pace) {
        const float keep = 1 / (1 + pace.dt / kCreepFadeS);
        Eigen::Matrix2f transition;
        transition << 1, pace.dt, 0, keep;
        covariance_ = transition * covariance_ * transition.transpose();
        covariance_(1, 1) += kCreepAgility * pace.dt;
        const Eigen::Vector2f shared = covariance_.col(0);
        const Eigen::Vector2f gain = shared / (shared[0] + 1);
        covariance_.noalias() -= gain * shared.transpose();

        Value miss = sample - value_ - pace.dt * rate_;
        value_ += pace.dt * rate_ + gain[0] * miss;
        rate_ = keep * rate_ + gain[1] * miss;
        return miss;
    }

    /// Takes the model along with a moving signal, so that it is ready where the signal stops.
    void drag(const Value& way, float share) {
        value_ += share * way;
        rate_ *= 1 - share;
        covariance_ *= 1 - share;
        covariance_.diagonal() += share * Eigen::Vector2f(kArrivalVariance, kArrivalRateVariance);
    }

    [[nodiscard]] const Value& value() const { return value_; }

private:
    Value value_ = Value::Zero();
    Value rate_ = Value::Zero();
    Eigen::Matrix2f covariance_ = Eigen::Matrix2f::Zero();
};

}  // namespace barehand
