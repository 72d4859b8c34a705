#pragma once

#include <algorithm>
#include <cmath>

#include "filter/bones.h"
#include "filter/motion_model.h"
#include "filter/noise_meter.h"
#include "filter/pace.h"
#include "filter/params.h"
#include "filter/rest_model.h"
#include "filter/tuning.h"

namespace barehand {

/// Smooths and holds one part of the hand. A quick model and a slow one both follow it, and are mixed by the
/// probability that the part is moving.
template <int Size>
class Channel {
public:
    using Value = Signal<Size>;

    void restart(const Value& sample, const PartTuning& part) {
        meter_.restart(sample);
        motion_.restart(sample, measured_noise(part), part);
        rest_.restart(sample);
        output_ = sample;
        moving_ = 0.5F;
        usual_squared_miss_ = 0;
        calm_samples_ = kCalmAfterSamples - 1;
    }

    void update(const Value& sample, const Pace& pace, const FilterParams& params, const PartTuning& part) {
        meter_.update(sample, pace, part.least_noise * part.least_noise);
        const float strength = params.smoothing.enabled ? params.smoothing.strength : 1;
        const float noise = std::max(measured_noise(part) * strength * strength, kTiny);
        const float motion_miss = motion_.update(sample, pace, noise, part);
        // A metre, or half a turn: that is another pose, not motion. NaN fails the test too.
        if (!(motion_miss < 1 && motion_.squared_rate() < 1 / kTiny)) {
            restart(sample, part);
            return;
        }
        note_miss(motion_miss, part);
        const float rest_miss = rest_.update(sample, pace);
        meter_.note_stray(rest_miss, pace);

        const Value apart = motion_.value() - rest_.value();
        const float signs = apart.squaredNorm() + kRateAsSignS2 * motion_.squared_rate() +
                            kMissAsSign * (rest_miss - motion_miss);
        weigh(part.evidence_gain * (signs / noise - part.signs_at_rest), pace);

        const Value estimate = params.smoothing.enabled ? Value(rest_.value() + moving_ * apart) : sample;
        rest_.drag(apart, moving_ * moving_ * pace.frames / (pace.frames + kDragFrames * (1 - moving_)));
        if (params.stillness.enabled) {
            const Value way = estimate - output_;
            output_ += share_to_move(way.squaredNorm(), noise, pace, params, part) * way;
        } else {
            output_ = estimate;
        }
    }

    [[nodiscard]] const Value& value() const { return output_; }
    /// These two are what is safe to extrapolate: nothing at rest, nor just after a sample out of the blue.
    [[nodiscard]] Value rate() const { return trust() * motion_.rate(); }
    [[nodiscard]] Value acceleration() const { return trust() * motion_.acceleration(); }

private:
    static constexpr float kTiny = 1e-12F;
    static constexpr int kCalmAfterSamples = 3;

    [[nodiscard]] float measured_noise(const PartTuning& part) const {
        return std::max(meter_.variance(), part.least_noise * part.least_noise);
    }

    [[nodiscard]] float trust() const { return calm_samples_ < kCalmAfterSamples ? 0 : moving_; }

    void note_miss(float squared_miss, const PartTuning& part) {
        constexpr float kTimesUsual = 20;
        constexpr float kGain = 0.25F;
        const bool glitch = squared_miss > kTimesUsual * usual_squared_miss_ + part.glitch * part.glitch;
        calm_samples_ = glitch ? 0 : std::min(calm_samples_ + 1, kCalmAfterSamples);
        usual_squared_miss_ += kGain * (squared_miss - usual_squared_miss_);
    }

    /// Bayes' rule, for a part that starts and stops at random; `evidence` is a log likelihood ratio.
    void weigh(float evidence, const Pace& pace) {
        constexpr float kCertain = 15;
        const float prior = moving_ + pace.dt * (kStartsPerS * (1 - moving_) - kStopsPerS * moving_);
        const float for_moving =
            prior * std::exp(std::clamp(evidence * pace.evidence_weight, -kCertain, kCertain));
        moving_ = for_moving / (for_moving + 1 - prior);
    }

    [[nodiscard]] float share_to_move(float squared_way, float noise, const Pace& pace,
                                      const FilterParams& params, const PartTuning& part) const {
        // A set radius, or unsmoothed noise, needs a true dead zone. Its drag fades with speed.
        constexpr float kRawNoiseReach = 5;
        const float radius = params.stillness.radius_m * part.units_per_held_m;
        const float dead_zone = radius > 0                 ? radius * radius
                                : params.smoothing.enabled ? 0
                                                           : kRawNoiseReach * noise;
        if (dead_zone > 0) {
            return squared_way > dead_zone ? 1 - dead_zone / squared_way : 0;
        }
        // Otherwise the hold is soft, so that slow movement does not stick and slip.
        const float pull = squared_way * pace.frames;
        return pull / (pull + kHoldInNoise * noise * (1 - moving_) + kTiny * kTiny);
    }

    NoiseMeter<Size> meter_;
    MotionModel<Size> motion_;
    RestModel<Size> rest_;
    Value output_ = Value::Zero();
    float moving_ = 0;  // a probability
    float usual_squared_miss_ = 0;
    int calm_samples_ = 0;
};

}  // namespace barehand
