#include "core/filter/quality_check.h"

namespace barehand {
namespace {

/// Recognises the placeholders that runtimes report for a hand that they have lost. Returns kGood for none.
Quality placeholder_fault(const Observation& observation, SampleKind kind) {
    return observation.low_confidence           ? Quality::kUntracked
           : observation.is_at_origin()         ? Quality::kAtOrigin
           : observation.wrist_is_inside_head() ? Quality::kInsideHead
           : kind == SampleKind::kFrozen        ? Quality::kFrozen
                                                : Quality::kGood;
}

}  // namespace

QualityCheck::Result QualityCheck::assess(const QualityParams& params, const Observation& observation,
                                          const Bones& sample, bool was_good) {
    const SampleKind kind = repeats_.classify(observation.now, *observation.joints, sample);
    if (!params.enabled) {
        forget_hand();
        return {Quality::kGood, kind};
    }
    if (const Quality fault = placeholder_fault(observation, kind); fault != Quality::kGood) {
        return {fault, kind};
    }
    // A repeat is no new measurement, so it keeps the result of the sample that it repeats.
    if (kind == SampleKind::kBetweenUpdates &&
        (was_good || (repeats_.is_camera() && gate_quality_ != Quality::kGood))) {
        return {was_good ? Quality::kGood : gate_quality_, kind};
    }
    const OutlierGate::Result gated = gate_.assess(observation.now, sample);
    gate_quality_ = gated.quality;
    return {gated.quality, kind, gated.jumped};
}

}  // namespace barehand
