#include "core/intent/estimate.h"

#include <algorithm>
#include <cmath>

namespace barehand {

void Estimate::restart(float sample) {
    sample_ = value_ = sample;
    rate_ = step_rate_ = 0;
    delay_ = Seconds(0);
    jump_.reset();
}

void Estimate::update(float sample, Seconds elapsed, bool suspect) {
    delay_ = Seconds(0);
    if (is_reachable(sample, jump_ ? 0 : step_rate_ * elapsed.count(), suspect)) {
        accept(sample, jump_ ? jump_->took + jump_->age + elapsed : elapsed);
    } else if (!jump_) {
        jump_ = Jump{sample, elapsed};
    } else {
        jump_->age += elapsed;
        if (const Jump jump = *jump_; confirms_jump(sample)) {
            const float jump_rate = (jump.to - sample_) / jump.took.count();
            accept(sample, jump.took + jump.age);
            step_rate_ = jump_rate;
            delay_ = jump.age;
        }
    }
}

/// From one sample to the next, fingers can stop dead, or go three times as far as their speed suggests.
bool Estimate::is_reachable(float sample, float expected_step, bool suspect) const {
    const float step = sample - sample_;
    const float explained =
        std::clamp(step, std::min(0.0F, 3 * expected_step), std::max(0.0F, 3 * expected_step));
    return std::abs(step - explained) <= (suspect ? 0 : largest_step_) + 3 * noise_;
}

bool Estimate::confirms_jump(float sample) const {
    // A misreading jumps and stays put, while fingers that were caught starting off go on.
    constexpr float kFurtherShare = 0.25F;
    const bool goes_on = (sample - jump_->to) / (jump_->to - sample_) > kFurtherShare;
    // Otherwise it has to last for as long as fingers take, less the time in which they could move unseen.
    constexpr Seconds kQuickestMove = from_ms(95);
    return goes_on || jump_->age + 2 * jump_->took >= kQuickestMove;
}

/// Noise turns back twice in a row about one time in three, and fingers hardly ever do, however fast they
/// tap.
void Estimate::learn_noise(float step, float dt) {
    constexpr float kDeviationsPerZigzag = 4;
    constexpr float kMemoryS = 0.7F;
    const bool zigzags = step * steps_[0] < 0 && steps_[0] * steps_[1] < 0;
    const float size = zigzags ? std::min({std::abs(step), std::abs(steps_[0]), std::abs(steps_[1])}) : 0;
    noise_ =
        std::min(noise_ + dt / (dt + kMemoryS) * (kDeviationsPerZigzag * size - noise_), largest_step_ / 4);
    steps_ = {step, steps_[0]};
}

void Estimate::accept(float sample, Seconds elapsed) {
    const float dt = std::max(elapsed.count(), 1e-4F);
    const float step = sample - sample_;
    learn_noise(step, dt);
    constexpr float kSmoothingS = 0.05F;
    constexpr float kRateSmoothingS = 0.025F;
    const float miss = sample - value_;
    const float gain =
        std::max(miss * miss / (miss * miss + 9 * noise_ * noise_ + 1e-12F), dt / (dt + kSmoothingS));
    value_ += gain * miss;
    rate_ = (rate_ * kRateSmoothingS + gain * miss) / (kRateSmoothingS + dt);
    step_rate_ = step / dt;
    sample_ = sample;
    jump_.reset();
}

}  // namespace barehand
