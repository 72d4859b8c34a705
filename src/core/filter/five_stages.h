#pragma once

#include <memory>

#include "core/filter/quality_check.h"
#include "core/filter/tuning.h"

namespace barehand {

/// Barehand's own method, as a chain: quality, smoothing, stillness, coasting and recovery.
class FiveStages {
public:
    explicit FiveStages(const Tuning& tuning);
    FiveStages(FiveStages&& other) noexcept;
    FiveStages& operator=(FiveStages&& other) noexcept;
    ~FiveStages();

    /// Forgets the hand, and allocates nothing.
    void reset();

    /// Sets the poses of `joints`, unless there is neither a good sample nor a hand to continue.
    Quality step(const FilterParams& params, const Observation& seen, Joints& joints);

    /// Whether the latest sample was taken although it does not continue the one before.
    [[nodiscard]] bool has_jumped() const { return verdict_.jumped; }
    /// Whether the way back from a guess has just moved the hand noticeably.
    [[nodiscard]] bool is_blending() const;
    /// How far that moved the wrist, if nothing is known of how the hand got to where it was found.
    [[nodiscard]] Vec3 relocation() const;
    /// The wrist's measured velocity, which has no part of a blend in it.
    [[nodiscard]] Velocity wrist_velocity() const;

private:
    /// Listed where they are called, so that a new stage is added to the chain in one file.
    struct Stages;

    [[nodiscard]] bool is_good() const { return verdict_.quality == Quality::kGood; }
    /// Returns whether it had to start afresh.
    bool measure(const FilterParams& params, const Observation& seen, const Bones& sample);
    [[nodiscard]] float rate_share(std::size_t part) const;
    [[nodiscard]] Bones guess(const FilterParams& params, const Observation& seen) const;

    const Tuning* tuning_;
    std::unique_ptr<Stages> stages_;

    QualityCheck::Verdict verdict_;
    Time measured_at_{};
    bool resting_ = false;  // at that time
    bool relocating_ = false;
    Time stepped_at_{};
    Bones shown_;
};

}  // namespace barehand
