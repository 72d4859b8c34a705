#pragma once

#include <optional>

#include "core/filter/filter_params.h"
#include "core/filter/first_steps.h"
#include "core/filter/five_stages.h"
#include "core/filter/observation.h"
#include "core/filter/one_euro.h"
#include "core/filter/quality.h"
#include "core/filter/tremor.h"
#include "core/filter/velocity_meter.h"
#include "core/hand/skeleton.h"

namespace barehand {

/// Turns one hand's raw samples into the hand that apps see. Whatever comes in, the result is finite, with
/// unit quaternions and positive radii. It is tracked while it rests on a good sample, active but untracked
/// while it coasts, and inactive after that. Each velocity leads from the last step's pose to this one's,
/// except in a blend, when it is the hand's own.
class HandFilter {
public:
    HandFilter() : HandFilter(kFittedTuning) {}
    /// The tuning must outlive the filter.
    explicit HandFilter(const Tuning& tuning) : five_stages_(tuning) { reset(); }

    /// Times must strictly increase. The parameters may differ from one step to the next. `origin` is that of
    /// the runtime's space, where some park a hand that they have lost.
    const MovingHand& step(const FilterParams& params, Time now, const HandSample& raw,
                           const std::optional<Pose>& head, const Vec3& origin = Vec3::Zero());

    [[nodiscard]] const MovingHand& hand() const { return hand_; }
    /// The verdict on the latest sample.
    [[nodiscard]] Quality quality() const { return quality_; }
    /// Whether that sample was taken although it does not continue the one before.
    [[nodiscard]] bool has_jumped() const { return runs_five_stages() && five_stages_.has_jumped(); }
    /// Whether the hand is on its way back from a guess, so that its motion is not its own.
    [[nodiscard]] bool is_blending() const { return runs_five_stages() && five_stages_.is_blending(); }
    /// Forgets the hand and its tracker, as after a recentre.
    void reset();

private:
    [[nodiscard]] bool runs_five_stages() const { return method_ == FilterMethod::kBarehand; }
    Quality run_method(const FilterParams& params, const Observation& seen);
    void finish_pose(const FilterParams& params, Seconds elapsed, bool was_active);
    [[nodiscard]] bool outlives_bad_sample(const FilterParams& params, Time now) const;

    FiveStages five_stages_;
    TremorDamper tremor_;
    VelocityMeter velocities_;
    FirstSteps first_steps_;
    OneEuro one_euro_;
    std::optional<FilterMethod> method_;  // of the last step; none while the filter is off
    std::optional<Pose> head_;            // of the last step
    Time stepped_at_{};
    Time good_at_{};
    bool runtime_sets_tracked_ = false;
    Quality quality_ = Quality::kMissing;
    MovingHand hand_;
};

}  // namespace barehand
