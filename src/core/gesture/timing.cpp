#include "core/gesture/timing.h"

#include <algorithm>

namespace barehand {
namespace {

using Mode = TimingParams::Mode;

Seconds release_delay(const TimingParams& params, const Scene& scene, Time open_since) {
    // A throw is often seen to open only after its peak, or after a gap in tracking.
    constexpr Seconds kSwingMemory = from_ms(300);
    constexpr Seconds kJustReturned = from_ms(150);
    if (open_since - scene.features.swung_at() < kSwingMemory) {
        return params.release_in_swing;
    }
    const bool just_returned = open_since - scene.intent.presence.found_at < kJustReturned;
    return just_returned ? params.release_after_loss : params.release;
}

}  // namespace

bool Timing::take_check(const TimingParams& params, Time now) {
    if (params.check_interval > Seconds(0) && now - checked_at_ < params.check_interval) {
        return false;
    }
    checked_at_ = now;
    return true;
}

void Timing::see(const TimingParams& params, const Scene& scene, const ShapeMatch& match) {
    const Time now = scene.now;
    if (engaged_) {
        no_tap_ = no_tap_ || match.cancelled ||
                  (scene.hand.joints[kPalm].pose.position - engaged_where_).norm() > params.tap_travel_m;
        const Time gone_since = match.cancelled ? now : std::max(match.since, engaged_at_);
        changing_since_ = match.holds ? std::nullopt : std::optional(changing_since_.value_or(gone_since));
        if (changing_since_ && now - *changing_since_ >= release_delay(params, scene, *changing_since_) &&
            now - engaged_at_ >= params.min_on) {
            disengage(params, scene);
        }
        return;
    }
    // Noise around the threshold does not restart the hold, but the shape must be fully made at both ends of
    // it.
    const bool forming = match.may_start && (changing_since_ ? match.holds : match.starts);
    changing_since_ = forming ? std::optional(changing_since_.value_or(now)) : std::nullopt;
    if (changing_since_ && match.starts && now - *changing_since_ >= params.hold &&
        !is_cooling(params, now)) {
        engage(params, scene, match.held_over);
    }
}

void Timing::lose_sight() {
    changing_since_.reset();
    no_tap_ = true;  // a release that was not seen is no tap
}

void Timing::unlatch(Time now) {
    ended_at_ = switched_on_ ? now : ended_at_;
    switched_on_ = false;
}

bool Timing::on(const TimingParams& params, Time now) const {
    switch (params.mode) {
        case Mode::kHold:
            return engaged_;
        case Mode::kTap:
        case Mode::kDoubleTap:
        case Mode::kPulse:
            return now - pulsed_at_ < params.pulse;
        case Mode::kToggle:
        case Mode::kLatch:
            break;
    }
    return switched_on_;
}

void Timing::engage(const TimingParams& params, const Scene& scene, bool held_over) {
    engaged_ = true;
    engaged_at_ = scene.now;
    engaged_where_ = scene.hand.joints[kPalm].pose.position;
    changing_since_.reset();
    no_tap_ = held_over;
    // A shape that is held over still shows, for other gestures to build on, but it is no event.
    if (params.mode == Mode::kHold || params.mode == Mode::kLatch) {
        held_over_ = held_over && (held_over_ || !switched_on_);
        switched_on_ = params.mode == Mode::kLatch;
    } else if (params.mode == Mode::kPulse && !held_over) {
        pulsed_at_ = scene.now;
    } else if (params.mode == Mode::kToggle && !held_over) {
        switched_on_ = !switched_on_;
        ended_at_ = scene.now;
    }
}

void Timing::disengage(const TimingParams& params, const Scene& scene) {
    engaged_ = false;
    disengaged_at_ = scene.now;
    ended_at_ = params.mode == Mode::kHold ? *changing_since_ : ended_at_;
    changing_since_.reset();
    if (params.mode == Mode::kPulse || no_tap_ || scene.now - engaged_at_ > params.tap) {
        first_tap_at_ = kLongAgo;
    } else if (params.mode == Mode::kTap || engaged_at_ - first_tap_at_ <= params.tap) {
        pulsed_at_ = scene.now;
        first_tap_at_ = kLongAgo;
    } else {
        first_tap_at_ = scene.now;
    }
}

}  // namespace barehand
