#pragma once

#include "intent/intent_params.h"

namespace barehand {

/// Notices fingers that set off toward a pinch or a trigger pull, well before either is decided. It goes by
/// the filtered hand, since speeds this low are lost in a tracker's noise.
class Approach {
public:
    void step(const IntentParams& params, Time now, Seconds elapsed, const MovingHand& hand);

    [[nodiscard]] bool is_under_way() const { return under_way_; }
    [[nodiscard]] Time onset() const { return onset_; }

private:
    bool under_way_ = false;
    Time onset_ = kLongAgo;
    float travel_m_ = 0;
};

}  // namespace barehand
