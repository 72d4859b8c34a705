#pragma once

#include "filter/bones.h"
#include "filter/cadence.h"
#include "filter/hand_smoother.h"
#include "filter/judge.h"
#include "filter/observation.h"
#include "filter/params.h"
#include "filter/quality.h"

namespace barehand {

/// Barehand's own method: judge each sample, smooth and hold the good ones, coast over the rest, and blend
/// back.
class FiveStages {
public:
    /// Sets the poses of `joints`, unless there is neither a good sample nor a hand to continue.
    Quality step(const FilterParams& params, const Observation& seen, Joints& joints);

    /// Whether the latest sample was taken although it does not continue the one before.
    [[nodiscard]] bool has_jumped() const { return jumped_; }
    /// Whether the blend back from a gap moves the hand noticeably.
    [[nodiscard]] bool is_blending() const;

private:
    /// Where a step's hand comes from.
    enum class Basis { kMeasured, kAwaiting, kCoasted };

    Judge::Verdict assess(const Observation& seen, const Bones& sample, Novelty novelty);
    void follow(const FilterParams& params, const Observation& seen, const Bones& sample, Novelty novelty,
                bool jumped);
    void coast(const FilterParams& params, const Observation& seen);
    [[nodiscard]] Bones filled_in(const Observation& seen) const;
    [[nodiscard]] Bones carried_on(bool moving, const Observation& seen) const;

    Cadence cadence_;
    Judge judge_;
    HandSmoother smoother_;
    Time measured_at_{};
    Basis basis_ = Basis::kMeasured;
    Bones shown_;
    Bones recovery_offset_;    // from the measured hand to the coasted one, when they last parted
    float recovery_left_ = 0;  // the share of it that is still applied
    bool jumped_ = false;
};

}  // namespace barehand
