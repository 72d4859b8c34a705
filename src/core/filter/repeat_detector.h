#pragma once

#include <optional>

#include "core/filter/bones.h"

namespace barehand {

/// Whether a sample is new, and if it repeats the previous one exactly, why.
enum class SampleKind {
    kNew,
    kBetweenUpdates,  // a repeat: the tracker is slower than the app, and its next sample is not due yet
    kFrozen,          // a repeat: a camera has lost the hand without reporting it
    kResting,         // a repeat: a noise-free source holds the hand exactly still
};

/// Detects bit-identical samples and classifies them. Camera tracking is noisy, so it repeats only between
/// camera frames or when it has stalled. Drivers and scripts have no noise, and repeat for as long as the
/// hand rests.
class RepeatDetector {
public:
    /// `joints` must be well formed, and `bones` is the same sample as a state vector.
    SampleKind classify(Time now, const Joints& joints, const Bones& bones);

    /// Whether recent samples have the noise and the finger motion of camera tracking.
    [[nodiscard]] bool is_camera() const;

private:
    void record_new_sample(Time now, const Joints& joints);
    [[nodiscard]] bool is_noisy() const;

    Bones last_;               // the last new sample; far quicker to copy than the joints
    float index_reach_m_ = 0;  // from the wrist to the index tip, in that sample
    std::optional<Time> changed_at_;
    Seconds period_{0};  // the tracker's period: a decaying maximum of the time between new samples
    float previous_dt_ = 0;
    // Finite differences of the wrist's position. The jerk is per sample, and not divided by time.
    Vec3 velocity_ = Vec3::Zero();
    Vec3 acceleration_ = Vec3::Zero();
    Vec3 jerk_ = Vec3::Zero();
    float jerk_reversal_fraction_ = 0;  // the fraction of recent samples at which the jerk reversed
    float finger_motion_fraction_ = 0;  // the fraction at which the index tip moved relative to the wrist
};

}  // namespace barehand
