#pragma once

#include <optional>
#include <span>

#include "core/gesture/condition.h"

namespace barehand {

struct HeldPoseParams {
    GestureId gesture = 0;
    std::optional<BoneDirections> bones;  // none keeps the shape that the hand had when the gesture began
    FingerMask free_fingers;
};

/// While a gesture holds, fixes the fingers that the app sees, so that they do not fidget inside a held
/// object.
class HeldPose {
public:
    /// The first whose gesture is on applies.
    void step(std::span<const HeldPoseParams> poses, std::span<const GestureOutput> gestures, Side side,
              Seconds elapsed, MovingHand& hand);

private:
    void fix_finger(Finger finger, Side side, MovingHand& hand) const;

    std::optional<std::size_t> applied_;
    BoneDirections bones_ = BoneDirections::Zero();
    FingerMask free_fingers_;
    float share_ = 0;
};

}  // namespace barehand
