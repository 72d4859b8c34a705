#pragma once

#include <optional>

#include "core/filter/filter_params.h"
#include "core/filter/first_steps.h"
#include "core/filter/five_stages.h"
#include "core/filter/observation.h"
#include "core/filter/one_euro.h"
#include "core/filter/quality.h"
#include "core/filter/tremor_filter.h"
#include "core/filter/velocity_estimator.h"
#include "core/hand/skeleton.h"

namespace barehand {

/// Turns one hand's raw samples into the hand that apps see, by the configured filter method. For any input
/// the result is finite, with unit quaternions and positive radii. It is tracked while samples are accepted,
/// active but untracked while it coasts, and inactive after the timeout. Each velocity is the finite
/// difference from the previous step's pose, except that the motion of a recovery blend is left out.
class HandFilter {
public:
    HandFilter() : HandFilter(kFittedTuning) {}
    /// The tuning must outlive the filter.
    explicit HandFilter(const Tuning& tuning) : five_stages_(tuning) { reset(); }

    /// Times must strictly increase. The parameters may differ from one step to the next. `origin` is the
    /// origin of the runtime's space, where some runtimes put a hand that they have lost.
    const MovingHand& step(const FilterParams& params, Time now, const HandSample& raw,
                           const std::optional<Pose>& head, const Vec3& origin = Vec3::Zero());

    [[nodiscard]] const MovingHand& hand() const { return hand_; }
    /// Whether the latest sample was accepted, and if not, why.
    [[nodiscard]] Quality quality() const { return quality_; }
    /// Whether that sample was accepted as a discontinuity.
    [[nodiscard]] bool has_jumped() const { return runs_five_stages() && five_stages_.has_jumped(); }
    /// Whether a recovery blend is moving the hand, so that its motion is not the user's.
    [[nodiscard]] bool is_blending() const { return runs_five_stages() && five_stages_.is_blending(); }
    /// Forgets the hand and its tracker, as after a recentre.
    void reset();

private:
    [[nodiscard]] bool runs_five_stages() const { return method_ == FilterMethod::kBarehand; }
    Quality run_method(const FilterParams& params, const Observation& observation);
    void post_process(const FilterParams& params, Seconds elapsed, bool was_active);
    [[nodiscard]] bool stays_active_without_sample(const FilterParams& params, Time now) const;

    FiveStages five_stages_;
    TremorFilter tremor_;
    VelocityEstimator velocity_estimator_;
    FirstSteps first_steps_;
    OneEuro one_euro_;
    std::optional<FilterMethod> method_;  // at the last accepted sample; none if the filter was off
    std::optional<Pose> head_;            // of the last step
    Time stepped_at_{};
    Time accepted_at_{};
    bool runtime_sets_tracked_ = false;  // some runtimes never set the flag, and then it means nothing
    Quality quality_ = Quality::kMissing;
    MovingHand hand_;
};

}  // namespace barehand
