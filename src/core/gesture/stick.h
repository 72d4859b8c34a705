#pragma once

#include <optional>

#include "core/gesture/condition.h"

namespace barehand {

struct StickParams {
    enum class Motion {
        kDrag,         // the hand moves; forward is up
        kDragUpright,  // the hand moves; up is up
        kThumb,        // the thumb slides over the curled index
    };
    Motion motion = Motion::kDrag;
    float dead_zone_m = from_mm(15);
    float range_m = from_mm(60);
    bool snap = false;    // one full push left or right, then nothing until it has been back at rest
    bool scroll = false;  // with that, a push up or down passes as it is
};

/// Tells a thumb that pushes from one that is passing by, leaving, or moving with the fingers. It is centred
/// where the thumb and the fingers under it have come to rest together, and a push counts once it has
/// arrived, no further out than twice the range.
class ThumbPad {
public:
    Vec2 offset_m(const StickParams& params, const Scene& scene);

private:
    /// The thumb's tip, and the bends of the index and middle fingers.
    struct Posture {
        Time time = kLongAgo;
        Vec2 thumb_m = Vec2::Zero();
        Vec2 bends_rad = Vec2::Zero();
    };

    std::optional<Posture> last_;
    Posture centre_;
    Vec2 velocity_m_per_s_ = Vec2::Zero();
    float push_m_ = 0;
    bool centred_ = false;
    bool pushing_ = false;
};

/// A thumbstick that is centred wherever its gesture starts.
class Stick {
public:
    /// +x is right and +y is up, within the unit circle.
    Vec2 step(const StickParams& params, const Scene& scene, const GestureOutput& gesture);

private:
    [[nodiscard]] Vec2 drag_m(const StickParams& params, const Scene& scene) const;
    Vec2 snapped(const StickParams& params, Time now, const Vec2& deflection);

    bool held_ = false;
    Pose centre_;  // fixed to the body
    ThumbPad thumb_;
    Vec2 deflection_ = Vec2::Zero();
    bool snap_spent_ = false;
    float snap_direction_ = 0;
    Time snapped_at_ = kLongAgo;
    Time deflected_at_ = kLongAgo;
};

}  // namespace barehand
