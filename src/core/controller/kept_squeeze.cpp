#include "core/controller/kept_squeeze.h"

#include <algorithm>

namespace barehand {

void KeptSqueeze::step(Seconds elapsed, bool is_busy, Channels& channels) {
    // The grace is earned, so a fist that only passes through such a gesture as it opens lets go on time.
    constexpr Seconds kLongestGrace = from_ms(300);
    grace_ = std::clamp(grace_ + (is_busy ? elapsed : -elapsed), Seconds(0), kLongestGrace);
    const bool is_pressed = channels[kSqueeze] >= 0.5F;
    is_kept_ = is_kept_ && !is_pressed;
    is_squeezed_ = is_pressed || is_kept_ || (is_squeezed_ && grace_ > Seconds(0));
    if (is_squeezed_ && !is_pressed) {
        channels[kSqueeze] = 1;
    }
}

void KeptSqueeze::keep() {
    is_kept_ = is_squeezed_;
    grace_ = Seconds(0);
}

}  // namespace barehand
