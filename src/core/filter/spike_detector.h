#pragma once

#include <algorithm>

namespace barehand {

/// Detects a spike in the alpha-beta filter's innovation, which is the measurement minus the prediction. Such
/// a sample may be a tracking error at the edge of view, so it is followed but its rate is not extrapolated.
class SpikeDetector {
public:
    /// A spike is a squared innovation above 20 times its running mean plus the square of `min_spike`.
    void update(float squared_innovation, float min_spike) {
        constexpr float kSpikeRatio = 20;
        constexpr float kAveragingGain = 0.25F;
        constexpr int kHoldOffSamples = 3;
        const bool is_spike =
            squared_innovation > kSpikeRatio * mean_squared_innovation_ + min_spike * min_spike;
        hold_off_samples_left_ = is_spike ? kHoldOffSamples : std::max(hold_off_samples_left_ - 1, 0);
        mean_squared_innovation_ += kAveragingGain * (squared_innovation - mean_squared_innovation_);
    }

    /// Whether none of the last three samples was a spike. It is false until the first sample.
    [[nodiscard]] bool is_spike_free() const { return hold_off_samples_left_ == 0; }

private:
    float mean_squared_innovation_ = 0;
    int hold_off_samples_left_ = 1;
};

}  // namespace barehand
