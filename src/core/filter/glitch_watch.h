#pragma once

#include <algorithm>

namespace barehand {

/// Notices a sample that comes out of the blue. It may be garbage from the edge of view, so it is followed
/// but not extrapolated.
class GlitchWatch {
public:
    /// Misses under `least_glitch` never count.
    void note(float squared_miss, float least_glitch) {
        constexpr float kTimesUsual = 20;
        constexpr float kGain = 0.25F;
        constexpr int kDoubtedSamples = 3;
        const bool glitch = squared_miss > kTimesUsual * usual_squared_miss_ + least_glitch * least_glitch;
        doubted_samples_ = glitch ? kDoubtedSamples : std::max(doubted_samples_ - 1, 0);
        usual_squared_miss_ += kGain * (squared_miss - usual_squared_miss_);
    }

    [[nodiscard]] bool is_calm() const { return doubted_samples_ == 0; }

private:
    float usual_squared_miss_ = 0;
    int doubted_samples_ = 1;
};

}  // namespace barehand
