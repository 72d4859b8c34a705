#include "core/gesture/stick.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// The thumb tip's position in the plane of the fist's top. With the thumb up and the knuckles ahead, +x is
/// to the user's right and +y is forward.
Vec2 thumb_position_m(const Scene& scene) {
    const Vec3 tip = inverse(scene.hand.joints[kPalm].pose) * scene.hand.joints[kThumbTip].pose.position;
    return {mirror_sign(scene.side) * tip.y(), -tip.z()};
}

/// The palm's position without the tracker's swim.
Vec3 palm_position(const Scene& scene) {
    return scene.hand.joints[kPalm].pose.position - scene.body.induced(scene.side).swim;
}

}  // namespace

Vec2 ThumbPad::offset_m(const StickParams& params, const Scene& scene) {
    constexpr Seconds kVelocityTimeConstant = from_ms(25);
    constexpr Seconds kRest = from_ms(200);
    constexpr float kArrivedMPerS = 0.02F;
    constexpr float kFingersMovedRad = from_degrees(8);
    const Curls& curls = scene.features.curls();
    const Posture posture{
        scene.now, thumb_position_m(scene), {curls[kIndex].full_rad(), curls[kMiddle].full_rad()}};
    if (!last_) {
        last_ = centre_ = posture;
    }
    const Seconds elapsed = posture.time - last_->time;
    velocity_m_per_s_ =
        (velocity_m_per_s_ * kVelocityTimeConstant.count() + posture.thumb_m - last_->thumb_m) /
        (kVelocityTimeConstant + elapsed).count();
    last_ = posture;

    const Vec2 offset = posture.thumb_m - centre_.thumb_m;
    const bool fingers_moved =
        (posture.bends_rad - centre_.bends_rad).cwiseAbs().maxCoeff() > kFingersMovedRad;
    if (!pushing_ && (fingers_moved || (!centred_ && offset.norm() > params.dead_zone_m / 2))) {
        centre_ = posture;
        centred_ = false;
    }
    centred_ = centred_ || posture.time - centre_.time >= kRest;
    const bool has_arrived = velocity_m_per_s_.dot(offset.normalized()) < kArrivedMPerS;
    const bool within_reach = offset.norm() > params.dead_zone_m && offset.norm() < 2 * params.range_m;
    pushing_ = centred_ && within_reach && (pushing_ || has_arrived);
    // A push continues while the fingers move, but cannot grow, because the thumb moves along with them.
    push_m_ = !pushing_ ? 0 : fingers_moved ? std::min(push_m_, offset.norm()) : offset.norm();
    return offset.normalized() * push_m_;
}

Vec2 Stick::step(const StickParams& params, const Scene& scene, const GestureOutput& gesture) {
    const bool held = gesture.on;
    if (held && !held_) {
        centre_ = {scene.torso.value_or(scene.room).orientation, palm_position(scene)};
        thumb_ = {};
    } else if (held) {
        centre_ = scene.body.induced(scene.side).motion * centre_;
        centre_.orientation.normalize();
    }
    held_ = held;
    // After an outlier in the fingers, the filtered thumb needs a moment to settle.
    constexpr Seconds kSettling = from_ms(100);
    const bool follows_outlier =
        params.motion == StickParams::Motion::kThumb && scene.now - scene.intent.pending_jump_at < kSettling;
    if (!held) {
        deflection_.setZero();
    } else if (scene.intent.presence.seen && scene.intent.presence.is_steady() && !gesture.ending &&
               !follows_outlier) {
        // The deflection is frozen until tracking is steady: a hand that reappears elsewhere may have let go
        // unseen.
        const Vec2 offset_m = params.motion == StickParams::Motion::kThumb ? thumb_.offset_m(params, scene)
                                                                           : drag_m(params, scene);
        const float push = (offset_m.norm() - params.dead_zone_m) / (params.range_m - params.dead_zone_m);
        deflection_ = offset_m.normalized() * std::clamp(push, 0.0F, 1.0F);
    }
    return params.snap ? snapped(params, scene.now, deflection_) : deflection_;
}

Vec2 Stick::drag_m(const StickParams& params, const Scene& scene) const {
    const Vec3 offset = inverse(centre_) * palm_position(scene);
    return {offset.x(), params.motion == StickParams::Motion::kDrag ? -offset.z() : offset.y()};
}

Vec2 Stick::snapped(const StickParams& params, Time now, const Vec2& deflection) {
    constexpr float kSnapThreshold = 0.6F;
    constexpr Seconds kSnapPulse = from_ms(100);
    const bool scrolls = params.scroll && std::abs(deflection.y()) > std::abs(deflection.x());
    // Debounce: a push that drops out for less than this is still the same push.
    constexpr Seconds kRest = from_ms(150);
    deflected_at_ = deflection.isZero() ? deflected_at_ : now;
    snap_fired_ = snap_fired_ && now - deflected_at_ < kRest;
    const bool may_fire = !snap_fired_ || deflection.x() * snap_direction_ < 0;
    if (may_fire && !scrolls && std::abs(deflection.x()) > kSnapThreshold) {
        snap_fired_ = true;
        snap_direction_ = std::copysign(1.0F, deflection.x());
        snapped_at_ = now;
    }
    return {now - snapped_at_ < kSnapPulse ? snap_direction_ : 0,
            scrolls && !snap_fired_ ? deflection.y() : 0};
}

}  // namespace barehand
