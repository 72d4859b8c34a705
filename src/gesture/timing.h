#pragma once

#include <optional>

#include "gesture/scene.h"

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
};

/// Turns a shape that comes and goes into a gesture that is on or off.
class Timing {
public:
    /// Whether the shape is due a look at this step. Asking uses up the look.
    bool take_look(const TimingParams& params, Time now);
    void see(const TimingParams& params, const Scene& scene, const ShapeMatch& match);
    /// While the hand is out of sight nothing starts and nothing ends.
    void see_nothing();
    void unlatch() { switched_on_ = false; }

    /// Whether the shape is being held, whatever the mode makes of that.
    [[nodiscard]] bool engaged() const { return engaged_; }
    [[nodiscard]] bool is_ending() const { return engaged_ && changing_since_; }
    [[nodiscard]] bool on(const TimingParams& params, Time now) const;
    [[nodiscard]] bool is_cooling(const TimingParams& params, Time now) const {
        return now - disengaged_at_ < params.cooldown;
    }

private:
    void engage(const TimingParams& params, const Scene& scene);
    void disengage(const TimingParams& params, const Scene& scene);

    bool engaged_ = false;
    bool switched_on_ = false;  // a toggle or a latch
    bool travelled_ = false;    // too far for a tap
    std::optional<Time> changing_since_;
    Vec3 engaged_where_ = Vec3::Zero();
    Time engaged_at_ = kLongAgo;
    Time disengaged_at_ = kLongAgo;
    Time first_tap_at_ = kLongAgo;
    Time pulsed_at_ = kLongAgo;
    Time looked_at_ = kLongAgo;
};

}  // namespace barehand
