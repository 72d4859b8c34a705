#include "core/filter/recovery.h"

#include <algorithm>

namespace barehand {

void Recovery::begin(const Bones& last_measured, const Bones& predicted, const Bones& measured) {
    Bones before = last_measured;
    apply(before);
    offset_.values = predicted.values - measured.values;
    // The hand counts as tracked during the blend, so it must not show a pinch or fist that was only
    // predicted. Each joint's predicted rotation is therefore projected onto the segment between its two
    // measurements.
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        const Signal<4> measured_change = measured.orientation(slot) - before.orientation(slot);
        const Signal<4> predicted_change = predicted.orientation(slot) - before.orientation(slot);
        const float fraction = std::clamp(
            predicted_change.dot(measured_change) / (measured_change.squaredNorm() + 1e-12F), 0.0F, 1.0F);
        offset_.orientation(slot) = (fraction - 1) * measured_change;
    }
    weight_ = 1;

    // A brief dropout leaves a far smaller offset than these. A quaternion changes by about half the angle.
    constexpr float kNoticeableM = from_mm(5);
    constexpr float kNoticeableQuatChange = from_degrees(5) / 2;
    noticeable_ = offset_.position(kWristSlot).norm() > kNoticeableM ||
                  offset_.values.cwiseAbs().maxCoeff() > kNoticeableQuatChange;
}

void Recovery::fade(const RecoveryParams& params, Seconds elapsed) {
    blending_ = weight_ > 0 && noticeable_;
    const bool is_gradual = params.enabled && elapsed < params.blend;
    last_weight_drop_ = is_gradual ? std::min(elapsed / params.blend, weight_) : weight_;
    weight_ -= last_weight_drop_;
}

void Recovery::apply(Bones& bones) const {
    if (weight_ > 0) {
        bones.values += weight_ * offset_.values;
    }
}

}  // namespace barehand
