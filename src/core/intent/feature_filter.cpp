#include "core/intent/feature_filter.h"

#include <algorithm>
#include <cmath>

namespace barehand {

void FeatureFilter::restart(float sample) {
    sample_ = value_ = sample;
    rate_ = step_rate_ = 0;
    confirmation_delay_ = Seconds(0);
    pending_jump_.reset();
}

void FeatureFilter::update(float sample, Seconds elapsed, bool suspect) {
    confirmation_delay_ = Seconds(0);
    if (passes_gate(sample, pending_jump_ ? 0 : step_rate_ * elapsed.count(), suspect)) {
        accept(sample, pending_jump_ ? pending_jump_->interval + pending_jump_->age + elapsed : elapsed);
    } else if (!pending_jump_) {
        pending_jump_ = PendingJump{sample, elapsed};
    } else {
        pending_jump_->age += elapsed;
        if (const PendingJump jump = *pending_jump_; confirms_jump(sample)) {
            const float jump_rate = (jump.to - sample_) / jump.interval.count();
            accept(sample, jump.interval + jump.age);
            step_rate_ = jump_rate;
            confirmation_delay_ = jump.age;
        }
    }
}

/// The outlier gate. Between two samples, fingers can stop dead, or move three times as far as their speed
/// predicts. Beyond that range it allows `max_step_` and three standard deviations of noise.
bool FeatureFilter::passes_gate(float sample, float expected_step, bool suspect) const {
    const float step = sample - sample_;
    const float explained =
        std::clamp(step, std::min(0.0F, 3 * expected_step), std::max(0.0F, 3 * expected_step));
    return std::abs(step - explained) <= (suspect ? 0 : max_step_) + 3 * noise_;
}

bool FeatureFilter::confirms_jump(float sample) const {
    // A tracking error jumps and then stays put, while a real movement continues in the same direction.
    constexpr float kMinFurtherFraction = 0.25F;
    const bool continues = (sample - pending_jump_->to) / (pending_jump_->to - sample_) > kMinFurtherFraction;
    // Otherwise the jump must last as long as the quickest finger movement, less two sample intervals in
    // which the fingers could have moved unobserved.
    constexpr Seconds kMinMoveTime = from_ms(95);
    return continues || pending_jump_->age + 2 * pending_jump_->interval >= kMinMoveTime;
}

/// Estimates the noise from zigzags, which are two reversals in a row. Noise zigzags at about one sample in
/// three, and fingers hardly ever do, however fast they tap.
void FeatureFilter::update_noise(float step, float dt) {
    constexpr float kDeviationsPerZigzag = 4;
    constexpr float kNoiseTimeConstantS = 0.7F;
    const bool zigzags = step * steps_[0] < 0 && steps_[0] * steps_[1] < 0;
    const float size = zigzags ? std::min({std::abs(step), std::abs(steps_[0]), std::abs(steps_[1])}) : 0;
    noise_ = std::min(noise_ + dt / (dt + kNoiseTimeConstantS) * (kDeviationsPerZigzag * size - noise_),
                      max_step_ / 4);
    steps_ = {step, steps_[0]};
}

void FeatureFilter::accept(float sample, Seconds elapsed) {
    const float dt = std::max(elapsed.count(), 1e-4F);
    const float step = sample - sample_;
    update_noise(step, dt);
    constexpr float kValueTimeConstantS = 0.05F;
    constexpr float kRateTimeConstantS = 0.025F;
    const float innovation = sample - value_;
    // The gain nears 1 for an innovation well above three standard deviations, and has a floor for small
    // ones.
    const float gain =
        std::max(innovation * innovation / (innovation * innovation + 9 * noise_ * noise_ + 1e-12F),
                 dt / (dt + kValueTimeConstantS));
    value_ += gain * innovation;
    rate_ = (rate_ * kRateTimeConstantS + gain * innovation) / (kRateTimeConstantS + dt);
    step_rate_ = step / dt;
    sample_ = sample;
    pending_jump_.reset();
}

}  // namespace barehand
