#pragma once

#include <optional>

#include "hand/pose.h"

namespace barehand {

/// Where the user's body is taken to be: upright at the head, and turning after it lazily, so that a glance
/// does not turn it.
class Torso {
public:
    void step(Seconds elapsed, const std::optional<Pose>& head);
    [[nodiscard]] const std::optional<Pose>& pose() const { return pose_; }

private:
    std::optional<Pose> pose_;
};

/// The part of the hand's movement that the head made too. Walking gives all of it; a moving hand under a
/// still head, or the reverse, gives none.
Vec3 shared_shift(const Vec3& hand_shift, const Vec3& head_shift);
/// The same for a turn about the vertical.
float shared_yaw_rad(const Quat& hand_turn, const Quat& head_turn);

}  // namespace barehand
