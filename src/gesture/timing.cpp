#include "gesture/timing.h"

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
    const bool just_returned = open_since - scene.features.tracking_returned_at() < kJustReturned;
    return just_returned ? params.release_after_loss : params.release;
}

}  // namespace

bool Timing::take_look(const TimingParams& params, Time now) {
    if (now - looked_at_ < params.check_interval) {
        return false;
    }
    looked_at_ = now;
    return true;
}

void Timing::see(const TimingParams& params, const Scene& scene, const ShapeMatch& match) {
    const Time now = scene.now;
    if (engaged_) {
        travelled_ = travelled_ ||
                     (scene.hand.joints[kPalm].pose.position - engaged_where_).norm() > params.tap_travel_m;
        changing_since_ = match.holds ? std::nullopt : std::optional(changing_since_.value_or(now));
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
        engage(params, scene);
    }
}

void Timing::see_nothing() {
    changing_since_.reset();
    travelled_ = true;  // a release that was not seen is no tap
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

void Timing::engage(const TimingParams& params, const Scene& scene) {
    engaged_ = true;
    engaged_at_ = scene.now;
    engaged_where_ = scene.hand.joints[kPalm].pose.position;
    travelled_ = false;
    pulsed_at_ = params.mode == Mode::kPulse ? scene.now : pulsed_at_;
    changing_since_.reset();
    switched_on_ = params.mode == Mode::kLatch || (params.mode == Mode::kToggle && !switched_on_);
}

void Timing::disengage(const TimingParams& params, const Scene& scene) {
    engaged_ = false;
    disengaged_at_ = scene.now;
    changing_since_.reset();
    if (params.mode == Mode::kPulse || travelled_ || scene.now - engaged_at_ > params.tap) {
        first_tap_at_ = kLongAgo;
    } else if (params.mode == Mode::kTap || engaged_at_ - first_tap_at_ <= params.tap) {
        pulsed_at_ = scene.now;
        first_tap_at_ = kLongAgo;
    } else {
        first_tap_at_ = scene.now;
    }
}

}  // namespace barehand
