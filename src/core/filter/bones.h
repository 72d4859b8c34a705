#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

template <int Size>
using Signal = Eigen::Matrix<float, Size, 1>;

/// A hand's pose as one state vector, so that filtering is a few long vector operations. Each joint has a
/// slot that holds a quaternion and a position. The wrist's are in the world, and every other joint's are in
/// its parent's frame. The slots are ordered wrist, palm, the four fingers' metacarpals, then the remaining
/// joints from thumb to little finger.
struct Bones {
    static constexpr int kSlotSize = 8;  // the last value is zero, which lets Eigen use vector instructions
    static constexpr int kSlots = kJointCount;
    /// A joint's offset from its parent is stored times this factor. Translating a bone's end then changes
    /// the vector about as much as rotating the bone by the same distance does.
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

/// Normalises a weighted sum of quaternions. Returns the identity if they cancel.
Quat rotation_from(const Eigen::Vector4f& coefficients);

/// Each joint's distance from its parent, in slot order without the wrist.
using BoneLengths = Eigen::Array<float, Bones::kSlots - 1, 1>;
BoneLengths lengths_m(const Bones& bones);

/// The slot's pose in metres, with its quaternion normalised.
Pose pose_in(const Bones& bones, Eigen::Index slot);

/// Converts world poses, which must be well formed, to a state vector. Since q and -q are the same rotation,
/// each quaternion takes the sign that is nearer to its value in `reference`.
Bones bones_of(const Joints& joints, const Bones& reference);

/// Forward kinematics, the inverse of bones_of: sets the joints' world poses, and leaves their radii.
void pose_joints(const Bones& bones, Joints& joints);

}  // namespace barehand
