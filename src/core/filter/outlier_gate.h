#pragma once

#include <optional>

#include "core/filter/bones.h"
#include "core/filter/quality.h"

namespace barehand {

/// A kinematic outlier gate. It rejects a sample whose bone lengths are implausible, or that the wrist cannot
/// have reached from the last accepted sample within limits of speed, acceleration and angular speed.
/// Rejected samples that agree with each other form a candidate track, which is accepted as a real jump after
/// 60 ms, unless its bone lengths are what fails.
class OutlierGate {
public:
    struct Result {
        Quality quality = Quality::kGood;
        bool jumped = false;  // accepted, but as a discontinuity
    };

    Result assess(Time now, const Bones& bones);

private:
    struct Sample {
        Time time{};
        Pose wrist;
        BoneLengths lengths_m = BoneLengths::Zero();
        std::optional<Vec3> velocity;
    };

    /// Returns the first limit that the move breaks, or kGood.
    static Quality check_limits(const Sample& from, const Sample& to);
    /// A distance between two samples that sums the differences in position, orientation and bone lengths.
    static float dissimilarity_m(const Sample& first, const Sample& second);
    void accept(const Sample& sample, bool continues);

    std::optional<Sample> accepted_;
    std::optional<Sample> candidate_;  // the latest of a run of rejected samples that agree with each other
    Time candidate_since_{};
    Quality candidate_fault_ = Quality::kGood;  // why the first of that run was rejected
};

}  // namespace barehand
