#pragma once

#include "core/intent/feature_filter.h"
#include "core/intent/intent_params.h"

namespace barehand {

/// The filtered features of the four fingers: each one's bend, and the gap from its tip to the thumb's.
class FingerFeatures {
public:
    void restart(const Joints& joints);
    void update(const Joints& joints, Seconds elapsed);

    [[nodiscard]] const FeatureFilter& gap_m(Finger finger) const { return fingers_[finger - kIndex].gap_m; }
    [[nodiscard]] const FeatureFilter& bend_rad(Finger finger) const {
        return fingers_[finger - kIndex].bend_rad;
    }
    [[nodiscard]] bool has_pending_jump() const;
    /// How far the hand is closed into a grip. It is the least bend among the grip fingers, except that the
    /// index may replace one that lags. With `grip_by_mean` it is their mean bend.
    [[nodiscard]] float closure_rad(const IntentParams& params) const;
    [[nodiscard]] float predicted_closure_rad(const IntentParams& params, Seconds ahead) const;
    /// The median bend of the other three fingers, so that one stuck finger does not affect it. Masked
    /// fingers are left out, and then it is the mean of the rest.
    [[nodiscard]] float others_bend_rad(const IntentParams& params, Finger finger) const;
    /// How much nearer to the thumb this fingertip is than the nearest other one, ignoring masked fingers.
    [[nodiscard]] float gap_margin_m(const IntentParams& params, Finger finger) const;

private:
    struct Filters {
        // In recorded taps and fists, fingers at rest seldom move further than this in one sample.
        FeatureFilter gap_m{from_mm(18)};
        FeatureFilter bend_rad{from_degrees(40)};
    };

    std::array<Filters, kPinchingFingers.size()> fingers_;
};

}  // namespace barehand
