#include "core/filter/hand_identity.h"

#include <algorithm>

namespace barehand {
namespace {

constexpr Seconds kPlaceMemory = from_ms(250);
/// About as far as a hand goes between two samples.
constexpr float kSameHandM = from_mm(60);
/// Two real hands are further apart, even palm to palm.
constexpr float kOverlappingM = from_mm(20);
/// A label that has stood for this long is believed, so that a wrong guess here cannot disable a hand.
constexpr Seconds kLongestMistake{2};

}  // namespace

float HandIdentity::Place::distance_m(const Place& other) const {
    return std::max((wrist - other.wrist).norm(), (palm - other.palm).norm());
}

PerHand<bool> HandIdentity::step(Time now, const PerHand<const HandSample*>& samples) {
    PerHand<std::optional<Place>> places;
    PerHand<bool> suspected{};
    for (const Side side : kSides) {
        if (const HandSample& sample = *samples[side]; sample.active) {
            places[side] = {now, sample.joints[kWrist].pose.position, sample.joints[kPalm].pose.position};
            suspected[side] = has_other_hands_history(side, *places[side]);
        }
    }
    PerHand<bool> mistaken{};
    for (const Side side : kSides) {
        if (!places[side]) {
            continue;
        }
        Track& track = tracks_[side];
        if (now - track.mistaken.time >= kPlaceMemory) {
            track.mistaken_since = now;
        }
        // While the other hand is itself in sight, only a copy of it is mistaken.
        const bool other_is_in_sight = places[other(side)] && !suspected[other(side)];
        mistaken[side] = suspected[side] &&
                         (other_is_in_sight ? places[side]->distance_m(*places[other(side)]) < kOverlappingM
                                            : now - track.mistaken_since < kLongestMistake);
        if (mistaken[side]) {
            track.mistaken = *places[side];
        } else {
            track = {*places[side]};
        }
    }
    return mistaken;
}

bool HandIdentity::has_other_hands_history(Side side, const Place& place) const {
    const auto distance_m = [&](const Place& earlier) {
        return place.time - earlier.time < kPlaceMemory ? place.distance_m(earlier) : 10;
    };
    const Track& own = tracks_[side];
    const float from_other_m = std::min(distance_m(tracks_[other(side)].trusted), distance_m(own.mistaken));
    return from_other_m < kSameHandM && distance_m(own.trusted) > from_other_m + kSameHandM;
}

}  // namespace barehand
