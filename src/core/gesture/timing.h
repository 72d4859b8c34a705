#pragma once

#include <optional>

#include "core/gesture/scene.h"

namespace barehand {

struct TimingParams {
    enum class Mode { kHold, kTap, kDoubleTap, kToggle, kLatch, kPulse };
    Mode mode = Mode::kHold;
    Seconds hold{0};                // the shape must last this long before it counts
    Seconds min_on{0};              // and then counts for at least this long
    Seconds release{0};             // it must be gone this long before it stops counting,
    Seconds release_in_swing{0};    // or this long during a throw,
    Seconds release_after_loss{0};  // or this long just after tracking returns
    Seconds cooldown{0};            // and cannot count again for this long
    Seconds check_interval{0};
    Seconds tap = from_ms(300);  // the longest tap, and the longest wait for a second one
    float tap_travel_m = from_mm(20);
    Seconds pulse = from_ms(100);  // how long a tap or a pulse stays on
};

/// What the conditions say of the hand's shape at one step.
struct ShapeMatch {
    bool starts = false;
    bool holds = false;
    bool may_start = false;
    bool cancelled = false;  // it does not hold because of its "unless"
    bool held_over = false;  // it has been made ever since the hand was found
    Time since = kLongAgo;   // when it was first seen to start or to stop holding, if that is the news
};

/// Turns a shape that comes and goes into a gesture that is on or off.
class Timing {
public:
    /// Whether the shape is due to be checked at this step. If so, the interval starts again.
    bool take_check(const TimingParams& params, Time now);
    void see(const TimingParams& params, const Scene& scene, const ShapeMatch& match);
    /// A flicker of the tracker needs no call: the timers run through it. A loss stops them.
    void lose_sight();
    void unlatch(Time now);
    void latch() { switched_on_ = true; }

    /// Whether the shape is being held, whatever the mode makes of that.
    [[nodiscard]] bool engaged() const { return engaged_; }
    [[nodiscard]] bool is_ending() const { return engaged_ && changing_since_; }
    [[nodiscard]] bool is_held_over() const { return held_over_; }
    /// When the hand began to do what last turned the gesture off.
    [[nodiscard]] Time ended_at() const { return ended_at_; }
    [[nodiscard]] bool on(const TimingParams& params, Time now) const;
    [[nodiscard]] bool is_cooling(const TimingParams& params, Time now) const {
        return now - disengaged_at_ < params.cooldown;
    }

private:
    void engage(const TimingParams& params, const Scene& scene, bool held_over);
    void disengage(const TimingParams& params, const Scene& scene);

    bool engaged_ = false;
    bool switched_on_ = false;  // a toggle or a latch
    bool held_over_ = false;
    bool no_tap_ = false;  // it has moved too far, been cancelled, or been out of sight
    std::optional<Time> changing_since_;
    Vec3 engaged_where_ = Vec3::Zero();
    Time engaged_at_ = kLongAgo;
    Time disengaged_at_ = kLongAgo;
    Time first_tap_at_ = kLongAgo;
    Time pulsed_at_ = kLongAgo;
    Time checked_at_ = kLongAgo;
    Time ended_at_ = kLongAgo;
};

}  // namespace barehand
