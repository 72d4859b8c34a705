#include "core/controller/squeeze_latch.h"

#include <algorithm>

namespace barehand {

void SqueezeLatch::step(Seconds elapsed, bool is_busy, Channels& channels) {
    // The grace period grows only while the hand is busy, so a fist that merely passes through such a gesture
    // as it opens releases on time.
    constexpr Seconds kMaxGrace = from_ms(300);
    grace_ = std::clamp(grace_ + (is_busy ? elapsed : -elapsed), Seconds(0), kMaxGrace);
    const bool is_pressed = channels[kSqueeze] >= 0.5F;
    is_latched_ = is_latched_ && !is_pressed;
    is_squeezed_ = is_pressed || is_latched_ || (is_squeezed_ && grace_ > Seconds(0));
    if (is_squeezed_ && !is_pressed) {
        channels[kSqueeze] = 1;
    }
}

void SqueezeLatch::latch() {
    is_latched_ = is_squeezed_;
    grace_ = Seconds(0);
}

}  // namespace barehand
