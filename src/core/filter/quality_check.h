#pragma once

#include "core/filter/cadence.h"
#include "core/filter/filter_params.h"
#include "core/filter/judge.h"
#include "core/filter/observation.h"

namespace barehand {

/// The quality stage: whether a sample is to be used, and what it adds.
class QualityCheck {
public:
    struct Verdict {
        Quality quality = Quality::kMissing;
        Novelty novelty = Novelty::kFresh;
        bool jumped = false;  // good, but no continuation of what came before
    };

    /// `sample` holds the observation's joints. `was_good` is the verdict at the step before.
    Verdict assess(const QualityParams& params, const Observation& seen, const Bones& sample, bool was_good);
    /// The hand has gone. What was learnt of its tracker is kept.
    void forget_hand() { judge_ = {}; }

private:
    Cadence cadence_;
    Judge judge_;
    Quality judged_ = Quality::kGood;
};

}  // namespace barehand
