#pragma once

#include "core/gesture/scene.h"
#include "core/hand/history.h"

namespace barehand {

struct AimHoldParams {
    bool enabled = true;
    // Once the hand has turned the ray or moved this far, a click has become a drag.
    float drag_rad = from_degrees(4);
    float drag_m = from_mm(40);
    /// After this long a press is no click, and a tenth of that movement starts a drag.
    Seconds click = from_ms(250);
};

/// What the bindings ask of the aim at one step.
struct AimRequest {
    bool pressed = false;
    /// For a gesture that throws the aim off by its very nature: use the aim of this long ago.
    Seconds rewind{0};
};

/// A pose as it would be with no hold.
struct FreePose {
    Pose pose;
    /// What drags it during a press. It moves with the hand, but not with its fingers.
    Pose carrier;
};

/// Closing or opening the fingers jogs the hand. This leaves the jog out of a pose: it stays where it was
/// before the fingers set off, and goes on from there once the hand is meant to move.
class AimHold {
public:
    /// Apps click on release too, so the hold outlasts the press while the fingers part.
    static constexpr Seconds kLinger = from_ms(120);
    static constexpr Seconds kLetGo = from_ms(150);

    Pose step(const AimHoldParams& params, const Scene& scene, Seconds elapsed, const FreePose& free,
              const AimRequest& request);
    void reset();

    /// Whether the pose is held and has not become a drag.
    [[nodiscard]] bool is_still() const { return holding_ && drag_share_ == 0; }
    /// From 1 during a press to 0 once the pose is free again.
    [[nodiscard]] float share() const { return ease(hold_share_); }
    /// How much of the hand's movement shows, from 0 to 1.
    [[nodiscard]] float following() const { return 1 - share() * (1 - ease(drag_share_)); }

private:
    struct Moment {
        Time time{0};
        Pose shown;
        Pose followed;  // what a drag would show
        Pose carrier;
    };

    void notice_jog(const AimHoldParams& params, const Scene& scene, const AimRequest& request);
    [[nodiscard]] bool was_sweeping(const Moment& moment) const;
    void anchor_at(const Moment& moment, bool sweeping);
    void settle(const AimHoldParams& params, Time now, const Pose& carrier);
    void notice_drag(const AimHoldParams& params, Seconds elapsed, const Pose& followed);
    [[nodiscard]] const Moment& moment_at(Time time) const { return moments_[moments_.age_at(time)]; }

    History<Moment, 64> moments_;
    Moment anchor_;
    Time wanted_at_ = kLongAgo;
    Time jogged_at_ = kLongAgo;
    bool holding_ = false;
    bool jogged_ = false;
    bool settled_ = false;  // the last jog is over
    bool dragging_ = false;
    bool rewinding_ = false;
    bool was_pressed_ = false;
    float hold_share_ = 0;
    float drag_share_ = 0;
};

}  // namespace barehand
