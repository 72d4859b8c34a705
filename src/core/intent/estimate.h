#pragma once

#include <array>
#include <optional>

#include "core/hand/units.h"

namespace barehand {

/// What is believed of one number, such as a finger's bend, given a tracker's samples. It measures their
/// noise and smooths by no more than that, so a clean tracker is followed without lag. It ignores a jump that
/// fingers cannot make, until the jump has lasted or has turned out to be the start of a movement.
class Estimate {
public:
    /// `largest_step` is how far the number can go in one sample from rest.
    explicit Estimate(float largest_step) : largest_step_(largest_step) {}

    /// This sample does not continue the last. What is known of the noise is kept.
    void restart(float sample);
    /// If the sample is `suspect` for another reason, any change beyond the noise counts as a jump.
    void update(float sample, Seconds elapsed, bool suspect = false);

    [[nodiscard]] float value() const { return value_; }
    /// Per second, averaged over about 25 ms.
    [[nodiscard]] float rate() const { return rate_; }
    /// Per second, between the last two samples that were believed.
    [[nodiscard]] float step_rate() const { return step_rate_; }
    /// About one standard deviation.
    [[nodiscard]] float noise() const { return noise_; }
    /// Where it will be if it goes on as it is, or if the jump that is in doubt turns out to be true.
    [[nodiscard]] float predicted(Seconds ahead) const {
        return jump_ ? jump_->to : value_ + rate_ * ahead.count();
    }
    [[nodiscard]] bool is_in_doubt() const { return jump_.has_value(); }
    /// How long the present value was doubted before it was believed.
    [[nodiscard]] Seconds delay() const { return delay_; }

private:
    struct Jump {
        float to = 0;
        Seconds took{0};
        Seconds age{0};
    };

    [[nodiscard]] bool is_reachable(float sample, float expected_step, bool suspect) const;
    [[nodiscard]] bool confirms_jump(float sample) const;
    void learn_noise(float step, float dt);
    void accept(float sample, Seconds elapsed);

    float largest_step_;
    float noise_ = 0;
    std::array<float, 2> steps_{};  // the newest first
    float sample_ = 0;              // the last that was believed
    float value_ = 0;
    float rate_ = 0;
    float step_rate_ = 0;
    Seconds delay_{0};
    std::optional<Jump> jump_;
};

}  // namespace barehand
