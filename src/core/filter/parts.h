#pragma once

#include "core/filter/bones.h"
#include "core/filter/tuning.h"

namespace barehand {

/// A hand is filtered as eight parts: the wrist's orientation, its position, the palm, and the five fingers.
/// Each is at rest or in motion independently, so a pinch does not make the wrist jitter.
inline constexpr std::size_t kPartCount = 3 + kFingerCount;
inline constexpr std::size_t kWristOrientationPart = 0;
inline constexpr std::size_t kWristPositionPart = 1;

template <class Value>
using PerPart = std::array<Value, kPartCount>;

/// One part's segment of Bones::values, and its tuning. `of(bones)` is a view of that segment.
template <int Size>
struct Part {
    using Value = Signal<Size>;

    std::size_t index;
    int start;
    const PartTuning& tuning;

    auto of(Bones& bones) const { return Eigen::Map<Value, Eigen::Aligned16>(bones.values.data() + start); }
    [[nodiscard]] auto of(const Bones& bones) const {
        return Eigen::Map<const Value, Eigen::Aligned16>(bones.values.data() + start);
    }
};

/// Calls `visit` with each Part. Their sizes are compile-time constants, so that Eigen unrolls the work.
template <class Visit>
void for_each_part(const Tuning& tuning, Visit visit) {
    constexpr int kHalfSlot = Bones::kSlotSize / 2;
    constexpr int kPalmSize = 5 * Bones::kSlotSize;
    constexpr int kFingerSize = 4 * Bones::kSlotSize;
    visit(Part<kHalfSlot>{kWristOrientationPart, 0, tuning.wrist_orientation});
    visit(Part<kHalfSlot>{kWristPositionPart, kHalfSlot, tuning.wrist_position});
    visit(Part<kPalmSize>{kWristPositionPart + 1, Bones::kSlotSize, tuning.fingers});
    int start = Bones::kSlotSize + kPalmSize;
    for (std::size_t index = kPartCount - kFingerCount; index < kPartCount; ++index, start += kFingerSize) {
        visit(Part<kFingerSize>{index, start, tuning.fingers});
    }
}

}  // namespace barehand
