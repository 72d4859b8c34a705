#pragma once

#include "core/filter/lanes.h"

namespace barehand {

/// Gives each joint the steady velocity that leads from its last pose to its present one.
class VelocityMeter {
public:
    VelocityMeter();

    /// The velocities mean nothing unless the step before had the same hand.
    void step(Seconds elapsed, MovingHand& hand);

private:
    std::array<FourQuats, kJointGroups.size()> last_orientations_;
    std::array<Eigen::Vector4f, kJointCount> last_positions_;
};

}  // namespace barehand
