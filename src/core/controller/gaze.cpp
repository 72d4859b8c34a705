#include "core/controller/gaze.h"

#include <algorithm>
#include <utility>

namespace barehand {
namespace {

/// Whether the fingers have just met, while a gesture's hold time may still be running.
bool has_just_closed(const Scene& scene) {
    constexpr Seconds kLongestWait = from_ms(400);
    const auto is_fresh = [&](IntentId id) {
        return scene.intent[id].is_on() && scene.now - scene.intent[id].onset < kLongestWait;
    };
    return std::ranges::any_of(std::array{kIndexPinch, kMiddlePinch, kRingPinch, kLittlePinch, kTriggerPull},
                               is_fresh);
}

}  // namespace

bool Gaze::Fixation::includes(const Vec3& sample) const {
    // Three times the jitter of an eye tracker.
    constexpr float kRadiusRad = from_degrees(3);
    return age > Seconds(0) && (sample - direction).squaredNorm() < kRadiusRad * kRadiusRad;
}

void Gaze::Fixation::add(const Vec3& sample, Seconds elapsed) {
    constexpr Seconds kMemory = from_ms(200);
    age += elapsed;
    direction = (direction + elapsed / std::min(age, kMemory + elapsed) * (sample - direction)).normalized();
}

void Gaze::step(Seconds elapsed, const std::optional<Pose>& head, const std::optional<Pose>& eyes,
                bool fingers_closing) {
    constexpr Seconds kLongestBlink = from_ms(600);
    constexpr Seconds kBackToHead = from_ms(300);
    if (!head) {
        *this = {};
        return;
    }
    if (eyes) {
        present_ = unseen_for_ > kLongestBlink ? Fixation{} : present_;
        unseen_for_ = Seconds(0);
        follow(forward_of(eyes->orientation), elapsed, fingers_closing);
    } else {
        // A closing lid drags the last samples away, and an opening one the first.
        next_ = {};
        unseen_for_ = std::min(unseen_for_ + elapsed, kLongestBlink + kBackToHead);
    }
    const float head_share =
        present_.age > Seconds(0) ? ease((unseen_for_ - kLongestBlink) / kBackToHead) : 1;
    pose_ = {Quat::Identity(), head->position};
    pose_->orientation =
        look_along(head_share * forward_of(head->orientation) + (1 - head_share) * present_.direction,
                   head->orientation * Vec3::UnitY());
}

void Gaze::follow(const Vec3& sample, Seconds elapsed, bool fingers_closing) {
    const Seconds dwell = from_ms(fingers_closing ? 150 : 50);
    if (present_.age == Seconds(0) || present_.includes(sample)) {
        present_.add(sample, elapsed);
        next_ = {};
        return;
    }
    next_ = next_.includes(sample) ? next_ : Fixation{};
    next_.add(sample, elapsed);
    if (next_.age >= dwell) {
        present_ = std::exchange(next_, {});
    }
}

/// People pinch while the hand is still on its way to where it will rest. That drags nothing.
bool GazeDrag::is_arriving(float speed_m_per_s, bool begins) {
    constexpr float kRestMPerS = 0.02F;
    constexpr float kNoiseMPerS = 0.1F;
    if (begins) {
        arriving_m_per_s_ = speed_m_per_s;
    } else if (arriving_m_per_s_) {
        const bool is_slowing =
            speed_m_per_s > kRestMPerS && speed_m_per_s < *arriving_m_per_s_ + kNoiseMPerS;
        arriving_m_per_s_ =
            is_slowing ? std::optional(std::min(speed_m_per_s, *arriving_m_per_s_)) : std::nullopt;
    }
    return arriving_m_per_s_.has_value();
}

FreePose GazeDrag::step(const Scene& scene, const Pose& gaze, const Vec3& hand, bool pressed) {
    constexpr float kArmM = 0.5F;
    const Carry& carry = scene.body.carry(scene.side);
    const Vec3 up = scene.torso.value_or(gaze).orientation * Vec3::UnitY();
    if (!aimed_ || !has_just_closed(scene)) {
        aimed_ = {look_along(forward_of(gaze.orientation), up), gaze.position};
    }
    const bool begins = pressed && !was_pressed_;
    was_pressed_ = pressed;
    ray_ = begins ? *aimed_ : carry.motion * ray_;
    ray_.orientation.normalize();
    hand_ = is_arriving(scene.hand.velocities[kWrist].linear.norm(), begins) ? Vec3(hand - carry.swim)
                                                                             : carry.motion * hand_;

    const Vec3 along = forward_of(ray_.orientation);
    const Vec3 moved = hand - carry.swim - hand_;
    const Vec3 push = along.dot(moved) * along;
    return {*aimed_, {look_along(kArmM * along + moved - push, up), ray_.position + push}};
}

}  // namespace barehand
