#pragma once

#include <optional>

#include "core/intent/grip_detector.h"
#include "core/intent/onset_detector.h"
#include "core/intent/pinch_detector.h"
#include "core/intent/trigger_pull_detector.h"

namespace barehand {

/// Detects one hand's four pinches, its grip and its trigger pull. Every later stage uses these decisions.
/// It reads the raw samples that the filter accepted, and not the filter's output, because smoothing would
/// delay a click and would make a tracker's jump look like a movement.
class IntentStage {
public:
    /// Times must increase. The parameters may differ from one step to the next.
    const Intent& step(const IntentParams& params, Time now, Seconds elapsed, const IntentInput& hand,
                       const std::optional<Pose>& head);

    [[nodiscard]] const Intent& intent() const { return intent_; }

private:
    void decide(const DetectorInput& input, const Pose& palm, const std::optional<Pose>& head);
    bool is_leaving_fist(const DetectorInput& input, bool gripping);

    PresenceTracker presence_;
    FingerFeatures fingers_;
    OnsetDetector approach_;
    OnsetDetector parting_;
    GripDetector grip_;
    TriggerPullDetector pull_;
    std::array<PinchDetector, kPinchingFingers.size()> pinches_{PinchDetector(kIndex), PinchDetector(kMiddle),
                                                                PinchDetector(kRing), PinchDetector(kLittle)};
    Time fist_lockout_until_ = kLongAgo;
    Intent intent_;
};

}  // namespace barehand
