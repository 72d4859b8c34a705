#pragma once

#include "core/gesture/scene.h"
#include "core/hand/history.h"

namespace barehand {

struct AimHoldParams {
    bool enabled = true;
    // A click becomes a drag once the hand has turned the ray or moved this far.
    float drag_rad = from_degrees(4);
    float drag_m = from_mm(40);
    /// A press that lasts longer than this is not a click, and a tenth of that movement then starts a drag.
    Seconds click = from_ms(250);
};

/// What the bindings request of the aim at one step.
struct AimRequest {
    bool pressed = false;
    /// Use the aim from this long ago. It is for gestures that disturb the aim, such as a flick of the wrist.
    Seconds rewind{0};
};

/// A pose before AimHold stabilizes it.
struct UnheldPose {
    Pose pose;
    /// The frame whose movement drags the held pose. It moves with the hand, but not with the fingers.
    Pose drag_frame;
};

/// Stabilizes a pose during a click. Closing or opening the fingers jolts the hand (the Heisenberg effect of
/// spatial interaction). The pose is rewound to just before the fingers began to move and is frozen there.
/// Once the hand moves deliberately, the pose follows it from that anchor as a drag.
class AimHold {
public:
    /// How long the hold outlasts a press. Apps also click on release, while the fingers are opening.
    static constexpr Seconds kReleaseDelay = from_ms(120);
    /// The duration of the blend from held to free, and from held to dragging.
    static constexpr Seconds kBlendTime = from_ms(150);

    Pose step(const AimHoldParams& params, const Scene& scene, Seconds elapsed, const UnheldPose& free,
              const AimRequest& request);
    void reset();

    /// Whether the pose is frozen: it is held, and no drag has begun.
    [[nodiscard]] bool is_frozen() const { return holding_ && drag_weight_ == 0; }
    /// The weight of the hold: 1 during a press, easing to 0 afterwards.
    [[nodiscard]] float weight() const { return smoothstep(hold_weight_); }
    /// The fraction of the hand's movement that reaches the output, from 0 to 1.
    [[nodiscard]] float motion_gain() const { return 1 - weight() * (1 - smoothstep(drag_weight_)); }

private:
    /// One step of the history that the hold rewinds through.
    struct Snapshot {
        Time time{0};
        Pose output;
        Pose dragged;  // what the output would be in a full drag
        Pose drag_frame;
    };

    void detect_jolt(const AimHoldParams& params, const Scene& scene, const AimRequest& request);
    [[nodiscard]] bool was_sweeping(const Snapshot& snapshot) const;
    void anchor_at(const Snapshot& snapshot, bool sweeping);
    void settle(const AimHoldParams& params, Time now, const Pose& drag_frame);
    void detect_drag(const AimHoldParams& params, Seconds elapsed, const Pose& dragged);
    [[nodiscard]] const Snapshot& snapshot_at(Time time) const { return history_[history_.age_at(time)]; }

    History<Snapshot, 64> history_;
    Snapshot anchor_;
    Time requested_at_ = kLongAgo;
    Time jolted_at_ = kLongAgo;
    bool holding_ = false;
    bool jolting_ = false;
    bool settled_ = false;  // the last jolt is more than a click's duration ago
    bool dragging_ = false;
    bool rewinding_ = false;
    bool was_pressed_ = false;
    float hold_weight_ = 0;
    float drag_weight_ = 0;
};

}  // namespace barehand
