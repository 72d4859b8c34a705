#pragma once

#include <algorithm>
#include <cmath>

#include "filter/bones.h"
#include "filter/glitch_watch.h"
#include "filter/motion_model.h"
#include "filter/noise_meter.h"
#include "filter/pace.h"
#include "filter/params.h"
#include "filter/rest_model.h"
#include "filter/stillness.h"
#include "filter/tuning.h"
#include "filter/wander_meter.h"

namespace barehand {

/// Smooths and holds the wrist's position or orientation. A quick model and a slow one both follow it, and
/// are mixed by the probability that it is moving.
template <int Size>
class WristChannel {
public:
    using Value = Signal<Size>;

    void restart(const Value& sample, const PartTuning& part) {
        meter_.restart(sample);
        motion_.restart(sample, measured_noise(part), part);
        rest_.restart(sample);
        output_ = sample;
        moving_ = 0.5F;
        glitches_ = {};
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
        glitches_.note(motion_miss, part.glitch);
        const Value stray = rest_.update(sample, pace);
        const float rest_miss = stray.squaredNorm();
        if (meter_.variance() > 0) {
            wander_.update(stray, meter_.variance(), pace);
        }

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
    /// These two are what is safe to extrapolate: nothing at rest, nor just after a glitch.
    [[nodiscard]] Value rate() const { return trust() * motion_.rate(); }
    [[nodiscard]] Value acceleration() const { return trust() * motion_.acceleration(); }
    [[nodiscard]] float wander() const { return wander_.factor(); }

private:
    static constexpr float kTiny = 1e-12F;

    [[nodiscard]] float measured_noise(const PartTuning& part) const {
        return std::max(meter_.variance() * wander_.factor(), part.least_noise * part.least_noise);
    }

    [[nodiscard]] float trust() const { return glitches_.is_calm() ? moving_ : 0; }

    /// Bayes' rule, for a wrist that starts and stops at random; `evidence` is a log likelihood ratio.
    void weigh(float evidence, const Pace& pace) {
        constexpr float kCertain = 15;
        const float prior = moving_ + pace.dt * (kStartsPerS * (1 - moving_) - kStopsPerS * moving_);
        const float for_moving =
            prior * std::exp(std::clamp(evidence * pace.evidence_weight, -kCertain, kCertain));
        moving_ = for_moving / (for_moving + 1 - prior);
    }

    [[nodiscard]] float share_to_move(float squared_way, float noise, const Pace& pace,
                                      const FilterParams& params, const PartTuning& part) const {
        if (const float radius = params.stillness.radius_m * part.units_per_held_m; radius > 0) {
            return dead_zone(squared_way, radius * radius);
        }
        return params.smoothing.enabled
                   ? soft_hold(squared_way * pace.frames, kHoldInNoise * noise * (1 - moving_))
                   : dead_zone(squared_way, kRawNoiseReach * noise);
    }

    NoiseMeter<Size> meter_;
    WanderMeter<Size> wander_;
    GlitchWatch glitches_;
    MotionModel<Size> motion_;
    RestModel<Size> rest_;
    Value output_ = Value::Zero();
    float moving_ = 0;  // a probability
};

}  // namespace barehand
