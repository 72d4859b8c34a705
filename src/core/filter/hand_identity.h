#pragma once

#include <optional>

#include "core/hand/skeleton.h"

namespace barehand {

/// Notices when a tracker reports one hand as the other, whether it swaps the two, relabels one, or shows one
/// twice. Such a sample turns up where the other hand is or just was, and not where this one was.
class HandIdentity {
public:
    /// Whether each sample shows the other hand.
    PerHand<bool> step(Time now, const PerHand<const HandSample*>& samples);

private:
    struct Place {
        Time time = kLongAgo;
        Vec3 wrist = Vec3::Zero();
        Vec3 palm = Vec3::Zero();

        [[nodiscard]] float distance_m(const Place& other) const;
    };

    struct Track {
        Place trusted;
        Place mistaken;
        Time mistaken_since = kLongAgo;
    };

    [[nodiscard]] bool has_other_hands_history(Side side, const Place& place) const;

    PerHand<Track> tracks_;
};

}  // namespace barehand
