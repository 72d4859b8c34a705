#include "hand/body.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// The point that a head turns about.
Vec3 neck_pivot_of(const Pose& head) { return head * Vec3(0, -0.1F, 0.08F); }

Vec3 across(const Vec3& up, const Vec3& vector) { return vector - up.dot(vector) * up; }

/// The spine that the head suggests. Upright people look far down, but seldom far up or with the head on one
/// side, so only a lean that way is taken for lying.
Vec3 spine_under(const Quat& head) {
    constexpr float kUprightSine = 0.34F;  // 20 degrees
    constexpr float kLyingSine = 0.64F;    // 40 degrees
    const Vec3 sky = head.conjugate() * Vec3::UnitY();
    const float lean_sine = Vec2(sky.x(), std::min(sky.z(), 0.0F)).norm();
    const float lying = ease((lean_sine - kUprightSine) / (kLyingSine - kUprightSine));
    return lying == 0 ? Vec3::UnitY()
                      : Vec3(lying * (head * Vec3::UnitY()) + (1 - lying) * Vec3::UnitY()).normalized();
}

/// As heading_of(), about any spine.
Vec3 facing_of(const Quat& head, const Vec3& up) {
    const Vec3 nose = forward_of(head);
    const float pitch_sine = nose.dot(up);
    return across(up, nose - pitch_sine * pitch_sine * pitch_sine * (head * Vec3::UnitY())).normalized();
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
    if (!torso_) {
        head_orientation_ = head->orientation;
        head_.neck = neck_pivot_of(*head);
        up_ = spine_under(head->orientation);
        forward_ = facing_of(head->orientation, up_);
        torso_ = {look_along(forward_, up_), head->position};
    }
    follow_head(elapsed, *head);
    // A hand that stays where it is shows that the body has not turned.
    const PerHand<bool> resting{hands[kLeft].tracked && estimators_[kLeft].is_hand_resting(),
                                hands[kRight].tracked && estimators_[kRight].is_hand_resting()};
    for (const Side side : kSides) {
        if (hands[side].active) {
            estimators_[side].step(head_, torso_->orientation, hands[side], !resting[other(side)]);
        } else {
            estimators_[side].reset();
        }
    }
    lean(*head);
    face(facing_of(head->orientation, up_), hands);
    torso_ = {look_along(forward_, up_), head->position};
}

Vec3 Body::shoulder(Side side) const {
    return head_.neck + mirror_sign(side) * 0.155F * forward_.cross(up_) - 0.07F * up_;
}

void Body::follow_head(Seconds elapsed, const Pose& head) {
    // Long enough for a filtered hand, or a body that follows the head, to show what it does.
    constexpr Seconds kOnlyJustStopped = from_ms(300);
    const Vec3 neck = neck_pivot_of(head);
    const Vec3 turn = small_turn_between(head_orientation_, head.orientation);
    const bool is_fast = turn.norm() > kTurningRadPerS * elapsed.count();
    head_rested_for_ = is_fast ? Seconds(0) : head_rested_for_ + elapsed;
    const bool turning = is_fast || (head_.turning && head_rested_for_ < kOnlyJustStopped);
    head_ = {elapsed, neck, neck - head_.neck, turn, turning};
    head_orientation_ = head.orientation;
}

/// Lying down and sitting up change the neck's height, and looking up does not.
void Body::lean(const Pose& head) {
    constexpr float kFollowRiseM = 0.05F;
    constexpr float kPivotDoubtM = 0.08F;
    constexpr Seconds kToUpright{3};
    constexpr Seconds kToLying{60};
    const Vec3 spine = spine_under(head.orientation);
    const float rise_m = std::max(0.0F, std::abs(head_.shift.y()) - kPivotDoubtM * head_.turn.norm());
    const float waited = head_.elapsed / (spine.y() > up_.y() ? kToUpright : kToLying);
    const Vec3 up = up_ + share_after(rise_m / kFollowRiseM + waited) * (spine - up_);
    // Between opposites there is no way to go but all of it.
    up_ = up.isZero(1e-3F) ? spine : up.normalized();
}

/// The chest faces somewhere between the head and the arms. While it does, neither a glance nor a reach
/// turns it.
void Body::face(const Vec3& head_facing, const PerHand<WristSighting>& hands) {
    constexpr float kFollowTravelM = 0.25F;
    constexpr float kTellingReachM = 0.15F;
    const Vec3 forward = across(up_, forward_);
    forward_ = forward.isZero(1e-3F) ? head_facing : forward.normalized();
    const Vec3 left = up_.cross(forward_);
    const auto bearing_rad = [&](const Vec3& way) { return std::atan2(way.dot(left), way.dot(forward_)); };

    Vec3 arms = Vec3::Zero();
    float carried_rad = 0;
    float travel_m = 0;
    float count = 0;
    for (const Side side : kSides) {
        if (hands[side].active) {
            arms += across(up_, hands[side].pose.position - shoulder(side));
            carried_rad += 2 * carry(side).motion.orientation.vec().dot(up_);
            travel_m += arm_travel_m(side);
            ++count;
        }
    }
    const bool has_hands = count > 0;
    carried_rad /= std::max(count, 1.0F);
    // Arms that hang down, or are not seen, leave it to the head.
    arms += std::max(0.0F, kTellingReachM - arms.norm()) * head_facing;
    const float head_rad = bearing_rad(head_facing);
    const float arms_rad = bearing_rad(arms);
    const float wanted_rad =
        std::clamp(carried_rad, std::min(head_rad, arms_rad), std::max(head_rad, arms_rad));
    const float share =
        share_after(travel_m / kFollowTravelM + head_.elapsed / Seconds(has_hands ? 10 : 1.5F));
    const float largest_twist_rad = from_degrees(has_hands ? 80 : 50);
    const float turn_rad = std::clamp(carried_rad + share * (wanted_rad - carried_rad),
                                      head_rad - largest_twist_rad, head_rad + largest_twist_rad);
    forward_ = std::cos(turn_rad) * forward_ + std::sin(turn_rad) * left;
}

}  // namespace barehand
