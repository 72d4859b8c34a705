#pragma once

#include <optional>

#include "core/intent/adaptive_hysteresis.h"
#include "core/intent/detector_input.h"
#include "core/intent/trigger_pull_detector.h"

namespace barehand {

/// The state of the rest of the hand, as far as it affects a pinch.
struct PinchContext {
    bool gripping = false;
    bool leaving_fist = false;  // the index was folded into a fist, and has not come to rest since
    bool thumb_taken = false;   // another finger is pinching
    const Pose& palm;
    const std::optional<Pose>& head;
    const TriggerPullDetector& trigger_pull;
};

/// Detects one finger's pinch, by adaptive hysteresis on its gap to the thumb. The thumb also touches
/// fingertips in a fist, and on the way into and out of one. So a contact is debounced: it counts at once if
/// the hand is otherwise open, and must last longer the more the hand looks like a fist.
class PinchDetector {
public:
    explicit PinchDetector(Finger finger) : finger_(finger) {}

    void update(const DetectorInput& input, const PinchContext& context, Decision& decision);

private:
    /// Either the reason why a contact is not a pinch, or how long it must last to count as one.
    struct Assessment {
        HoldBack hold_back = HoldBack::kNone;
        Seconds debounce_time{0};
    };

    void update_hysteresis(const DetectorInput& input, const Decision& decision);
    [[nodiscard]] Assessment assess(const DetectorInput& input, const PinchContext& context) const;
    [[nodiscard]] static Assessment assess_index(const DetectorInput& input, const PinchContext& context);
    [[nodiscard]] static Assessment assess_index_beside_grip(const DetectorInput& input,
                                                             const PinchContext& context);
    [[nodiscard]] Assessment assess_other(const DetectorInput& input, const PinchContext& context) const;
    [[nodiscard]] bool has_become_a_fist(const DetectorInput& input, const PinchContext& context) const;

    Finger finger_;
    AdaptiveHysteresis hysteresis_;
    std::optional<Time> candidate_since_;  // the start of the contact's debounce time
    bool is_system_gesture_ = false;       // latched until the tips part
};

}  // namespace barehand
