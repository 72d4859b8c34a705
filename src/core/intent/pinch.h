#pragma once

#include <optional>

#include "core/intent/evidence.h"
#include "core/intent/stroke.h"
#include "core/intent/trigger_pull.h"

namespace barehand {

/// What the rest of the hand is doing, as far as it bears on a pinch.
struct PinchContext {
    bool gripping = false;
    bool leaving_fist = false;  // the index was folded into a fist, and has not come to rest since
    bool thumb_taken = false;   // another finger is pinching
    const Pose& palm;
    const std::optional<Pose>& head;
    const TriggerPull& index;
};

/// Decides whether one finger pinches. The thumb meets fingertips in fists too, and on the way into and out
/// of them. So a contact counts at once if nothing else explains it, and must last longer the more the hand
/// looks like a fist.
class Pinch {
public:
    explicit Pinch(Finger finger) : finger_(finger) {}

    void update(const Evidence& evidence, const PinchContext& context, Decision& decision);

private:
    /// Either what else explains a contact, or how long it must last.
    struct Assessment {
        HoldBack hold_back = HoldBack::kNone;
        Seconds proof_time{0};
    };

    void follow_tips(const Evidence& evidence, const Decision& decision);
    [[nodiscard]] Assessment assess(const Evidence& evidence, const PinchContext& context) const;
    [[nodiscard]] static Assessment assess_index(const Evidence& evidence, const PinchContext& context);
    [[nodiscard]] static Assessment assess_index_beside_grip(const Evidence& evidence,
                                                             const PinchContext& context);
    [[nodiscard]] Assessment assess_other(const Evidence& evidence, const PinchContext& context) const;
    [[nodiscard]] bool has_become_a_fist(const Evidence& evidence, const PinchContext& context) const;

    Finger finger_;
    Stroke stroke_;
    std::optional<Time> clean_since_;  // since when nothing else has explained the contact
    bool for_headset_ = false;
};

}  // namespace barehand
