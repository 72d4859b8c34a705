#include "core/controller/arm_model.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// The slerp weight that turns the torso toward the head. The published gain is per frame at 60 Hz, and is
/// converted to `elapsed`. It is zero unless the hand is turning, so a glance moves nothing.
float torso_follow_weight(float hand_turn_rad, Seconds elapsed) {
    const float gain_per_frame = std::clamp((hand_turn_rad / elapsed.count() - 0.2F) / 45, 0.0F, 0.1F);
    return 1 - std::pow(1 - gain_per_frame, elapsed.count() * 60);
}

Vec3 neck_of(const Pose& head) {
    const Vec3 eyes_from_pivot_m(0, 0.075F, -0.08F);
    return head * Vec3(-eyes_from_pivot_m) + Vec3(0, eyes_from_pivot_m.y(), 0);
}

}  // namespace

ArmModel::Arm ArmModel::step(Side side, Seconds elapsed, const Pose& head, const Quat& pointing) {
    const Quat gaze = heading_of(head.orientation);
    torso_ = last_pointing_
                 ? torso_.slerp(torso_follow_weight(pointing.angularDistance(*last_pointing_), elapsed), gaze)
                       .normalized()
                 : gaze;
    last_pointing_ = pointing;

    const Vec3 direction = forward_of(torso_.conjugate() * pointing);
    const float swing_rad = angle_between({0, 0, -1}, direction);
    const Quat swing = shortest_arc({0, 0, -1}, direction);

    // Pointing upward raises the elbow, and gives the wrist a larger part of the rotation.
    const float pitch_deg = to_degrees(std::asin(std::clamp(direction.y(), -1.0F, 1.0F)));
    const float extension = std::clamp((pitch_deg - 7) / 53, 0.0F, 1.0F);
    const float wrist_weight = (1 - std::pow(swing_rad / kPi, 6.0F)) * (0.4F + 0.24F * extension);
    const Quat wrist_turn =
        Quat(Eigen::Vector4f((1 - wrist_weight) * Quat::Identity().coeffs() + wrist_weight * swing.coeffs()))
            .normalized();
    const Quat forearm = torso_ * wrist_turn.conjugate() * swing;

    Vec3 elbow_m = Vec3(0.195F, -0.5F, -0.005F) + extension * Vec3(-0.13F, 0.14F, -0.08F);
    elbow_m.x() *= mirror_sign(side);
    const Vec3 wrist = neck_of(head) + torso_ * elbow_m + forearm * Vec3(0, 0, -0.25F);
    return {wrist, wrist + forearm * wrist_turn * Vec3(0, 0, -0.05F)};
}

void place_joints(Joints& joints, Side side, const Vec3& wrist) {
    struct FingerBones {
        std::array<float, 3> root_mm;  // from the right wrist
        std::array<float, 4> lengths_mm;
    };
    constexpr std::array<FingerBones, kFingerCount> kBones{{{{-25, -15, -30}, {35, 33, 24, 0}},
                                                            {{-15, -5, -35}, {60, 39, 24, 22}},
                                                            {{-2, -5, -35}, {60, 43, 27, 24}},
                                                            {{11, -5, -33}, {56, 40, 26, 23}},
                                                            {{22, -7, -31}, {48, 31, 20, 21}}}};
    joints[kWrist].pose.position = wrist;
    for (const Finger finger : kFingers) {
        const auto& [root_mm, lengths_mm] = kBones[finger];
        const JointId root = metacarpal_of(finger);
        joints[root].pose.position =
            joints[kWrist].pose *
            Vec3(from_mm(1) * Vec3(mirror_sign(side) * root_mm[0], root_mm[1], root_mm[2]));
        for (std::size_t joint = root; joint < tip_of(finger); ++joint) {
            joints[joint + 1].pose.position =
                joints[joint].pose * Vec3(0, 0, -from_mm(lengths_mm[joint - root]));
        }
    }
    joints[kPalm].pose.position =
        (joints[kMiddleMetacarpal].pose.position + joints[kMiddleProximal].pose.position) / 2;
}

}  // namespace barehand
