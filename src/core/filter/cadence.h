#pragma once

#include <optional>

#include "core/filter/bones.h"

namespace barehand {

/// What a sample adds to the one before it.
enum class Novelty {
    kFresh,
    kAwaiting,  // a repeat, while a slow tracker works on its next sample
    kFrozen,    // a repeat, from a camera that has lost the hand without saying so
    kResting,   // a repeat, because the hand really is exactly there
};

/// Explains bit-identical samples. Cameras are noisy and never repeat for long; drivers and scripts are
/// exact, and repeat for as long as the hand rests.
class Cadence {
public:
    /// The joints must be sound.
    Novelty observe(Time now, const Joints& joints, const Bones& bones);

    [[nodiscard]] bool is_camera() const;

private:
    void note_fresh(Time now, const Joints& joints);
    [[nodiscard]] bool is_noisy() const;

    Bones last_;  // far quicker to copy than the joints
    float index_reach_m_ = 0;
    std::optional<Time> changed_at_;
    Seconds period_{0};  // the longest recent wait for a fresh sample
    float previous_dt_ = 0;
    Vec3 velocity_ = Vec3::Zero();
    Vec3 acceleration_ = Vec3::Zero();
    Vec3 jerk_ = Vec3::Zero();
    float roughness_ = 0;      // the share of recent samples on which the jerk turned back
    float finger_motion_ = 0;  // the share on which the index moved against the wrist
};

}  // namespace barehand
