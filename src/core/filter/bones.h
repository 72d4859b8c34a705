#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

template <int Size>
using Signal = Eigen::Matrix<float, Size, 1>;

/// A hand as one vector, so that filtering is a few long vector operations. Each joint has a slot of a
/// quaternion and a position: the wrist's in the world, the others' in their parent's frame. The slots run
/// wrist, palm with the four metacarpals, then thumb to little finger.
struct Bones {
    static constexpr int kSlotSize = 8;  // the last value is zero, which lets Eigen use vector instructions
    static constexpr int kSlots = kJointCount;
    /// Offsets are stored scaled, so that moving a bone's end weighs about as much as turning it there.
    static constexpr float kOffsetUnitsPerM = 8;

    Signal<kSlots * kSlotSize> values = Signal<kSlots * kSlotSize>::Zero();

    auto orientation(Eigen::Index slot) { return values.segment<4>(slot * kSlotSize); }
    auto position(Eigen::Index slot) { return values.segment<3>(slot * kSlotSize + 4); }
    auto padded_position(Eigen::Index slot) { return values.segment<4>(slot * kSlotSize + 4); }
    [[nodiscard]] auto padded_position(Eigen::Index slot) const {
        return values.segment<4>(slot * kSlotSize + 4);
    }
    [[nodiscard]] auto orientation(Eigen::Index slot) const { return values.segment<4>(slot * kSlotSize); }
    [[nodiscard]] auto position(Eigen::Index slot) const { return values.segment<3>(slot * kSlotSize + 4); }
};

inline constexpr Eigen::Index kWristSlot = 0;

/// Normalises a mix of quaternions, even one in which they cancel.
Quat rotation_from(const Eigen::Vector4f& coefficients);

/// Of every slot but the wrist's.
using BoneLengths = Eigen::Array<float, Bones::kSlots - 1, 1>;
BoneLengths lengths_m(const Bones& bones);

/// The slot's pose in metres, with its quaternion normalised.
Pose pose_in(const Bones& bones, Eigen::Index slot);

/// Each quaternion takes the sign that is nearer to its value in `near`. The joints must be sound.
Bones bones_of(const Joints& joints, const Bones& near);

/// Sets the joints' poses, and leaves their radii.
void pose_joints(const Bones& bones, Joints& joints);

}  // namespace barehand
