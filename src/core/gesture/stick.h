#pragma once

#include <optional>

#include "core/gesture/condition.h"

namespace barehand {

struct StickParams {
    enum class Motion {
        kDrag,         // the hand moves horizontally, and forward is the stick's up
        kDragUpright,  // the hand moves in the vertical plane
        kThumb,        // the thumb slides over the curled index
    };
    Motion motion = Motion::kDrag;
    float dead_zone_m = from_mm(15);
    float range_m = from_mm(60);
    /// Snap turning: a push left or right gives one full pulse, and the stick must return to rest before it
    /// repeats.
    bool snap = false;
    /// With `snap`, a push up or down passes through unchanged.
    bool scroll = false;
};

/// Measures a thumb's push over the curled index, and rejects a thumb that is passing by, lifting off or
/// moving with the fingers. The centre is where the thumb and fingers last rested together. A push counts
/// once the thumb has stopped moving outward, between the dead zone and twice the range.
class ThumbPad {
public:
    Vec2 offset_m(const StickParams& params, const Scene& scene);

private:
    /// The position of the thumb tip, and the curls of the index and middle fingers.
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

/// A stick while the hand drags it.
struct StickDrag {
    Vec3 centre = Vec3::Zero();
    Vec2 deflection = Vec2::Zero();  // before snapping
};

/// A virtual thumbstick, centred wherever the hand is when its gesture starts.
class Stick {
public:
    /// Returns the deflection, within the unit circle: +x is right and +y is up.
    Vec2 step(const StickParams& params, const Scene& scene, const GestureOutput& gesture);
    [[nodiscard]] std::optional<StickDrag> drag() const {
        return held_ ? std::optional(StickDrag{centre_.position, deflection_}) : std::nullopt;
    }

private:
    [[nodiscard]] Vec2 drag_m(const StickParams& params, const Scene& scene) const;
    Vec2 snapped(const StickParams& params, Time now, const Vec2& deflection);

    bool held_ = false;
    Pose centre_;  // fixed to the body
    ThumbPad thumb_;
    Vec2 deflection_ = Vec2::Zero();
    bool snap_fired_ = false;
    float snap_direction_ = 0;
    Time snapped_at_ = kLongAgo;
    Time deflected_at_ = kLongAgo;
};

}  // namespace barehand
