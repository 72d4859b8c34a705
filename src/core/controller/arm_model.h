#pragma once

#include <optional>

#include "core/hand/skeleton.h"

namespace barehand {

/// Google's 2019 Daydream arm model, which estimates a controller's position from its orientation and the
/// head's pose.
class ArmModel {
public:
    struct Arm {
        Vec3 wrist;
        Vec3 controller;
    };

    /// `pointing` has -z along the controller.
    Arm step(Side side, Seconds elapsed, const Pose& head, const Quat& pointing);
    void reset() { last_pointing_.reset(); }

private:
    std::optional<Quat> last_pointing_;
    Quat torso_ = Quat::Identity();
};

/// Computes joint positions from their orientations by forward kinematics, with an adult's bone lengths.
void place_joints(Joints& joints, Side side, const Vec3& wrist);

}  // namespace barehand
