#pragma once

#include <array>
#include <optional>

#include "core/hand/units.h"

namespace barehand {

/// Filters one scalar feature of the raw hand, such as a finger's bend. It is an outlier gate followed by an
/// adaptive low-pass filter. The filter estimates the noise and smooths only changes of that size, so it
/// follows a clean tracker without lag. The gate holds a jump that fingers cannot make as pending, until the
/// jump has lasted or has proved to be the start of a movement.
class FeatureFilter {
public:
    /// `max_step` is the most that the feature can change in one sample, starting from rest.
    explicit FeatureFilter(float max_step) : max_step_(max_step) {}

    /// Restarts from a sample that does not continue the last one. The noise estimate is kept.
    void restart(float sample);
    /// If the caller has another reason to `suspect` the sample, the gate allows nothing for `max_step`.
    void update(float sample, Seconds elapsed, bool suspect = false);

    [[nodiscard]] float value() const { return value_; }
    /// The rate of change per second, low-passed with a time constant of 25 ms.
    [[nodiscard]] float rate() const { return rate_; }
    /// The unsmoothed rate of change per second, between the last two accepted samples.
    [[nodiscard]] float step_rate() const { return step_rate_; }
    /// The estimated noise, as about one standard deviation.
    [[nodiscard]] float noise() const { return noise_; }
    /// The value extrapolated at its present rate, or the target of the pending jump if there is one.
    [[nodiscard]] float predicted(Seconds ahead) const {
        return pending_jump_ ? pending_jump_->to : value_ + rate_ * ahead.count();
    }
    [[nodiscard]] bool has_pending_jump() const { return pending_jump_.has_value(); }
    /// If this update confirmed a jump, how long the jump had been pending. Otherwise zero.
    [[nodiscard]] Seconds confirmation_delay() const { return confirmation_delay_; }

private:
    struct PendingJump {
        float to = 0;
        Seconds interval{0};  // the sample interval in which it happened
        Seconds age{0};       // the time since then
    };

    [[nodiscard]] bool passes_gate(float sample, float expected_step, bool suspect) const;
    [[nodiscard]] bool confirms_jump(float sample) const;
    void update_noise(float step, float dt);
    void accept(float sample, Seconds elapsed);

    float max_step_;
    float noise_ = 0;
    std::array<float, 2> steps_{};  // the last two changes between accepted samples, the newest first
    float sample_ = 0;              // the last accepted sample
    float value_ = 0;
    float rate_ = 0;
    float step_rate_ = 0;
    Seconds confirmation_delay_{0};
    std::optional<PendingJump> pending_jump_;
};

}  // namespace barehand
