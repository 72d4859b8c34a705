#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// Tells camera-tracked joints from joints that are synthesized from a controller, for runtimes that do not
/// say which they give. Camera-tracked fingers always jitter. Synthesized fingers keep exactly the same shape
/// however the controller moves.
class JointProvenance {
public:
    /// `is_at_device` is false if the hand is far from the device, which synthesized joints never are.
    void step(Time now, const Joints& joints, bool device_moved, bool is_at_device);

    // Both are false until there is evidence.
    [[nodiscard]] bool is_from_camera() const;
    [[nodiscard]] bool is_synthesized() const { return is_synthesized_; }

private:
    Eigen::Vector4f gaps_m_ = Eigen::Vector4f::Zero();  // from the thumb's tip to each fingertip
    Time changed_at_ = kLongAgo;
    Seconds jittered_for_{0};
    bool is_synthesized_ = false;
};

}  // namespace barehand
