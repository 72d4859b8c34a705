#include "core/filter/quality_check.h"

namespace barehand {
namespace {

/// The ways in which runtimes say, or show, that they have no hand to report.
Quality stand_in_fault(const Observation& seen, Novelty novelty) {
    return seen.guessed                  ? Quality::kUntracked
           : seen.is_at_origin()         ? Quality::kAtOrigin
           : seen.wrist_is_inside_head() ? Quality::kInsideHead
           : novelty == Novelty::kFrozen ? Quality::kFrozen
                                         : Quality::kGood;
}

}  // namespace

QualityCheck::Verdict QualityCheck::assess(const QualityParams& params, const Observation& seen,
                                           const Bones& sample, bool was_good) {
    const Novelty novelty = cadence_.observe(seen.now, *seen.joints, sample);
    if (!params.enabled) {
        forget_hand();
        return {Quality::kGood, novelty};
    }
    if (const Quality fault = stand_in_fault(seen, novelty); fault != Quality::kGood) {
        return {fault, novelty};
    }
    // A repeat is no new evidence: neither against a sample that was taken, nor for one that was refused.
    if (novelty == Novelty::kAwaiting && (was_good || (cadence_.is_camera() && judged_ != Quality::kGood))) {
        return {was_good ? Quality::kGood : judged_, novelty};
    }
    const Judge::Verdict verdict = judge_.assess(seen.now, sample);
    judged_ = verdict.quality;
    return {verdict.quality, novelty, verdict.jumped};
}

}  // namespace barehand
