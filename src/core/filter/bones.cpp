#include "core/filter/bones.h"

#include <array>
#include <cmath>

#include "core/filter/lanes.h"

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

constexpr std::array<Eigen::Index, kJointCount> kSlotOfJoint = [] {
    std::array<Eigen::Index, kJointCount> slots{};
    for (Eigen::Index slot = 0; slot < Bones::kSlots; ++slot) {
        slots[kJointInSlot[slot]] = slot;
    }
    return slots;
}();

// The four fingers are chains of the same length, so each takes one SIMD lane. The palm and the thumb are
// computed one joint at a time.
constexpr int kFingerJointCount = kIndexTip - kIndexMetacarpal + 1;

constexpr std::size_t finger_joint(int lane, int depth) {
    return kIndexMetacarpal + static_cast<std::size_t>(kFingerJointCount * lane + depth);
}

// A point is held as a pure quaternion here, because Eigen has vector instructions for quaternion products
// and none for rotating a Vec3.
using Point = Eigen::Vector4f;

Point rotated(const Quat& rotation, const Point& point) {
    return (rotation * Quat(point) * rotation.conjugate()).coeffs();
}

Quat normalized(const Quat& rotation) { return Quat(rotation.coeffs() / rotation.norm()); }

FourQuats normalized(const Eigen::Matrix<Lanes, 4, 1>& coefficients) {
    return FourQuats(coefficients * (Lanes(1) / coefficients.norm()));
}

void store_palm_and_thumb(const Joints& joints, const Bones& reference, Bones& bones) {
    const auto store = [&](JointId joint, const Quat& rotation, const Point& position) {
        const Eigen::Index slot = kSlotOfJoint[joint];
        bones.orientation(slot) =
            rotation.coeffs() * std::copysign(1.0F, rotation.coeffs().dot(reference.orientation(slot)));
        bones.padded_position(slot) = position;
        bones.padded_position(slot).w() = 0;
    };
    Quat parent = normalized(joints[kWrist].pose.orientation);
    Point parent_position = padded(joints[kWrist].pose.position);
    store(kWrist, parent, parent_position);
    for (const JointId joint : {kPalm, kThumbMetacarpal, kThumbProximal, kThumbDistal, kThumbTip}) {
        const Quat rotation = normalized(joints[joint].pose.orientation);
        const Point position = padded(joints[joint].pose.position);
        const Quat to_parent = parent.conjugate();
        store(joint, to_parent * rotation,
              rotated(to_parent, (position - parent_position) * Bones::kOffsetUnitsPerM));
        if (joint != kPalm) {
            parent = rotation;
            parent_position = position;
        }
    }
}

void store_fingers(const Joints& joints, const Bones& reference, Bones& bones) {
    FourQuats parent = normalized(joints[kWrist].pose.orientation).cast<Lanes>();
    FourVectors parent_position = joints[kWrist].pose.position.cast<Lanes>();
#pragma GCC unroll 5
    for (int depth = 0; depth < kFingerJointCount; ++depth) {
        const auto pose = [&](int lane) -> const Pose& { return joints[finger_joint(lane, depth)].pose; };
        const auto slot = [&](int lane) { return kSlotOfJoint[finger_joint(lane, depth)]; };
        const FourQuats rotation =
            normalized(into_lanes([&](int lane) { return pose(lane).orientation.coeffs(); }));
        const FourVectors position =
            into_lanes([&](int lane) { return padded(pose(lane).position); }).head<3>();
        const FourQuats to_parent = parent.conjugate();
        const FourQuats local_rotation = to_parent * rotation;
        const Lanes alignment = local_rotation.coeffs().dot(
            into_lanes([&](int lane) { return reference.orientation(slot(lane)); }));
        const Eigen::Matrix4f local_rotations =
            out_of_lanes<4>(local_rotation.coeffs() * copysign(1, alignment));
        const Eigen::Matrix4f offsets = out_of_lanes<3>(
            to_parent * FourVectors((position - parent_position) * Lanes(Bones::kOffsetUnitsPerM)));
        for (int lane = 0; lane < 4; ++lane) {
            bones.orientation(slot(lane)) = local_rotations.col(lane);
            bones.padded_position(slot(lane)) = offsets.col(lane);
        }
        parent = rotation;
        parent_position = position;
    }
}

void pose_palm_and_thumb(const Bones& bones, Joints& joints) {
    Quat parent = joints[kWrist].pose.orientation;
    Point parent_position = padded(joints[kWrist].pose.position);
    for (const JointId joint : {kPalm, kThumbMetacarpal, kThumbProximal, kThumbDistal, kThumbTip}) {
        const Eigen::Index slot = kSlotOfJoint[joint];
        const Quat rotation = parent * rotation_from(bones.orientation(slot));
        const Point position =
            parent_position + rotated(parent, bones.padded_position(slot)) * (1 / Bones::kOffsetUnitsPerM);
        joints[joint].pose = {rotation, position.head<3>()};
        if (joint != kPalm) {
            parent = rotation;
            parent_position = position;
        }
    }
}

void pose_fingers(const Bones& bones, Joints& joints) {
    FourQuats rotation = joints[kWrist].pose.orientation.cast<Lanes>();
    FourVectors position = joints[kWrist].pose.position.cast<Lanes>();
#pragma GCC unroll 5
    for (int depth = 0; depth < kFingerJointCount; ++depth) {
        const auto slot = [&](int lane) { return kSlotOfJoint[finger_joint(lane, depth)]; };
        const FourVectors offset =
            into_lanes([&](int lane) { return bones.padded_position(slot(lane)); }).head<3>();
        Eigen::Matrix<Lanes, 4, 1> local_rotation =
            into_lanes([&](int lane) { return bones.orientation(slot(lane)); });
        local_rotation.w() += Lanes(1e-12F);  // quaternions that cancel normalise to the identity
        position += rotation * offset * Lanes(1 / Bones::kOffsetUnitsPerM);
        rotation = rotation * normalized(local_rotation);
        const Eigen::Matrix4f rotations = out_of_lanes(rotation.coeffs());
        const Eigen::Matrix4f positions = out_of_lanes(position);
        for (int lane = 0; lane < 4; ++lane) {
            joints[finger_joint(lane, depth)].pose = {Quat(rotations.col(lane)),
                                                      positions.col(lane).head<3>()};
        }
    }
}

}  // namespace

Quat rotation_from(const Eigen::Vector4f& coefficients) {
    const float squared_norm = coefficients.squaredNorm();
    return squared_norm > 1e-12F ? Quat(coefficients / std::sqrt(squared_norm)) : Quat::Identity();
}

[[gnu::flatten]] Bones bones_of(const Joints& joints, const Bones& reference) {
    Bones bones{decltype(Bones::values)()};  // uninitialised, as every value is stored below
    store_palm_and_thumb(joints, reference, bones);
    store_fingers(joints, reference, bones);
    return bones;
}

[[gnu::flatten]] BoneLengths lengths_m(const Bones& bones) {
    constexpr Eigen::Index kCount = BoneLengths::SizeAtCompileTime;
    BoneLengths squares;
    for (Eigen::Index first = 0; first + 4 <= kCount; first += 4) {
        const FourVectors offsets =
            into_lanes([&](int lane) { return bones.padded_position(1 + first + lane); }).head<3>();
        squares.segment<4>(first) = offsets.squaredNorm().values;
    }
    static_assert(kCount % 4 == 1);
    squares[kCount - 1] = bones.position(kCount).squaredNorm();
    return squares.sqrt() / Bones::kOffsetUnitsPerM;
}

Pose pose_in(const Bones& bones, Eigen::Index slot) {
    return {rotation_from(bones.orientation(slot)),
            bones.position(slot) * (slot == kWristSlot ? 1 : 1 / Bones::kOffsetUnitsPerM)};
}

[[gnu::flatten]] void pose_joints(const Bones& bones, Joints& joints) {
    joints[kWrist].pose = pose_in(bones, kWristSlot);
    pose_palm_and_thumb(bones, joints);
    pose_fingers(bones, joints);
}

}  // namespace barehand
