#include "core/intent/presence.h"

namespace barehand {
namespace {

/// A shorter gap is no loss, and a shorter sighting is no hand. With a frame of a 23 Hz tracker and the time
/// to notice a freeze, a stick still rests within 0.3 s.
constexpr Seconds kMoment = from_ms(180);
/// A tracker takes a few samples to fit the fingers of a hand that it has just found.
constexpr Seconds kFittingTime = from_ms(60);

}  // namespace

const Presence& PresenceTracker::step(Time now, const Sighting& sighting) {
    using State = Presence::State;
    presence_.seen = sighting.filtered.tracked;
    presence_.blending = sighting.blending;
    presence_.new_sample = presence_.seen && is_new_sample(now, sighting.measured);
    if (presence_.seen) {
        see(now, sighting);
    } else if (!sighting.filtered.active) {
        presence_.state = State::kAbsent;
    } else if (now - sampled_at_ > kMoment) {
        presence_.state = State::kLost;
    }
    stepped_at_ = now;
    return presence_;
}

/// A repeat adds no evidence, unless it outlasts the slowest tracker: then the hand really is still.
bool PresenceTracker::is_new_sample(Time now, const Joints& joints) {
    constexpr Seconds kSlowestTracker = from_ms(50);
    const Vec3& wrist = joints[kWrist].pose.position;
    const Vec3& index_tip = joints[kIndexTip].pose.position;
    if (wrist != last_wrist_ || index_tip != last_index_tip_) {
        last_wrist_ = wrist;
        last_index_tip_ = index_tip;
        changed_at_ = now;
        return true;
    }
    return now - changed_at_ >= kSlowestTracker;
}

void PresenceTracker::see(Time now, const Sighting& sighting) {
    using State = Presence::State;
    if (presence_.is_lost() || sighting.jumped) {
        presence_.state = State::kFound;
        presence_.found_at = now;
        presence_.new_sample = true;
        seen_for_ = Seconds(0);
    } else if (!presence_.is_steady()) {
        seen_for_ += now - stepped_at_;
        const bool is_fitted =
            seen_for_ > kFittingTime && !(presence_.state == State::kFound && sighting.blending);
        presence_.state = !is_fitted            ? State::kFound
                          : seen_for_ < kMoment ? State::kUnproven
                                                : State::kSteady;
    }
    if (presence_.new_sample) {
        presence_.sample_interval = now - sampled_at_;
        sampled_at_ = now;
    }
}

}  // namespace barehand
