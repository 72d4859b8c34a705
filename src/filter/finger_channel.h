#pragma once

#include <algorithm>

#include "filter/bones.h"
#include "filter/glitch_watch.h"
#include "filter/noise_meter.h"
#include "filter/pace.h"
#include "filter/params.h"
#include "filter/stillness.h"
#include "filter/tuning.h"

namespace barehand {

/// Smooths and holds a group of joints: a low-pass filter that opens as the samples pull away from it, in
/// units of their noise. With so many components to go by, that is nearly as good as a model of the motion,
/// at a quarter of the cost.
template <int Size>
class FingerChannel {
public:
    using Value = Signal<Size>;

    void restart(const Value& sample) {
        meter_.restart(sample);
        smooth_ = output_ = sample;
        lead_.setZero();
        rate_per_lead_ = 0;
        eagerness_ = kFingerFirstEagerness;
        glitches_ = {};
    }

    /// `wander` is how much noisier the tracker is than neighbouring samples show.
    void update(const Value& sample, const Pace& pace, const FilterParams& params, float wander) {
        meter_.update(sample, pace, kFingerLeastNoise * kFingerLeastNoise);
        const float strength = params.smoothing.enabled ? params.smoothing.strength : 1;
        const float measured = std::max(meter_.variance(), kFingerLeastNoise * kFingerLeastNoise);
        const float noise = std::max(measured * wander * strength * strength, 1e-12F);

        const Value miss = sample - smooth_;
        const float squared_miss = miss.squaredNorm();
        lead_ += pace.dt / (pace.dt + kFingerLeadMemoryS) * (miss - lead_);
        const float pull = std::min((lead_.squaredNorm() + kFingerMissAsLead * squared_miss) / noise, 1e3F);
        // It stays open a little after a movement, to settle where the joints stopped.
        const float wanted = kFingerOpening * pull * pull * pull;
        eagerness_ = std::max(std::min(wanted, kFingerMostEagerness),
                              eagerness_ / (1 + kFingerSettling * eagerness_ * pace.dt));
        const float openness = (std::max(wanted, eagerness_) + kFingerLeastEagerness) * pace.dt;
        const float gain = openness / (1 + openness);
        smooth_ += gain * miss;
        rate_per_lead_ = gain / pace.dt * soft_hold(pull * pull, kFingerClearPull * kFingerClearPull);
        glitches_.note(squared_miss, kFingerGlitch);

        if (!params.stillness.enabled) {
            output_ = params.smoothing.enabled ? smooth_ : sample;
        } else if (params.smoothing.enabled) {
            const Value way = smooth_ - output_;
            output_ +=
                soft_hold(way.squaredNorm() * pace.frames, kFingerHoldInNoise * noise * (1 - gain)) * way;
        } else {
            output_ +=
                dead_zone((sample - output_).squaredNorm(), kRawNoiseReach * noise) * (sample - output_);
        }
    }

    [[nodiscard]] const Value& value() const { return output_; }
    /// What is safe to extrapolate: nothing at rest, nor just after a glitch.
    [[nodiscard]] Value rate() const { return (glitches_.is_calm() ? rate_per_lead_ : 0) * lead_; }

private:
    NoiseMeter<Size> meter_;
    GlitchWatch glitches_;
    Value smooth_ = Value::Zero();
    Value lead_ = Value::Zero();  // how far the samples have lately been ahead of it
    Value output_ = Value::Zero();
    float eagerness_ = 0;  // 1/s
    float rate_per_lead_ = 0;
};

}  // namespace barehand
