#include "core/gesture/timing.h"

#include <algorithm>

namespace barehand {
namespace {

using Mode = TimingParams::Mode;

Seconds release_delay(const TimingParams& params, const Scene& scene, Time open_since) {
    // A throw is often seen to open only after its peak, or after a gap in tracking.
    constexpr Seconds kSwingWindow = from_ms(300);
    constexpr Seconds kReacquisitionWindow = from_ms(150);
    if (open_since - scene.features.last_swing_at() < kSwingWindow) {
        return params.release_in_swing;
    }
    const bool just_returned = open_since - scene.intent.presence.found_at < kReacquisitionWindow;
    return just_returned ? params.release_after_loss : params.release;
}

}  // namespace

bool Timing::start_check_if_due(const TimingParams& params, Time now) {
    if (params.check_interval > Seconds(0) && now - checked_at_ < params.check_interval) {
        return false;
    }
    checked_at_ = now;
    return true;
}

void Timing::update(const TimingParams& params, const Scene& scene, const ShapeMatch& match) {
    const Time now = scene.now;
    if (engaged_) {
        tap_disqualified_ =
            tap_disqualified_ || match.cancelled ||
            (scene.hand.joints[kPalm].pose.position - engaged_position_).norm() > params.tap_travel_m;
        const Time gone_since = match.cancelled ? now : std::max(match.since, engaged_at_);
        transition_since_ =
            match.holds ? std::nullopt : std::optional(transition_since_.value_or(gone_since));
        if (transition_since_ &&
            now - *transition_since_ >= release_delay(params, scene, *transition_since_) &&
            now - engaged_at_ >= params.min_on) {
            disengage(params, scene);
        }
        return;
    }
    // The hold timer starts and completes at the on threshold. In between, the off threshold is enough, so
    // that noise does not restart it.
    const bool is_engaging = match.may_start && (transition_since_ ? match.holds : match.starts);
    transition_since_ = is_engaging ? std::optional(transition_since_.value_or(now)) : std::nullopt;
    if (transition_since_ && match.starts && now - *transition_since_ >= params.hold &&
        !is_in_cooldown(params, now)) {
        engage(params, scene, match.held_over);
    }
}

void Timing::on_tracking_lost() {
    transition_since_.reset();
    tap_disqualified_ = true;  // a release that was not seen is no tap
}

void Timing::unlatch(Time now) {
    ended_at_ = latched_ ? now : ended_at_;
    latched_ = false;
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
    return latched_;
}

void Timing::engage(const TimingParams& params, const Scene& scene, bool held_over) {
    engaged_ = true;
    engaged_at_ = scene.now;
    engaged_position_ = scene.hand.joints[kPalm].pose.position;
    transition_since_.reset();
    tap_disqualified_ = held_over;
    // A held-over shape turns a hold or a latch on, so that other gestures can use it. It fires no pulse or
    // toggle.
    if (params.mode == Mode::kHold || params.mode == Mode::kLatch) {
        held_over_ = held_over && (held_over_ || !latched_);
        latched_ = params.mode == Mode::kLatch;
    } else if (params.mode == Mode::kPulse && !held_over) {
        pulsed_at_ = scene.now;
    } else if (params.mode == Mode::kToggle && !held_over) {
        latched_ = !latched_;
        ended_at_ = scene.now;
    }
}

void Timing::disengage(const TimingParams& params, const Scene& scene) {
    engaged_ = false;
    disengaged_at_ = scene.now;
    ended_at_ = params.mode == Mode::kHold ? *transition_since_ : ended_at_;
    transition_since_.reset();
    if (params.mode == Mode::kPulse || tap_disqualified_ || scene.now - engaged_at_ > params.tap) {
        first_tap_at_ = kLongAgo;
    } else if (params.mode == Mode::kTap || engaged_at_ - first_tap_at_ <= params.tap) {
        pulsed_at_ = scene.now;
        first_tap_at_ = kLongAgo;
    } else {
        first_tap_at_ = scene.now;
    }
}

}  // namespace barehand
