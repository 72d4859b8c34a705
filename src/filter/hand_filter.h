#pragma once

#include <optional>

#include "filter/bones.h"
#include "filter/cadence.h"
#include "filter/hand_smoother.h"
#include "filter/judge.h"
#include "filter/params.h"
#include "filter/quality.h"
#include "hand/skeleton.h"

namespace barehand {

/// Turns one hand's raw samples into the hand that apps see. Whatever comes in, the result is finite, with
/// unit quaternions and positive radii. It is tracked while it rests on a good sample, active but untracked
/// while it coasts, and inactive after that.
class HandFilter {
public:
    /// Times must strictly increase. The parameters may differ from one step to the next.
    const MovingHand& step(const FilterParams& params, Time now, const HandSample& raw,
                           const std::optional<Pose>& head);

    [[nodiscard]] const MovingHand& hand() const { return hand_; }
    /// The verdict on the latest sample.
    [[nodiscard]] Quality quality() const { return quality_; }
    void reset() { *this = HandFilter(); }

private:
    Cadence cadence_;
    Judge judge_;
    HandSmoother smoother_;
    Bones sample_;
    Bones shown_;
    Bones recovery_offset_;
    float recovery_left_ = 0;
    Time stepped_at_{};
    Time measured_at_{};
    Time good_at_{};
    bool runtime_sets_tracked_ = false;
    Quality quality_ = Quality::kMissing;
    MovingHand hand_;
};

}  // namespace barehand
