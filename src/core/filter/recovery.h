#pragma once

#include "core/filter/bones.h"
#include "core/filter/filter_params.h"

namespace barehand {

/// The recovery stage: when a guess ends, the offset from the measured hand to the guessed one fades away.
class Recovery {
public:
    /// The hand was `last_measured`, then shown as `guessed`, and has now been `found`.
    void begin(const Bones& last_measured, const Bones& guessed, const Bones& found);
    /// Call at each step that has a good sample. A blend pauses over the others.
    void fade(const RecoveryParams& params, Seconds elapsed);
    void apply(Bones& bones) const;

    /// Whether the last fade moved the hand noticeably.
    [[nodiscard]] bool is_blending() const { return blending_; }
    /// How far the last fade moved the wrist.
    [[nodiscard]] Vec3 wrist_shift() const { return -share_faded_ * offset_.position(kWristSlot); }

private:
    Bones offset_;
    float share_left_ = 0;
    float share_faded_ = 0;
    bool noticeable_ = false;
    bool blending_ = false;
};

}  // namespace barehand
