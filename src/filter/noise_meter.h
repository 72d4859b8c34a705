#pragma once

#include <algorithm>

#include "filter/bones.h"
#include "filter/pace.h"
#include "filter/tuning.h"

namespace barehand {

/// Measures a signal's noise by how far each sample is off the parabola through the three before it, which
/// a hand's own motion hardly is.
template <int Size>
class NoiseMeter {
public:
    using Value = Signal<Size>;

    /// This sample does not continue the last. What was learnt is kept.
    void restart(const Value& sample) {
        last_ = sample;
        run_ = 1;
    }

    void update(const Value& sample, const Pace& pace, float least) {
        const Value slope = (sample - last_) * (1 / pace.dt);
        const Value bend = (slope - slope_) * pace.per_two_intervals;
        if (run_ < 3) {
            ++run_;
        } else {
            learn((bend - bend_).squaredNorm() * pace.variance_per_bend_change, pace.dt, least);
        }
        last_ = sample;
        slope_ = slope;
        bend_ = bend;
    }

    /// Summed over the signal's components; zero until something is known.
    [[nodiscard]] float variance() const { return variance_; }

private:
    /// A mean of capped values, so that a jolt or a glitch adds little. It starts as a plain average.
    void learn(float seen, float dt, float least) {
        constexpr float kFirstSamples = 6;
        constexpr float kFirstCap = 900;
        constexpr float kManySamples = 1000;
        count_ = std::min(count_ + 1, kManySamples);
        const float cap = count_ <= kFirstSamples ? kFirstCap * least : kNoiseCap * variance_;
        const float gain = std::max(1 / count_, dt / kNoiseMemoryS);
        variance_ = std::max(variance_ + gain * (std::min(seen, cap) - variance_), least);
    }

    Value last_ = Value::Zero();
    Value slope_ = Value::Zero();
    Value bend_ = Value::Zero();
    int run_ = 0;
    float count_ = 0;
    float variance_ = 0;
};

}  // namespace barehand
