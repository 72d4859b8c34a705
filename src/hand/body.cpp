#include "hand/body.h"

#include <algorithm>
#include <cmath>

namespace barehand {

void Torso::step(Seconds elapsed, const std::optional<Pose>& head) {
    constexpr Seconds kFollowTime{1.5F};
    constexpr float kLargestTwistRad = from_degrees(50);
    if (!head) {
        pose_.reset();
        return;
    }
    Quat heading = heading_of(head->orientation);
    if (pose_) {
        const float twist_rad = to_rotation_vector(heading.conjugate() * pose_->orientation).y();
        const float kept_rad =
            std::clamp(twist_rad * std::exp(-elapsed / kFollowTime), -kLargestTwistRad, kLargestTwistRad);
        heading *= Quat(Eigen::AngleAxisf(kept_rad, Vec3::UnitY()));
    }
    pose_ = Pose{heading, head->position};
}

Vec3 shared_shift(const Vec3& hand_shift, const Vec3& head_shift) {
    const float agreement = hand_shift.dot(head_shift);
    return agreement > 0 ? Vec3(hand_shift * std::min(1.0F, agreement / hand_shift.squaredNorm()))
                         : Vec3::Zero();
}

float shared_yaw_rad(const Quat& hand_turn, const Quat& head_turn) {
    const float hand_rad = to_rotation_vector(hand_turn).y();
    const float head_rad = to_rotation_vector(head_turn).y();
    return std::clamp(hand_rad, std::min(0.0F, head_rad), std::max(0.0F, head_rad));
}

}  // namespace barehand
