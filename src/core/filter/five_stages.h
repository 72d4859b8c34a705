#pragma once

#include <memory>

#include "core/filter/quality_check.h"
#include "core/filter/tuning.h"

namespace barehand {

/// Barehand's own filter method, a chain of five stages: quality (outlier rejection), smoothing (an
/// alpha-beta filter), stillness (a soft dead zone), coasting (dead reckoning) and recovery (a blend back to
/// the measurement). docs/design/filter.md has the equations.
class FiveStages {
public:
    explicit FiveStages(const Tuning& tuning);
    FiveStages(FiveStages&& other) noexcept;
    FiveStages& operator=(FiveStages&& other) noexcept;
    ~FiveStages();

    /// Forgets the hand, and allocates nothing.
    void reset();

    /// Sets the poses of `joints`, unless there is neither a good sample nor a hand to continue.
    Quality step(const FilterParams& params, const Observation& observation, Joints& joints);

    /// Whether the latest sample was accepted as a discontinuity.
    [[nodiscard]] bool has_jumped() const { return result_.jumped; }
    /// Whether the recovery blend moved the hand at this step, from an offset large enough to notice.
    [[nodiscard]] bool is_blending() const;
    /// How far the blend moved the wrist at this step, if it follows a restart of the smoothing. Else zero.
    [[nodiscard]] Vec3 blend_displacement() const;
    /// The wrist's estimated velocity, which excludes the motion of a recovery blend.
    [[nodiscard]] Velocity wrist_velocity() const;

private:
    /// Defined beside the code that calls them, so that a new stage is added to the chain in one file.
    struct Stages;

    [[nodiscard]] bool is_good() const { return result_.quality == Quality::kGood; }
    /// Feeds a sample to the smoothing and stillness stages. Returns whether they had to restart from it.
    bool update_estimate(const FilterParams& params, const Observation& observation, const Bones& sample);
    [[nodiscard]] float rate_confidence(std::size_t part) const;
    [[nodiscard]] Bones extrapolate(const FilterParams& params, const Observation& observation) const;

    const Tuning* tuning_;
    std::unique_ptr<Stages> stages_;

    QualityCheck::Result result_;
    Time measured_at_{};
    bool resting_ = false;               // whether the sample of that time was SampleKind::kResting
    bool blends_after_restart_ = false;  // whether the latest blend began with a restart
    Time stepped_at_{};
    Bones output_;
};

}  // namespace barehand
