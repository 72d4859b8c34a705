#pragma once

#include "core/intent/estimate.h"
#include "core/intent/intent_params.h"

namespace barehand {

/// What is believed of each finger: its bend, and its tip's gap to the thumb's.
class Fingers {
public:
    void restart(const Joints& joints);
    void update(const Joints& joints, Seconds elapsed);

    [[nodiscard]] const Estimate& gap_m(Finger finger) const { return fingers_[finger - kIndex].gap_m; }
    [[nodiscard]] const Estimate& bend_rad(Finger finger) const { return fingers_[finger - kIndex].bend_rad; }
    [[nodiscard]] bool is_in_doubt() const;
    /// How far the hand is closed into a grip: the bend that its gripping fingers all have.
    [[nodiscard]] float closure_rad(const IntentParams& params) const;
    [[nodiscard]] float predicted_closure_rad(const IntentParams& params, Seconds ahead) const;
    /// The median bend of the other fingers, which one stuck finger does not move. Masked fingers do not
    /// count.
    [[nodiscard]] float others_bend_rad(const IntentParams& params, Finger finger) const;
    /// How much further from the thumb the nearest other fingertip is. Masked fingers do not count.
    [[nodiscard]] float lead_m(const IntentParams& params, Finger finger) const;

private:
    struct Estimates {
        // In recorded taps and fists, fingers at rest seldom move further than this in one sample.
        Estimate gap_m{from_mm(18)};
        Estimate bend_rad{from_degrees(40)};
    };

    std::array<Estimates, kPinchingFingers.size()> fingers_;
};

}  // namespace barehand
