#pragma once

#include <optional>

#include "core/hand/skeleton.h"

namespace barehand {

/// Google's 2019 Daydream arm model: where a held controller probably is, given only how it is turned.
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

/// Gives positions to joints of which only the orientations are known, using an adult's bones.
void place_joints(Joints& joints, Side side, const Vec3& wrist);

}  // namespace barehand
