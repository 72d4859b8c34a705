#pragma once

#include "filter/quality_check.h"
#include "filter/recovery.h"
#include "filter/smoothing.h"
#include "filter/stillness.h"

namespace barehand {

/// Barehand's own method, as a chain: quality, smoothing, stillness, coasting and recovery.
class FiveStages {
public:
    explicit FiveStages(const Tuning& tuning) : tuning_(&tuning) {}

    /// Sets the poses of `joints`, unless there is neither a good sample nor a hand to continue.
    Quality step(const FilterParams& params, const Observation& seen, Joints& joints);

    [[nodiscard]] const Tuning& tuning() const { return *tuning_; }
    /// Whether the latest sample was taken although it does not continue the one before.
    [[nodiscard]] bool has_jumped() const { return verdict_.jumped; }
    /// Whether the way back from a guess has just moved the hand noticeably.
    [[nodiscard]] bool is_blending() const { return is_good() && recovery_.is_blending(); }
    /// How far that moved the wrist, if nothing is known of how the hand got to where it was found.
    [[nodiscard]] Vec3 relocation() const { return relocating_ ? recovery_.wrist_shift() : Vec3::Zero(); }
    /// The wrist's measured velocity, which has no part of a blend in it.
    [[nodiscard]] Velocity wrist_velocity() const;

private:
    [[nodiscard]] bool is_good() const { return verdict_.quality == Quality::kGood; }
    /// Returns whether it had to start afresh.
    bool measure(const FilterParams& params, const Observation& seen, const Bones& sample);
    [[nodiscard]] float rate_share(std::size_t part) const;
    [[nodiscard]] Bones guess(const FilterParams& params, const Observation& seen) const;

    const Tuning* tuning_;
    QualityCheck quality_;
    Smoothing smoothing_;
    Stillness stillness_;
    Recovery recovery_;

    QualityCheck::Verdict verdict_;
    Time measured_at_{};
    bool resting_ = false;  // at that time
    bool relocating_ = false;
    Time stepped_at_{};
    Bones shown_;
};

}  // namespace barehand
