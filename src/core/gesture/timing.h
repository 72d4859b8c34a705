#pragma once

#include <optional>

#include "core/gesture/scene.h"

namespace barehand {

/// How a gesture's shape is debounced, and how it then turns the gesture on and off.
struct TimingParams {
    enum class Mode { kHold, kTap, kDoubleTap, kToggle, kLatch, kPulse };
    Mode mode = Mode::kHold;
    Seconds hold{0};                   // the shape must last this long before it engages
    Seconds min_on{0};                 // once engaged, it stays so for at least this long
    Seconds release{0};                // the shape must be gone this long before it disengages
    Seconds release_in_swing{0};       // replaces `release` during a throw
    Seconds release_after_loss{0};     // replaces `release` just after tracking returns
    Seconds cooldown{0};               // after disengaging, it cannot engage for this long
    Seconds check_interval{0};         // the shape is evaluated this often; 0 means at every step
    Seconds tap = from_ms(300);        // the longest tap, and the longest wait for a second one
    float tap_travel_m = from_mm(20);  // a palm that moves further than this makes no tap
    Seconds pulse = from_ms(100);      // how long a tap or a pulse stays on
};

/// The result of a gesture's conditions at one step, as its timers need it.
struct ShapeMatch {
    bool starts = false;     // the on threshold is passed
    bool holds = false;      // the off threshold is passed
    bool may_start = false;  // no start condition, gate or group prevents a start
    bool cancelled = false;  // the "unless" condition is met
    bool held_over = false;  // see GestureOutput::held_over
    Time since = kLongAgo;   // when the shape's latest start or end was first seen
};

/// One gesture's state machine. It debounces the shape into an "engaged" state, and the mode (hold, tap,
/// toggle and so on) turns that into on or off.
class Timing {
public:
    /// Returns whether the shape is due to be evaluated at this step, and if so restarts the interval.
    bool start_check_if_due(const TimingParams& params, Time now);
    void update(const TimingParams& params, const Scene& scene, const ShapeMatch& match);
    /// Cancels a pending transition. Do not call it for a brief dropout, which the timers run through.
    void on_tracking_lost();
    void unlatch(Time now);
    void latch() { latched_ = true; }

    /// The debounced state of the shape, before the mode is applied.
    [[nodiscard]] bool engaged() const { return engaged_; }
    [[nodiscard]] bool is_ending() const { return engaged_ && transition_since_; }
    [[nodiscard]] bool is_held_over() const { return held_over_; }
    /// The onset of the movement that last turned the gesture off.
    [[nodiscard]] Time ended_at() const { return ended_at_; }
    [[nodiscard]] bool on(const TimingParams& params, Time now) const;
    /// The fraction of the hold time that has run, or 0 unless the shape is waiting it out.
    [[nodiscard]] float charge(const TimingParams& params, Time now) const {
        return !engaged_ && transition_since_ && params.hold > Seconds(0)
                   ? std::min(1.0F, Seconds(now - *transition_since_) / params.hold)
                   : 0;
    }
    [[nodiscard]] bool is_in_cooldown(const TimingParams& params, Time now) const {
        return now - disengaged_at_ < params.cooldown;
    }

private:
    void engage(const TimingParams& params, const Scene& scene, bool held_over);
    void disengage(const TimingParams& params, const Scene& scene);

    bool engaged_ = false;
    bool latched_ = false;  // the state of a toggle or a latch
    bool held_over_ = false;
    /// The hand moved too far or was lost, or the shape was cancelled or held over.
    bool tap_disqualified_ = false;
    std::optional<Time> transition_since_;  // since when the shape has disagreed with `engaged_`
    Vec3 engaged_position_ = Vec3::Zero();
    Time engaged_at_ = kLongAgo;
    Time disengaged_at_ = kLongAgo;
    Time first_tap_at_ = kLongAgo;
    Time pulsed_at_ = kLongAgo;
    Time checked_at_ = kLongAgo;
    Time ended_at_ = kLongAgo;
};

}  // namespace barehand
