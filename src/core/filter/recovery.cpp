#include "core/filter/recovery.h"

#include <algorithm>

namespace barehand {

void Recovery::begin(const Bones& last_measured, const Bones& guessed, const Bones& found) {
    Bones before = last_measured;
    apply(before);
    offset_.values = guessed.values - found.values;
    // The blend counts as tracked, so it must show no pinch or fist that was only a guess. The fingers keep
    // only as much of their coasting as lies on the way between the two measurements.
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        const Signal<4> seen = found.orientation(slot) - before.orientation(slot);
        const Signal<4> coasted = guessed.orientation(slot) - before.orientation(slot);
        const float share = std::clamp(coasted.dot(seen) / (seen.squaredNorm() + 1e-12F), 0.0F, 1.0F);
        offset_.orientation(slot) = (share - 1) * seen;
    }
    share_left_ = 1;

    // A flicker leaves a far smaller offset. A quaternion changes by about half the angle.
    constexpr float kNoticeableM = from_mm(5);
    constexpr float kNoticeableTurn = from_degrees(5) / 2;
    noticeable_ = offset_.position(kWristSlot).norm() > kNoticeableM ||
                  offset_.values.cwiseAbs().maxCoeff() > kNoticeableTurn;
}

void Recovery::fade(const RecoveryParams& params, Seconds elapsed) {
    blending_ = share_left_ > 0 && noticeable_;
    const bool is_gradual = params.enabled && elapsed < params.blend;
    share_faded_ = is_gradual ? std::min(elapsed / params.blend, share_left_) : share_left_;
    share_left_ -= share_faded_;
}

void Recovery::apply(Bones& bones) const {
    if (share_left_ > 0) {
        bones.values += share_left_ * offset_.values;
    }
}

}  // namespace barehand
