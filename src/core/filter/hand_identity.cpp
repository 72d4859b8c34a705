#include "core/filter/hand_identity.h"

#include <algorithm>

namespace barehand {
namespace {

/// A location older than this is not compared with.
constexpr Seconds kTrackTimeout = from_ms(250);
/// The association gate: about the farthest that a hand moves between two samples.
constexpr float kAssociationGateM = from_mm(60);
/// Two real hands are further apart, even palm to palm.
constexpr float kOverlappingM = from_mm(20);
/// A label that has lasted this long is accepted, so that a false detection cannot disable a hand.
constexpr Seconds kMaxMislabelTime{2};

}  // namespace

float HandIdentity::Location::distance_m(const Location& other) const {
    return std::max((wrist - other.wrist).norm(), (palm - other.palm).norm());
}

PerHand<bool> HandIdentity::step(Time now, const PerHand<const HandSample*>& samples) {
    PerHand<std::optional<Location>> locations;
    PerHand<bool> suspected{};
    for (const Side side : kSides) {
        if (const HandSample& sample = *samples[side]; sample.active) {
            locations[side] = {now, sample.joints[kWrist].pose.position, sample.joints[kPalm].pose.position};
            suspected[side] = continues_other_track(side, *locations[side]);
        }
    }
    PerHand<bool> mislabelled{};
    for (const Side side : kSides) {
        if (!locations[side]) {
            continue;
        }
        Track& track = tracks_[side];
        if (now - track.mislabelled.time >= kTrackTimeout) {
            track.mislabelled_since = now;
        }
        // While the other hand is tracked under its own label, only a duplicate of it counts as mislabelled.
        const bool other_is_tracked = locations[other(side)] && !suspected[other(side)];
        mislabelled[side] =
            suspected[side] &&
            (other_is_tracked ? locations[side]->distance_m(*locations[other(side)]) < kOverlappingM
                              : now - track.mislabelled_since < kMaxMislabelTime);
        if (mislabelled[side]) {
            track.mislabelled = *locations[side];
        } else {
            track = {*locations[side]};
        }
    }
    return mislabelled;
}

bool HandIdentity::continues_other_track(Side side, const Location& location) const {
    const auto distance_m = [&](const Location& earlier) {
        // A location that has expired counts as far away.
        return location.time - earlier.time < kTrackTimeout ? location.distance_m(earlier) : 10;
    };
    const Track& own = tracks_[side];
    const float from_other_m =
        std::min(distance_m(tracks_[other(side)].accepted), distance_m(own.mislabelled));
    return from_other_m < kAssociationGateM && distance_m(own.accepted) > from_other_m + kAssociationGateM;
}

}  // namespace barehand
