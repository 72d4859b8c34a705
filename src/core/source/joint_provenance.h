#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// Tells a camera's joints from those that are made up from a controller, where the runtime does not say. A
/// camera's fingers always tremble. Made-up ones stay exactly as they are, however the controller moves.
class JointProvenance {
public:
    /// `is_at_device` is false if the hand is far from it, as made-up joints never are.
    void step(Time now, const Joints& joints, bool device_moved, bool is_at_device);

    // Both are false until there is evidence.
    [[nodiscard]] bool is_from_camera() const;
    [[nodiscard]] bool is_made_up() const { return is_made_up_; }

private:
    Eigen::Vector4f gaps_m_ = Eigen::Vector4f::Zero();  // from the thumb's tip to each other
    Time changed_at_ = kLongAgo;
    Seconds trembled_for_{0};
    bool is_made_up_ = false;
};

}  // namespace barehand
