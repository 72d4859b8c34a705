#pragma once

#include "hand/skeleton.h"

namespace barehand {

/// Gives each joint the steady velocity that leads from its last pose to its present one.
class VelocityMeter {
public:
    /// The velocities mean nothing unless the step before had the same hand.
    void step(Seconds elapsed, MovingHand& hand);

private:
    struct Last {
        Quat undo = Quat::Identity();
        Eigen::Vector4f position = Eigen::Vector4f::Zero();
    };

    std::array<Last, kJointCount> last_;
};

}  // namespace barehand
