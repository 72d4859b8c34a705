#pragma once

#include <optional>

#include "core/intent/approach.h"
#include "core/intent/grip.h"
#include "core/intent/pinch.h"
#include "core/intent/trigger_pull.h"

namespace barehand {

/// Decides what one hand means: its four pinches, its grip and its trigger pull. Nothing else does.
///
/// It reads the samples that the filter accepted, and not the filter's output. Smoothing would delay a click,
/// and would make a tracker's jump look like a movement.
class IntentStage {
public:
    /// Times must increase. The parameters may differ from one step to the next.
    const Intent& step(const IntentParams& params, Time now, Seconds elapsed, const Sighting& sighting,
                       const std::optional<Pose>& head);

    [[nodiscard]] const Intent& intent() const { return intent_; }

private:
    void decide(const Evidence& evidence, const Pose& palm, const std::optional<Pose>& head);
    bool is_leaving_fist(const Evidence& evidence, bool gripping);

    PresenceTracker presence_;
    Fingers fingers_;
    Approach approach_;
    Approach parting_;
    Grip grip_;
    TriggerPull pull_;
    std::array<Pinch, kPinchingFingers.size()> pinches_{Pinch(kIndex), Pinch(kMiddle), Pinch(kRing),
                                                        Pinch(kLittle)};
    Time clear_of_fist_at_ = kLongAgo;
    Intent intent_;
};

}  // namespace barehand
