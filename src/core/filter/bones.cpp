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

// The four fingers are chains of the same length, and are followed side by side. The palm and the thumb go
// alone.
constexpr int kFingerJointCount = kIndexTip - kIndexMetacarpal + 1;

constexpr std::size_t finger_joint(int lane, int depth) {
    return kIndexMetacarpal + static_cast<std::size_t>(kFingerJointCount * lane + depth);
}

// Points are held as pure quaternions here: Eigen has vector instructions for their products, and none for
// turning a Vec3.
using Point = Eigen::Vector4f;

Point turned(const Quat& turn, const Point& point) {
    return (turn * Quat(point) * turn.conjugate()).coeffs();
}

Quat unit(const Quat& turn) { return Quat(turn.coeffs() / turn.norm()); }

FourQuats unit(const Eigen::Matrix<Lanes, 4, 1>& coefficients) {
    return FourQuats(coefficients * (Lanes(1) / coefficients.norm()));
}

void store_palm_and_thumb(const Joints& joints, const Bones& near, Bones& bones) {
    const auto store = [&](JointId joint, const Quat& turn, const Point& place) {
        const Eigen::Index slot = kSlotOfJoint[joint];
        bones.orientation(slot) =
            turn.coeffs() * std::copysign(1.0F, turn.coeffs().dot(near.orientation(slot)));
        bones.padded_position(slot) = place;
        bones.padded_position(slot).w() = 0;
    };
    Quat parent = unit(joints[kWrist].pose.orientation);
    Point parent_place = padded(joints[kWrist].pose.position);
    store(kWrist, parent, parent_place);
    for (const JointId joint : {kPalm, kThumbMetacarpal, kThumbProximal, kThumbDistal, kThumbTip}) {
        const Quat turn = unit(joints[joint].pose.orientation);
        const Point place = padded(joints[joint].pose.position);
        const Quat undo = parent.conjugate();
        store(joint, undo * turn, turned(undo, (place - parent_place) * Bones::kOffsetUnitsPerM));
        if (joint != kPalm) {
            parent = turn;
            parent_place = place;
        }
    }
}

void store_fingers(const Joints& joints, const Bones& near, Bones& bones) {
    FourQuats parent = unit(joints[kWrist].pose.orientation).cast<Lanes>();
    FourVectors parent_place = joints[kWrist].pose.position.cast<Lanes>();
#pragma GCC unroll 5
    for (int depth = 0; depth < kFingerJointCount; ++depth) {
        const auto pose = [&](int lane) -> const Pose& { return joints[finger_joint(lane, depth)].pose; };
        const auto slot = [&](int lane) { return kSlotOfJoint[finger_joint(lane, depth)]; };
        const FourQuats turn = unit(into_lanes([&](int lane) { return pose(lane).orientation.coeffs(); }));
        const FourVectors place = into_lanes([&](int lane) { return padded(pose(lane).position); }).head<3>();
        const FourQuats undo = parent.conjugate();
        const FourQuats bend = undo * turn;
        const Lanes nearness =
            bend.coeffs().dot(into_lanes([&](int lane) { return near.orientation(slot(lane)); }));
        const Eigen::Matrix4f bends = out_of_lanes<4>(bend.coeffs() * copysign(1, nearness));
        const Eigen::Matrix4f offsets =
            out_of_lanes<3>(undo * FourVectors((place - parent_place) * Lanes(Bones::kOffsetUnitsPerM)));
        for (int lane = 0; lane < 4; ++lane) {
            bones.orientation(slot(lane)) = bends.col(lane);
            bones.padded_position(slot(lane)) = offsets.col(lane);
        }
        parent = turn;
        parent_place = place;
    }
}

void pose_palm_and_thumb(const Bones& bones, Joints& joints) {
    Quat parent = joints[kWrist].pose.orientation;
    Point parent_place = padded(joints[kWrist].pose.position);
    for (const JointId joint : {kPalm, kThumbMetacarpal, kThumbProximal, kThumbDistal, kThumbTip}) {
        const Eigen::Index slot = kSlotOfJoint[joint];
        const Quat turn = parent * rotation_from(bones.orientation(slot));
        const Point place =
            parent_place + turned(parent, bones.padded_position(slot)) * (1 / Bones::kOffsetUnitsPerM);
        joints[joint].pose = {turn, place.head<3>()};
        if (joint != kPalm) {
            parent = turn;
            parent_place = place;
        }
    }
}

void pose_fingers(const Bones& bones, Joints& joints) {
    FourQuats turn = joints[kWrist].pose.orientation.cast<Lanes>();
    FourVectors place = joints[kWrist].pose.position.cast<Lanes>();
#pragma GCC unroll 5
    for (int depth = 0; depth < kFingerJointCount; ++depth) {
        const auto slot = [&](int lane) { return kSlotOfJoint[finger_joint(lane, depth)]; };
        const FourVectors offset =
            into_lanes([&](int lane) { return bones.padded_position(slot(lane)); }).head<3>();
        Eigen::Matrix<Lanes, 4, 1> bend = into_lanes([&](int lane) { return bones.orientation(slot(lane)); });
        bend.w() += Lanes(1e-12F);  // a mix of quaternions that cancel becomes no turn
        place += turn * offset * Lanes(1 / Bones::kOffsetUnitsPerM);
        turn = turn * unit(bend);
        const Eigen::Matrix4f turns = out_of_lanes(turn.coeffs());
        const Eigen::Matrix4f places = out_of_lanes(place);
        for (int lane = 0; lane < 4; ++lane) {
            joints[finger_joint(lane, depth)].pose = {Quat(turns.col(lane)), places.col(lane).head<3>()};
        }
    }
}

}  // namespace

Quat rotation_from(const Eigen::Vector4f& coefficients) {
    const float squared_norm = coefficients.squaredNorm();
    return squared_norm > 1e-12F ? Quat(coefficients / std::sqrt(squared_norm)) : Quat::Identity();
}

[[gnu::flatten]] Bones bones_of(const Joints& joints, const Bones& near) {
    Bones bones{decltype(Bones::values)()};  // left unset, as all of it is stored
    store_palm_and_thumb(joints, near, bones);
    store_fingers(joints, near, bones);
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
