#include "gesture/stick.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hand/body.h"

namespace barehand {
namespace {

/// The thumb tip in the plane of the fist's top, as its owner sees it with the thumb up and the knuckles
/// ahead.
Vec2 thumb_place_m(const Scene& scene) {
    const Vec3 tip = inverse(scene.hand.joints[kPalm].pose) * scene.hand.joints[kThumbTip].pose.position;
    return {mirror_sign(scene.side) * tip.y(), -tip.z()};
}

}  // namespace

Vec2 ThumbPad::offset_m(const StickParams& params, const Vec2& place_m, Time now) {
    constexpr Seconds kSmoothing = from_ms(25);
    constexpr float kArrivedMPerS = 0.02F;
    const Seconds elapsed = now - std::exchange(seen_at_, now);
    velocity_m_per_s_ =
        (velocity_m_per_s_ * kSmoothing.count() + place_m - last_place_m_) / (kSmoothing + elapsed).count();
    last_place_m_ = place_m;
    if (!centre_m_ && elapsed > Seconds(0) && velocity_m_per_s_.norm() < kArrivedMPerS / 2) {
        centre_m_ = place_m;
    }
    const Vec2 offset = place_m - centre_m_.value_or(place_m);
    const bool has_arrived = velocity_m_per_s_.dot(offset.normalized()) < kArrivedMPerS;
    const bool within_reach = offset.norm() > params.dead_zone_m && offset.norm() < 2 * params.range_m;
    pushing_ = within_reach && (pushing_ || has_arrived);
    return pushing_ ? offset : Vec2::Zero();
}

Vec2 Stick::step(const StickParams& params, const Scene& scene, const GestureOutput& gesture) {
    const bool held = gesture.on;
    const Pose& palm = scene.hand.joints[kPalm].pose;
    if (held && !held_) {
        centre_ = {scene.torso.value_or(scene.room).orientation, palm.position};
        thumb_ = ThumbPad(thumb_place_m(scene), scene.now);
        last_palm_ = palm;
        last_head_ = scene.head;
    }
    held_ = held;
    if (!held) {
        deflection_.setZero();
    } else if (scene.hand.tracked && !scene.features.is_recovering(scene.now) && !gesture.ending) {
        // A hand that comes back elsewhere may have let go unseen, which takes a moment to show.
        const Vec2 offset_m = params.motion == StickParams::Motion::kThumb
                                  ? thumb_.offset_m(params, thumb_place_m(scene), scene.now)
                                  : drag_m(params, scene);
        const float push = (offset_m.norm() - params.dead_zone_m) / (params.range_m - params.dead_zone_m);
        deflection_ = offset_m.normalized() * std::clamp(push, 0.0F, 1.0F);
    }
    return params.snap ? snapped(scene.now, deflection_) : deflection_;
}

Vec2 Stick::drag_m(const StickParams& params, const Scene& scene) {
    const Pose& palm = scene.hand.joints[kPalm].pose;
    if (scene.head && last_head_) {
        // The centre goes along when the whole body turns or walks, but not when the head alone looks about.
        const Quat turn(
            Eigen::AngleAxisf(shared_yaw_rad(palm.orientation * last_palm_.orientation.conjugate(),
                                             scene.head->orientation * last_head_->orientation.conjugate()),
                              Vec3::UnitY()));
        const Pose about_head{turn, last_head_->position - turn * last_head_->position};
        centre_ = about_head * centre_;
        centre_.orientation.normalize();
        centre_.position += shared_shift(palm.position - about_head * last_palm_.position,
                                         scene.head->position - last_head_->position);
    }
    last_palm_ = palm;
    last_head_ = scene.head;
    const Vec3 offset = inverse(centre_) * palm.position;
    return {offset.x(), params.motion == StickParams::Motion::kDrag ? -offset.z() : offset.y()};
}

Vec2 Stick::snapped(Time now, const Vec2& deflection) {
    constexpr float kFireAt = 0.6F;
    constexpr Seconds kPush = from_ms(100);
    if (deflection.isZero()) {
        snap_spent_ = false;
    } else if (!snap_spent_ && std::abs(deflection.x()) > kFireAt) {
        snap_spent_ = true;
        snap_direction_ = std::copysign(1.0F, deflection.x());
        snapped_at_ = now;
    }
    return {now - snapped_at_ < kPush ? snap_direction_ : 0, 0};
}

}  // namespace barehand
