#pragma once

#include "core/intent/intent.h"
#include "core/intent/intent_params.h"

namespace barehand {

/// Of the quickest fingertip toward the thumb, or of the index toward the palm as on a trigger.
float closing_speed_m_per_s(const IntentParams& params, const MovingHand& hand);
/// Of the fingertip that makes a pinch or a pull, away from it.
float parting_speed_m_per_s(const Intent& intent, const MovingHand& hand);

/// Notices fingers that set off toward a pinch or a trigger pull, or away from it, well before that is
/// decided. It goes by the filtered hand, since speeds this low are lost in a tracker's noise.
class Approach {
public:
    void step(Time now, Seconds elapsed, float speed_m_per_s);

    [[nodiscard]] bool is_under_way() const { return under_way_; }
    [[nodiscard]] Time onset() const { return onset_; }

private:
    bool under_way_ = false;
    Time onset_ = kLongAgo;
    float travel_m_ = 0;
};

}  // namespace barehand
