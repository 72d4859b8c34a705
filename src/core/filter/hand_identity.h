#pragma once

#include <optional>

#include "core/hand/skeleton.h"

namespace barehand {

/// Detects a tracker's left/right confusion: it swaps the two hands, mislabels one, or reports one twice.
/// This is nearest-neighbour data association. A mislabelled sample lies where the other hand is or just was,
/// and not where this hand was.
class HandIdentity {
public:
    /// Returns, for each side, whether its sample is really of the other hand.
    PerHand<bool> step(Time now, const PerHand<const HandSample*>& samples);

private:
    struct Location {
        Time time = kLongAgo;
        Vec3 wrist = Vec3::Zero();
        Vec3 palm = Vec3::Zero();

        [[nodiscard]] float distance_m(const Location& other) const;
    };

    struct Track {
        Location accepted;     // the last sample that was accepted for this side
        Location mislabelled;  // the last that was rejected as the other hand's
        Time mislabelled_since = kLongAgo;
    };

    [[nodiscard]] bool continues_other_track(Side side, const Location& location) const;

    PerHand<Track> tracks_;
};

}  // namespace barehand
