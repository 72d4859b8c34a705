#pragma once

#include "core/intent/intent.h"
#include "core/intent/intent_params.h"

namespace barehand {

/// The greatest speed of any unmasked fingertip toward the thumb's tip, or of the index tip toward the palm,
/// as on a trigger.
float closing_speed_m_per_s(const IntentParams& params, const MovingHand& hand);
/// The speed at which the fingertip of a detected pinch or trigger pull is opening. It is 0 if there is none.
float parting_speed_m_per_s(const Intent& intent, const MovingHand& hand);

/// Detects the onset of a finger movement into or out of a pinch or a trigger pull, well before the press or
/// release is decided. Its speed comes from the filtered hand, since speeds this low are lost in raw noise.
class OnsetDetector {
public:
    void step(Time now, Seconds elapsed, float speed_m_per_s);

    /// Whether the speed and the travel since the onset are both above their thresholds.
    [[nodiscard]] bool is_moving() const { return moving_; }
    /// Slightly before the speed was last below the threshold of rest.
    [[nodiscard]] Time onset() const { return onset_; }

private:
    bool moving_ = false;
    Time onset_ = kLongAgo;
    float travel_m_ = 0;
};

}  // namespace barehand
