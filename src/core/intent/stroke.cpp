#include "core/intent/stroke.h"

#include <algorithm>

namespace barehand {

void Stroke::restart(const StrokeLimits& limits, float level) {
    closed_ = held_over_ = level >= limits.on;
    extreme_ = found_ = level;
    rest_ = std::min(level, limits.off);
}

void Stroke::update(const StrokeLimits& limits, float level, Seconds elapsed) {
    if (closed_) {
        constexpr float kReturnShare = 0.75F;
        constexpr float kFreshShare = 1.5F;
        extreme_ = std::min(std::max(extreme_, level), limits.deepest);
        const float way_back =
            std::min(std::max(kReturnShare * (extreme_ - rest_), limits.least_return), limits.most_return);
        if (level < limits.off || level < extreme_ - way_back) {
            closed_ = held_over_ = false;
            extreme_ = rest_ = level;
        } else if (held_over_ && level - found_ >= kFreshShare * limits.least_return) {
            // Found half closed, the fingers have now closed by a whole stroke.
            closed_ = held_over_ = false;
            extreme_ = found_;
        }
        return;
    }
    constexpr Seconds kRestMemory{1};
    rest_ = std::min(level, rest_ + (level - rest_) * (elapsed / (elapsed + kRestMemory)));
    extreme_ = std::min(extreme_, level);
    if (level >= limits.on && level - extreme_ >= limits.least_travel) {
        closed_ = true;
        extreme_ = level;
    }
}

}  // namespace barehand
