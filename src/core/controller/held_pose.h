#pragma once

#include <optional>
#include <span>

#include "core/gesture/condition.h"

namespace barehand {

struct HeldPoseParams {
    GestureId gesture = 0;
    std::optional<BoneDirections> bones;  // if empty, the shape that the hand had when the gesture began
    FingerMask free_fingers;              // these stay as tracked
};

/// Freezes the fingers that the app sees while a gesture is on, so that they do not jitter inside a held
/// object.
class HeldPose {
public:
    /// Applies the first of `poses` whose gesture is on to `hand`.
    void step(std::span<const HeldPoseParams> poses, std::span<const GestureOutput> gestures, Side side,
              Seconds elapsed, MovingHand& hand);

private:
    void freeze_finger(Finger finger, Side side, MovingHand& hand) const;

    std::optional<std::size_t> applied_;
    BoneDirections bones_ = BoneDirections::Zero();
    FingerMask free_fingers_;
    float blend_weight_ = 0;
};

}  // namespace barehand
