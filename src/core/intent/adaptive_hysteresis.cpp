#include "core/intent/adaptive_hysteresis.h"

#include <algorithm>

namespace barehand {

void AdaptiveHysteresis::restart(const HysteresisLimits& limits, float level) {
    closed_ = held_over_ = level >= limits.on;
    extreme_ = restart_level_ = level;
    rest_level_ = std::min(level, limits.off);
}

void AdaptiveHysteresis::update(const HysteresisLimits& limits, float level, Seconds elapsed) {
    if (closed_) {
        constexpr float kReleaseFraction = 0.75F;
        constexpr float kNewPressFactor = 1.5F;
        extreme_ = std::min(std::max(extreme_, level), limits.max_peak);
        const float release_fall =
            std::min(std::max(kReleaseFraction * (extreme_ - rest_level_), limits.min_fall), limits.max_fall);
        if (level < limits.off || level < extreme_ - release_fall) {
            closed_ = held_over_ = false;
            extreme_ = rest_level_ = level;
        } else if (held_over_ && level - restart_level_ >= kNewPressFactor * limits.min_fall) {
            // The fingers were found half closed, and have since closed much further. Open the state, so that
            // the next update closes it as a new press.
            closed_ = held_over_ = false;
            extreme_ = restart_level_;
        }
        return;
    }
    constexpr Seconds kRestTimeConstant{1};
    rest_level_ =
        std::min(level, rest_level_ + (level - rest_level_) * (elapsed / (elapsed + kRestTimeConstant)));
    extreme_ = std::min(extreme_, level);
    if (level >= limits.on && level - extreme_ >= limits.min_rise) {
        closed_ = true;
        extreme_ = level;
    }
}

}  // namespace barehand
