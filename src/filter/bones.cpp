#include "filter/bones.h"

#include <array>
#include <cmath>

namespace barehand {
namespace {

// clang-format off
constexpr std::array<JointId, kJointCount> kJointInSlot{
    kWrist,
    kPalm, kIndexMetacarpal, kMiddleMetacarpal, kRingMetacarpal, kLittleMetacarpal,
    kThumbMetacarpal, kThumbProximal, kThumbDistal, kThumbTip,
    kIndexProximal, kIndexIntermediate, kIndexDistal, kIndexTip,
    kMiddleProximal, kMiddleIntermediate, kMiddleDistal, kMiddleTip,
    kRingProximal, kRingIntermediate, kRingDistal, kRingTip,
    kLittleProximal, kLittleIntermediate, kLittleDistal, kLittleTip,
};
// clang-format on

constexpr std::array<JointId, kJointCount> kParentOfSlot = [] {
    std::array<JointId, kJointCount> parents{};
    for (std::size_t slot = 0; slot < kJointCount; ++slot) {
        parents[slot] = parent_of(kJointInSlot[slot]);
    }
    return parents;
}();

}  // namespace

Quat rotation_from(const Eigen::Vector4f& coefficients) {
    const float squared_norm = coefficients.squaredNorm();
    return squared_norm > 1e-12F ? Quat(coefficients / std::sqrt(squared_norm)) : Quat::Identity();
}

Bones bones_of(const Joints& joints, const Bones& near) {
    Bones bones;
    std::array<Quat, kJointCount> undo;
    for (Eigen::Index slot = 0; slot < Bones::kSlots; ++slot) {
        const Pose& pose = joints[kJointInSlot[slot]].pose;
        Quat turn(pose.orientation.coeffs() / pose.orientation.norm());
        undo[kJointInSlot[slot]] = turn.conjugate();
        if (slot == kWristSlot) {
            bones.position(slot) = pose.position;
        } else {
            const JointId parent = kParentOfSlot[slot];
            turn = undo[parent] * turn;
            bones.position(slot) =
                undo[parent] * (pose.position - joints[parent].pose.position) * Bones::kOffsetUnitsPerM;
        }
        bones.orientation(slot) =
            turn.coeffs() * std::copysign(1.0F, turn.coeffs().dot(near.orientation(slot)));
    }
    return bones;
}

Pose pose_in(const Bones& bones, Eigen::Index slot) {
    return {rotation_from(bones.orientation(slot)),
            bones.position(slot) * (slot == kWristSlot ? 1 : 1 / Bones::kOffsetUnitsPerM)};
}

void pose_joints(const Bones& bones, Joints& joints) {
    joints[kWrist].pose = pose_in(bones, kWristSlot);
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        joints[kJointInSlot[slot]].pose = joints[kParentOfSlot[slot]].pose * pose_in(bones, slot);
    }
}

}  // namespace barehand
