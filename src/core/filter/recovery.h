#pragma once

#include "core/filter/bones.h"
#include "core/filter/filter_params.h"

namespace barehand {

/// The recovery stage: when measurements resume after a prediction, it adds the offset from the measured hand
/// to the predicted one to the output, and fades that offset linearly to zero.
class Recovery {
public:
    /// Starts a blend. The hand was `last_measured`, was then output as `predicted`, and is now `measured`.
    void begin(const Bones& last_measured, const Bones& predicted, const Bones& measured);
    /// Advances the blend. Call it at each step that has an accepted sample; the blend pauses at other steps.
    void fade(const RecoveryParams& params, Seconds elapsed);
    /// Adds what is left of the offset.
    void apply(Bones& bones) const;

    /// Whether the last fade() advanced a blend whose offset was large enough to notice.
    [[nodiscard]] bool is_blending() const { return blending_; }
    /// How far the last fade() moved the wrist.
    [[nodiscard]] Vec3 wrist_shift() const { return -last_weight_drop_ * offset_.position(kWristSlot); }

private:
    Bones offset_;
    float weight_ = 0;
    float last_weight_drop_ = 0;
    bool noticeable_ = false;
    bool blending_ = false;
};

}  // namespace barehand
