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

// Points are held as pure quaternions here: Eigen has vector instructions for their products, and none for
// turning a Vec3.
using Point = Eigen::Vector4f;

Point padded(const Vec3& point) { return {point.x(), point.y(), point.z(), 0}; }

Point turned(const Quat& turn, const Point& point) {
    return (turn * Quat(point) * turn.conjugate()).coeffs();
}

}  // namespace

Quat rotation_from(const Eigen::Vector4f& coefficients) {
    const float squared_norm = coefficients.squaredNorm();
    return squared_norm > 1e-12F ? Quat(coefficients / std::sqrt(squared_norm)) : Quat::Identity();
}

Bones bones_of(const Joints& joints, const Bones& near) {
    Bones bones;
    std::array<Quat, kJointCount> undo;
    std::array<Point, kJointCount> places;
    const auto take = [&](JointId joint) {
        const Pose& pose = joints[joint].pose;
        Quat turn(pose.orientation.coeffs() / pose.orientation.norm());
        undo[joint] = turn.conjugate();
        places[joint] = padded(pose.position);
        return turn;
    };
    const auto store = [&](Eigen::Index slot, const Quat& turn, const Point& place) {
        bones.orientation(slot) =
            turn.coeffs() * std::copysign(1.0F, turn.coeffs().dot(near.orientation(slot)));
        bones.padded_position(slot) = place;
        bones.padded_position(slot).w() = 0;
    };
    store(kWristSlot, take(kWrist), padded(joints[kWrist].pose.position));
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        const JointId joint = kJointInSlot[slot];
        const JointId parent = kParentOfSlot[slot];
        const Quat turn = undo[parent] * take(joint);
        store(slot, turn, turned(undo[parent], (places[joint] - places[parent]) * Bones::kOffsetUnitsPerM));
    }
    return bones;
}

Pose pose_in(const Bones& bones, Eigen::Index slot) {
    return {rotation_from(bones.orientation(slot)),
            bones.position(slot) * (slot == kWristSlot ? 1 : 1 / Bones::kOffsetUnitsPerM)};
}

void pose_joints(const Bones& bones, Joints& joints) {
    std::array<Point, kJointCount> places;
    joints[kWrist].pose = pose_in(bones, kWristSlot);
    places[kWrist] = padded(joints[kWrist].pose.position);
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        const JointId joint = kJointInSlot[slot];
        const JointId parent = kParentOfSlot[slot];
        const Quat turn = joints[parent].pose.orientation;
        places[joint] =
            places[parent] + turned(turn, bones.padded_position(slot)) * (1 / Bones::kOffsetUnitsPerM);
        joints[joint].pose.orientation = turn * rotation_from(bones.orientation(slot));
        joints[joint].pose.position = places[joint].head<3>();
    }
}

}  // namespace barehand
