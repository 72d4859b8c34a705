#pragma once

#include "core/filter/filter_params.h"
#include "core/filter/observation.h"
#include "core/filter/outlier_gate.h"
#include "core/filter/repeat_detector.h"

namespace barehand {

/// The quality stage: accepts or rejects each sample, and classifies repeats. It rejects the placeholders
/// that runtimes report for a lost hand, and passes the rest through the outlier gate.
class QualityCheck {
public:
    struct Result {
        Quality quality = Quality::kMissing;
        SampleKind kind = SampleKind::kNew;
        bool jumped = false;  // accepted, but as a discontinuity
    };

    /// `sample` is the observation as a state vector. `was_good` is whether the last sample was accepted.
    Result assess(const QualityParams& params, const Observation& observation, const Bones& sample,
                  bool was_good);
    /// Resets the outlier gate when the hand has gone. The statistics of the tracker are kept.
    void forget_hand() { gate_ = {}; }

private:
    RepeatDetector repeats_;
    OutlierGate gate_;
    Quality gate_quality_ = Quality::kGood;  // the gate's latest result
};

}  // namespace barehand
