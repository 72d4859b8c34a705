#include "core/intent/presence.h"

namespace barehand {
namespace {

/// The debounce time of both losing and acquiring a hand. With one frame of a 23 Hz tracker and the time to
/// detect a freeze added, a lost hand's stick still centres within 0.3 s.
constexpr Seconds kPresenceDebounce = from_ms(180);
/// A tracker takes a few samples to fit the fingers of a hand that it has just found.
constexpr Seconds kFittingTime = from_ms(60);

}  // namespace

const Presence& PresenceTracker::step(Time now, const IntentInput& hand) {
    using State = Presence::State;
    presence_.seen = hand.filtered.tracked;
    presence_.blending = hand.blending;
    presence_.new_sample = presence_.seen && is_new_sample(now, hand.measured);
    if (presence_.seen) {
        update_tracked(now, hand);
    } else if (!hand.filtered.active) {
        presence_.state = State::kAbsent;
    } else if (now - sampled_at_ > kPresenceDebounce) {
        presence_.state = State::kLost;
    }
    stepped_at_ = now;
    return presence_;
}

/// A repeated sample is not new, unless it outlasts the slowest tracker's period: then the hand really is
/// still.
bool PresenceTracker::is_new_sample(Time now, const Joints& joints) {
    constexpr Seconds kMaxTrackerPeriod = from_ms(50);
    const Vec3& wrist = joints[kWrist].pose.position;
    const Vec3& index_tip = joints[kIndexTip].pose.position;
    if (wrist != last_wrist_ || index_tip != last_index_tip_) {
        last_wrist_ = wrist;
        last_index_tip_ = index_tip;
        changed_at_ = now;
        return true;
    }
    return now - changed_at_ >= kMaxTrackerPeriod;
}

void PresenceTracker::update_tracked(Time now, const IntentInput& hand) {
    using State = Presence::State;
    if (presence_.is_lost() || hand.jumped) {
        presence_.state = State::kFound;
        presence_.found_at = now;
        presence_.new_sample = true;
        tracked_for_ = Seconds(0);
    } else if (!presence_.is_steady()) {
        tracked_for_ += now - stepped_at_;
        const bool is_fitted =
            tracked_for_ > kFittingTime && !(presence_.state == State::kFound && hand.blending);
        presence_.state = !is_fitted                         ? State::kFound
                          : tracked_for_ < kPresenceDebounce ? State::kTentative
                                                             : State::kSteady;
    }
    if (presence_.new_sample) {
        presence_.sample_interval = now - sampled_at_;
        sampled_at_ = now;
    }
}

}  // namespace barehand
