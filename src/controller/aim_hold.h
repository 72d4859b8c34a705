#pragma once

#include "gesture/scene.h"
#include "hand/history.h"

namespace barehand {

struct AimHoldParams {
    bool enabled = true;
    // Once the hand has turned the ray or moved this far, a click has become a drag.
    float drag_rad = from_degrees(4);
    float drag_m = from_mm(40);
};

/// What the bindings ask of the aim at one step.
struct AimRequest {
    bool pressed = false;
    /// For a gesture that throws the aim off by its very nature: use the aim of this long ago.
    Seconds rewind{0};
};

/// Keeps the ray where it pointed before the fingers began to close, since closing them jogs the hand.
class AimHold {
public:
    /// `carrier` moves with the hand but not with its fingers; for most sources it is the ray itself.
    Pose step(const AimHoldParams& params, const Scene& scene, Seconds elapsed, const Pose& ray,
              const Pose& carrier, const AimRequest& request);
    void reset();
    /// Whether the ray is held and has not become a drag.
    [[nodiscard]] bool is_still() const { return holding_ && drag_share_ == 0; }

private:
    struct Moment {
        Time time{0};
        Pose shown;
        Pose carrier;
    };

    void anchor_at(Time time);

    History<Moment, 64> moments_;
    Moment anchor_;
    Time wanted_at_ = kLongAgo;
    bool holding_ = false;
    bool was_pressed_ = false;
    float hold_share_ = 0;
    float drag_share_ = 0;
};

}  // namespace barehand
