#pragma once

#include <algorithm>
#include <cmath>

#include "filter/bones.h"

namespace barehand {

struct ChannelTuning {
    float noise;
    float still_q;
    float moving_q;
};

/// Smooths one part of the hand with a resting and a moving model, mixed by how well each predicts.
template <int Size>
class Channel {
public:
    using Value = Signal<Size>;

    void restart(const Value& sample, const ChannelTuning& tuning) {
        still_ = moving_ = {sample, Value::Zero(),
                            Eigen::Vector2f(tuning.noise * tuning.noise, 0.01F).asDiagonal()};
        held_ = sample;
        moving_share_ = 0.5F;
    }

    void update(const Value& sample, float dt, const ChannelTuning& tuning, float strength, float radius) {
        const float flip = 0.3F * dt;
        const float prior = moving_share_ + flip * (1 - 2 * moving_share_);
        const float to_still = flip * moving_share_ / (1 - prior);
        const float to_moving = flip * (1 - moving_share_) / prior;
        const Value dx = moving_.value - still_.value;
        const Value dv = moving_.rate - still_.rate;
        const Eigen::Matrix2f dp = moving_.covariance - still_.covariance;
        Eigen::Matrix2f spread;
        spread << dx.squaredNorm(), dx.dot(dv), dx.dot(dv), dv.squaredNorm();
        spread /= 3;
        still_.value += to_still * dx;
        still_.rate += to_still * dv;
        still_.covariance += to_still * (dp + (1 - to_still) * spread);
        moving_.value -= to_moving * dx;
        moving_.rate -= to_moving * dv;
        moving_.covariance += to_moving * (-dp + (1 - to_moving) * spread);
        const float r = tuning.noise * tuning.noise * strength * strength;
        const float evidence = still_.update(sample, dt, 1 / (1 + dt / 0.3F), tuning.still_q, r) -
                               moving_.update(sample, dt, 1, tuning.moving_q, r);
        const float odds = prior / (1 - prior) * std::exp(std::clamp(evidence, -20.0F, 20.0F));
        moving_share_ = odds / (1 + odds);
        const Value way = still_.value + moving_share_ * (moving_.value - still_.value) - held_;
        held_ += way * (way.squaredNorm() / (way.squaredNorm() + radius * radius + 1e-20F));
    }

    [[nodiscard]] const Value& value() const { return held_; }
    [[nodiscard]] Value rate() const { return moving_share_ * moving_.rate; }

private:
    struct Model {
        Value value = Value::Zero();
        Value rate = Value::Zero();
        Eigen::Matrix2f covariance = Eigen::Matrix2f::Zero();

        float update(const Value& sample, float dt, float keep, float q, float r) {
            Eigen::Matrix2f step;
            step << 1, dt, 0, keep;
            Eigen::Matrix2f drift;
            drift << dt * dt / 3, dt / 2, dt / 2, 1;
            covariance = step * covariance * step.transpose() + q * dt * drift;
            const Value miss = sample - value - dt * rate;
            const float variance = covariance(0, 0) + r;
            const Eigen::Vector2f gain = covariance.col(0) / variance;
            value += dt * rate + gain[0] * miss;
            rate = keep * rate + gain[1] * miss;
            covariance -= variance * gain * gain.transpose();
            return (miss.squaredNorm() / variance + 3 * std::log(variance)) / 2;
        }
    };

    Model still_;
    Model moving_;
    Value held_ = Value::Zero();
    float moving_share_ = 0;
};

}  // namespace barehand
