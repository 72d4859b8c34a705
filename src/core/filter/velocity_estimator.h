#pragma once

#include "core/filter/lanes.h"

namespace barehand {

/// Computes each joint's linear and angular velocity as the finite difference from its previous pose.
class VelocityEstimator {
public:
    VelocityEstimator();

    /// The velocities are meaningless unless the previous step had the same hand.
    void step(Seconds elapsed, MovingHand& hand);

private:
    std::array<FourQuats, kJointGroups.size()> last_orientations_;
    std::array<Eigen::Vector4f, kJointCount> last_positions_;
};

}  // namespace barehand
