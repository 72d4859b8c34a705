#include "core/hand/body.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

constexpr float kShoulderOutM = 0.155F;
constexpr float kShoulderDownM = 0.07F;

/// The component of `vector` that is perpendicular to the unit vector `up`.
Vec3 perpendicular_part(const Vec3& up, const Vec3& vector) { return vector - up.dot(vector) * up; }

/// The direction of the spine that the head's orientation suggests. Upright people often look far down, but
/// seldom far up or with the head rolled, so only those two tilts count as lying.
Vec3 spine_from_head(const Eigen::Matrix3f& head) {
    constexpr float kUprightSine = 0.34F;  // 20 degrees
    constexpr float kLyingSine = 0.64F;    // 40 degrees
    const Vec3 world_up = head.row(1);
    const float lean_sine = Vec2(world_up.x(), std::min(world_up.z(), 0.0F)).norm();
    if (lean_sine <= kUprightSine) {
        return Vec3::UnitY();
    }
    const float lying = smoothstep((lean_sine - kUprightSine) / (kLyingSine - kUprightSine));
    return (lying * head.col(1) + (1 - lying) * Vec3::UnitY()).normalized();
}

/// Rotates `from` toward `perpendicular` by the tangent half-angle formulas, which avoids a sine and a
/// cosine. The length is exact, and the angle is within 1% up to 60 degrees.
Vec3 rotated_toward(const Vec3& from, const Vec3& perpendicular, float angle_rad) {
    const float half_tangent = angle_rad * (0.5F + angle_rad * angle_rad / 24);
    const float scale = 2 / (1 + half_tangent * half_tangent);
    return (scale - 1) * from + scale * half_tangent * perpendicular;
}

/// The gain of a first-order low-pass filter (backward Euler), for a step of this many time constants.
float low_pass_gain_for(float time_constants) { return time_constants / (1 + time_constants); }

}  // namespace

[[gnu::flatten]] void Body::step(Seconds elapsed, const std::optional<Pose>& head,
                                 const PerHand<WristSample>& hands) {
    if (!head) {
        if (torso_) {
            *this = {};
        }
        return;
    }
    const Eigen::Matrix3f head_axes = head->orientation.toRotationMatrix();
    // The neck is the pivot of the head's rotation.
    const Vec3 neck = head->position - 0.1F * head_axes.col(1) + 0.08F * head_axes.col(2);
    if (!torso_) {
        head_orientation_ = head->orientation;
        head_.neck = neck;
        up_ = spine_from_head(head_axes);
        forward_ = facing_of(head_axes, up_);
        right_ = forward_.cross(up_);
    }
    update_head_motion(elapsed, head->orientation, neck);
    for (const Side side : kSides) {
        if (hands[side].active) {
            estimators_[side].step(head_, {up_, neck_to_shoulder(side), twist_rad_}, hands[side]);
        } else {
            estimators_[side].reset();
        }
    }
    update_spine(head_axes);
    update_heading(facing_of(head_axes, up_), hands);
    Eigen::Matrix3f axes;
    axes << right_, up_, right_.cross(up_);
    torso_ = {Quat(axes), head->position};
}

Vec3 Body::shoulder(Side side) const { return head_.neck + neck_to_shoulder(side); }

Vec3 Body::neck_to_shoulder(Side side) const {
    return mirror_sign(side) * kShoulderOutM * right_ - kShoulderDownM * up_;
}

void Body::update_head_motion(Seconds elapsed, const Quat& orientation, const Vec3& neck) {
    // The head counts as turning for this long after it stops, because a filtered hand, or a body that
    // follows the head, moves later than it does.
    constexpr Seconds kTurningHoldTime = from_ms(300);
    const Vec3 turn = small_rotation_between(head_orientation_, orientation);
    const bool is_fast = turn.norm() > kTurningRadPerS * elapsed.count();
    head_rested_for_ = is_fast ? Seconds(0) : head_rested_for_ + elapsed;
    const bool turning = is_fast || (head_.turning && head_rested_for_ < kTurningHoldTime);
    head_ = {elapsed, neck, neck - head_.neck, turn, turning};
    head_orientation_ = orientation;
}

/// Moves the spine toward the direction that the head suggests. Lying down and sitting up change the neck's
/// height, and looking up does not, so the gain grows with the neck's vertical travel, and slowly with time.
void Body::update_spine(const Eigen::Matrix3f& head) {
    constexpr float kFollowRiseM = 0.05F;
    constexpr float kPivotUncertaintyM = 0.08F;
    constexpr Seconds kUprightTimeConstant{3};
    constexpr Seconds kLyingTimeConstant{60};
    const Vec3 spine = spine_from_head(head);
    upright_correction_m_ = 0;
    if (spine == up_) {
        return;
    }
    const float rise_m = std::max(0.0F, std::abs(head_.shift.y()) - kPivotUncertaintyM * head_.turn.norm());
    // Someone on their side who turns face down is not sitting up, so the top of the head must point upward.
    const float head_uprightness = std::max(0.0F, head(1, 1));
    const float time_constants = spine.y() > up_.y() ? head_uprightness * head_.elapsed / kUprightTimeConstant
                                                     : head_.elapsed / kLyingTimeConstant;
    const Vec3 up = up_ + low_pass_gain_for(rise_m / kFollowRiseM + time_constants) * (spine - up_);
    if (spine == Vec3::UnitY()) {
        upright_correction_m_ = (kShoulderOutM + kShoulderDownM) * (up - up_).norm();
    }
    // Opposite directions can blend to zero, and then the spine snaps to the new one.
    up_ = up.isZero(1e-3F) ? spine : up.normalized();
}

/// Updates the torso's heading, which should lie between the head's bearing and the arms'. Within that range
/// neither a glance nor a reach turns it. Outside it, the output is clamped at once while the stored heading
/// adapts slowly, so a brief look at an outstretched hand has little lasting effect.
void Body::update_heading(const Vec3& head_facing, const PerHand<WristSample>& hands) {
    constexpr float kFollowTravelM = 0.25F;
    constexpr float kMinReachForBearingM = 0.15F;
    const Vec3 forward = perpendicular_part(up_, forward_);
    forward_ = forward.isZero(1e-3F) ? head_facing : forward.normalized();
    const Vec3 left = up_.cross(forward_);
    const auto bearing_rad = [&](const Vec3& direction) {
        // Most directions are ahead, where atan suffices and costs half as much as atan2.
        const Vec2 flat(direction.dot(forward_), direction.dot(left));
        return flat.x() > 0 ? std::atan(flat.y() / flat.x()) : std::atan2(flat.y(), flat.x());
    };

    Vec3 arms = Vec3::Zero();
    float body_turn_rad = 0;
    float travel_m = 0;
    float moving_hands = 0;
    for (const Side side : kSides) {
        if (hands[side].active) {
            arms += hands[side].pose.position - shoulder(side);
            body_turn_rad += 2 * induced(side).motion.orientation.vec().dot(up_);
            travel_m += arm_travel_m(side);
            moving_hands += estimators_[side].is_hand_resting() ? 0.0F : 1.0F;
        }
    }
    const bool has_hands = hands[kLeft].active || hands[kRight].active;
    // Average over the moving hands only, since a hand that is left on a desk does not show the body's turn.
    body_turn_rad /= std::max(moving_hands, 1.0F);
    arms = perpendicular_part(up_, arms);
    const float reach_m = arms.norm();
    // Arms that hang down or are not tracked give no bearing, so the head's takes over.
    arms += std::max(0.0F, kMinReachForBearingM - reach_m) * head_facing;
    const float head_rad = bearing_rad(head_facing);
    const float arms_rad = bearing_rad(arms);
    const float target_rad =
        std::clamp(body_turn_rad, std::min(head_rad, arms_rad), std::max(head_rad, arms_rad));
    // The heading adapts with the distance that the arms travel, and slowly with time.
    const float gain =
        low_pass_gain_for(travel_m / kFollowTravelM + head_.elapsed / Seconds(has_hands ? 10 : 1.5F));
    const float max_twist_rad = from_degrees(has_hands ? 80 : 50);
    const float turn_rad = std::clamp(body_turn_rad + gain * (target_rad - body_turn_rad),
                                      head_rad - max_twist_rad, head_rad + max_twist_rad);
    forward_ = rotated_toward(forward_, left, turn_rad);
    twist_rad_ = head_rad - turn_rad;
    const float correction_rad =
        smoothstep(reach_m / kMinReachForBearingM - 1) *
        (std::clamp(turn_rad, std::min(head_rad, arms_rad), std::max(head_rad, arms_rad)) - turn_rad);
    right_ = rotated_toward(forward_.cross(up_), forward_, correction_rad);
}

}  // namespace barehand
