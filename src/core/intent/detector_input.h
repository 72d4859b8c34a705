#pragma once

#include "core/intent/finger_features.h"
#include "core/intent/presence.h"

namespace barehand {

/// The input that the pinch, grip and trigger pull detectors share, at one new sample.
struct DetectorInput {
    Time now;
    const IntentParams& params;
    const Presence& presence;
    const FingerFeatures& fingers;

    [[nodiscard]] bool is_just_found() const { return presence.state == Presence::State::kFound; }
};

}  // namespace barehand
