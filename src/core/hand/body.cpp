#include "core/hand/body.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

constexpr float kShoulderOutM = 0.155F;
constexpr float kShoulderDownM = 0.07F;

Vec3 across(const Vec3& up, const Vec3& vector) { return vector - up.dot(vector) * up; }

/// The spine that the head suggests. Upright people look far down, but seldom far up or with the head on one
/// side, so only a lean that way is taken for lying.
Vec3 spine_under(const Eigen::Matrix3f& head) {
    constexpr float kUprightSine = 0.34F;  // 20 degrees
    constexpr float kLyingSine = 0.64F;    // 40 degrees
    const Vec3 sky = head.row(1);
    const float lean_sine = Vec2(sky.x(), std::min(sky.z(), 0.0F)).norm();
    if (lean_sine <= kUprightSine) {
        return Vec3::UnitY();
    }
    const float lying = ease((lean_sine - kUprightSine) / (kLyingSine - kUprightSine));
    return (lying * head.col(1) + (1 - lying) * Vec3::UnitY()).normalized();
}

/// `from`, turned toward `square`, which is at right angles to it. The length is kept exactly, and the angle
/// to within 1% up to 60 degrees, without the cost of a sine and a cosine.
Vec3 turned_toward(const Vec3& from, const Vec3& square, float angle_rad) {
    const float half_tangent = angle_rad * (0.5F + angle_rad * angle_rad / 24);
    const float scale = 2 / (1 + half_tangent * half_tangent);
    return (scale - 1) * from + scale * half_tangent * square;
}

/// The share of the way to go at one step, after so many time constants.
float share_after(float time_constants) { return time_constants / (1 + time_constants); }

}  // namespace

[[gnu::flatten]] void Body::step(Seconds elapsed, const std::optional<Pose>& head,
                                 const PerHand<WristSighting>& hands) {
    if (!head) {
        if (torso_) {
            *this = {};
        }
        return;
    }
    const Eigen::Matrix3f head_axes = head->orientation.toRotationMatrix();
    // The point that the head turns about.
    const Vec3 neck = head->position - 0.1F * head_axes.col(1) + 0.08F * head_axes.col(2);
    if (!torso_) {
        head_orientation_ = head->orientation;
        head_.neck = neck;
        up_ = spine_under(head_axes);
        forward_ = facing_of(head_axes, up_);
        right_ = forward_.cross(up_);
    }
    follow_head(elapsed, head->orientation, neck);
    for (const Side side : kSides) {
        if (hands[side].active) {
            estimators_[side].step(head_, {up_, neck_to_shoulder(side), twist_rad_}, hands[side]);
        } else {
            estimators_[side].reset();
        }
    }
    lean(head_axes);
    face(facing_of(head_axes, up_), hands);
    Eigen::Matrix3f axes;
    axes << right_, up_, right_.cross(up_);
    torso_ = {Quat(axes), head->position};
}

Vec3 Body::shoulder(Side side) const { return head_.neck + neck_to_shoulder(side); }

Vec3 Body::neck_to_shoulder(Side side) const {
    return mirror_sign(side) * kShoulderOutM * right_ - kShoulderDownM * up_;
}

void Body::follow_head(Seconds elapsed, const Quat& orientation, const Vec3& neck) {
    // Long enough for a filtered hand, or a body that follows the head, to show what it does.
    constexpr Seconds kOnlyJustStopped = from_ms(300);
    const Vec3 turn = small_turn_between(head_orientation_, orientation);
    const bool is_fast = turn.norm() > kTurningRadPerS * elapsed.count();
    head_rested_for_ = is_fast ? Seconds(0) : head_rested_for_ + elapsed;
    const bool turning = is_fast || (head_.turning && head_rested_for_ < kOnlyJustStopped);
    head_ = {elapsed, neck, neck - head_.neck, turn, turning};
    head_orientation_ = orientation;
}

/// Lying down and sitting up change the neck's height, and looking up does not.
void Body::lean(const Eigen::Matrix3f& head) {
    constexpr float kFollowRiseM = 0.05F;
    constexpr float kPivotDoubtM = 0.08F;
    constexpr Seconds kToUpright{3};
    constexpr Seconds kToLying{60};
    const Vec3 spine = spine_under(head);
    righted_m_ = 0;
    if (spine == up_) {
        return;
    }
    const float rise_m = std::max(0.0F, std::abs(head_.shift.y()) - kPivotDoubtM * head_.turn.norm());
    // Someone on their side who turns face down is not sitting up: the crown must point at the sky.
    const float crown = std::max(0.0F, head(1, 1));
    const float waited = spine.y() > up_.y() ? crown * head_.elapsed / kToUpright : head_.elapsed / kToLying;
    const Vec3 up = up_ + share_after(rise_m / kFollowRiseM + waited) * (spine - up_);
    if (spine == Vec3::UnitY()) {
        righted_m_ = (kShoulderOutM + kShoulderDownM) * (up - up_).norm();
    }
    // Between opposites there is no way to go but all of it.
    up_ = up.isZero(1e-3F) ? spine : up.normalized();
}

/// The chest faces somewhere between the head and the arms. While it does, neither a glance nor a reach
/// turns it. A remembered facing that lies outside them is overruled at once but unlearnt slowly, so a look
/// at an outstretched hand leaves little trace.
void Body::face(const Vec3& head_facing, const PerHand<WristSighting>& hands) {
    constexpr float kFollowTravelM = 0.25F;
    constexpr float kTellingReachM = 0.15F;
    const Vec3 forward = across(up_, forward_);
    forward_ = forward.isZero(1e-3F) ? head_facing : forward.normalized();
    const Vec3 left = up_.cross(forward_);
    const auto bearing_rad = [&](const Vec3& way) {
        // Most are ahead, where atan costs half as much as atan2.
        const Vec2 flat(way.dot(forward_), way.dot(left));
        return flat.x() > 0 ? std::atan(flat.y() / flat.x()) : std::atan2(flat.y(), flat.x());
    };

    Vec3 arms = Vec3::Zero();
    float carried_rad = 0;
    float travel_m = 0;
    float moving_hands = 0;
    for (const Side side : kSides) {
        if (hands[side].active) {
            arms += hands[side].pose.position - shoulder(side);
            carried_rad += 2 * carry(side).motion.orientation.vec().dot(up_);
            travel_m += arm_travel_m(side);
            moving_hands += estimators_[side].is_hand_resting() ? 0.0F : 1.0F;
        }
    }
    const bool has_hands = hands[kLeft].active || hands[kRight].active;
    // A hand that is left on a desk says nothing of a turn.
    carried_rad /= std::max(moving_hands, 1.0F);
    arms = across(up_, arms);
    const float reach_m = arms.norm();
    // Arms that hang down, or are not seen, leave it to the head.
    arms += std::max(0.0F, kTellingReachM - reach_m) * head_facing;
    const float head_rad = bearing_rad(head_facing);
    const float arms_rad = bearing_rad(arms);
    const float wanted_rad =
        std::clamp(carried_rad, std::min(head_rad, arms_rad), std::max(head_rad, arms_rad));
    const float share =
        share_after(travel_m / kFollowTravelM + head_.elapsed / Seconds(has_hands ? 10 : 1.5F));
    const float largest_twist_rad = from_degrees(has_hands ? 80 : 50);
    const float turn_rad = std::clamp(carried_rad + share * (wanted_rad - carried_rad),
                                      head_rad - largest_twist_rad, head_rad + largest_twist_rad);
    forward_ = turned_toward(forward_, left, turn_rad);
    twist_rad_ = head_rad - turn_rad;
    const float overruled_rad =
        ease(reach_m / kTellingReachM - 1) *
        (std::clamp(turn_rad, std::min(head_rad, arms_rad), std::max(head_rad, arms_rad)) - turn_rad);
    right_ = turned_toward(forward_.cross(up_), forward_, overruled_rad);
}

}  // namespace barehand
