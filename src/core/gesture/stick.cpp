#include "core/gesture/stick.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// The thumb tip in the plane of the fist's top, as its owner sees it with the thumb up and the knuckles
/// ahead.
Vec2 thumb_place_m(const Scene& scene) {
    const Vec3 tip = inverse(scene.hand.joints[kPalm].pose) * scene.hand.joints[kThumbTip].pose.position;
    return {mirror_sign(scene.side) * tip.y(), -tip.z()};
}

Vec3 palm_place(const Scene& scene) {
    return scene.hand.joints[kPalm].pose.position - scene.body.carry(scene.side).swim;
}

}  // namespace

Vec2 ThumbPad::offset_m(const StickParams& params, const Scene& scene) {
    constexpr Seconds kSmoothing = from_ms(25);
    constexpr Seconds kRest = from_ms(200);
    constexpr float kArrivedMPerS = 0.02F;
    constexpr float kFingersMovedRad = from_degrees(8);
    const Curls& curls = scene.features.curls();
    const Posture posture{
        scene.now, thumb_place_m(scene), {curls[kIndex].full_rad(), curls[kMiddle].full_rad()}};
    if (!last_) {
        last_ = centre_ = posture;
    }
    const Seconds elapsed = posture.time - last_->time;
    velocity_m_per_s_ = (velocity_m_per_s_ * kSmoothing.count() + posture.thumb_m - last_->thumb_m) /
                        (kSmoothing + elapsed).count();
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
    // A push goes on while the fingers move, but what the thumb does along with them adds nothing to it.
    push_m_ = !pushing_ ? 0 : fingers_moved ? std::min(push_m_, offset.norm()) : offset.norm();
    return offset.normalized() * push_m_;
}

Vec2 Stick::step(const StickParams& params, const Scene& scene, const GestureOutput& gesture) {
    const bool held = gesture.on;
    if (held && !held_) {
        centre_ = {scene.torso.value_or(scene.room).orientation, palm_place(scene)};
        thumb_ = {};
    } else if (held) {
        centre_ = scene.body.carry(scene.side).motion * centre_;
        centre_.orientation.normalize();
    }
    held_ = held;
    // The filtered thumb follows a misread finger, and takes a moment to come back.
    constexpr Seconds kSettling = from_ms(100);
    const bool is_misread =
        params.motion == StickParams::Motion::kThumb && scene.now - scene.intent.doubted_at < kSettling;
    if (!held) {
        deflection_.setZero();
    } else if (scene.intent.presence.seen && scene.intent.presence.is_steady() && !gesture.ending &&
               !is_misread) {
        // A hand that comes back elsewhere may have let go unseen, which takes a moment to show.
        const Vec2 offset_m = params.motion == StickParams::Motion::kThumb ? thumb_.offset_m(params, scene)
                                                                           : drag_m(params, scene);
        const float push = (offset_m.norm() - params.dead_zone_m) / (params.range_m - params.dead_zone_m);
        deflection_ = offset_m.normalized() * std::clamp(push, 0.0F, 1.0F);
    }
    return params.snap ? snapped(params, scene.now, deflection_) : deflection_;
}

Vec2 Stick::drag_m(const StickParams& params, const Scene& scene) const {
    const Vec3 offset = inverse(centre_) * palm_place(scene);
    return {offset.x(), params.motion == StickParams::Motion::kDrag ? -offset.z() : offset.y()};
}

Vec2 Stick::snapped(const StickParams& params, Time now, const Vec2& deflection) {
    constexpr float kFireAt = 0.6F;
    constexpr Seconds kPush = from_ms(100);
    const bool scrolls = params.scroll && std::abs(deflection.y()) > std::abs(deflection.x());
    // A push that drops out for an instant is the same push.
    constexpr Seconds kRest = from_ms(150);
    deflected_at_ = deflection.isZero() ? deflected_at_ : now;
    snap_spent_ = snap_spent_ && now - deflected_at_ < kRest;
    const bool is_fresh = !snap_spent_ || deflection.x() * snap_direction_ < 0;
    if (is_fresh && !scrolls && std::abs(deflection.x()) > kFireAt) {
        snap_spent_ = true;
        snap_direction_ = std::copysign(1.0F, deflection.x());
        snapped_at_ = now;
    }
    return {now - snapped_at_ < kPush ? snap_direction_ : 0, scrolls && !snap_spent_ ? deflection.y() : 0};
}

}  // namespace barehand
