#include "core/controller/gaze.h"

#include <algorithm>
#include <utility>

namespace barehand {
namespace {

/// Whether a pinch or a trigger pull began so recently that its gesture's hold time may still be running.
bool has_just_closed(const Scene& scene) {
    constexpr Seconds kMaxHoldTime = from_ms(400);
    const auto is_fresh = [&](IntentId id) {
        return scene.intent[id].is_on() && scene.now - scene.intent[id].onset < kMaxHoldTime;
    };
    return std::ranges::any_of(std::array{kIndexPinch, kMiddlePinch, kRingPinch, kLittlePinch, kTriggerPull},
                               is_fresh);
}

}  // namespace

bool GazeFilter::Fixation::includes(const Vec3& sample) const {
    // The radius of a fixation is three times the jitter of an eye tracker.
    constexpr float kRadiusRad = from_degrees(3);
    return age > Seconds(0) && (sample - direction).squaredNorm() < kRadiusRad * kRadiusRad;
}

void GazeFilter::Fixation::add(const Vec3& sample, Seconds elapsed) {
    constexpr Seconds kAveragingTime = from_ms(200);
    age += elapsed;
    direction =
        (direction + elapsed / std::min(age, kAveragingTime + elapsed) * (sample - direction)).normalized();
}

void GazeFilter::step(Seconds elapsed, const std::optional<Pose>& head, const std::optional<Pose>& eyes,
                      bool fingers_closing) {
    constexpr Seconds kLongestBlink = from_ms(600);
    constexpr Seconds kBlendToHead = from_ms(300);
    if (!head) {
        *this = {};
        return;
    }
    if (eyes) {
        current_ = untracked_for_ > kLongestBlink ? Fixation{} : current_;
        untracked_for_ = Seconds(0);
        add_sample(forward_of(eyes->orientation), elapsed, fingers_closing);
    } else {
        // The eyelid corrupts the samples on either side of a blink, so the candidate fixation is dropped.
        candidate_ = {};
        untracked_for_ = std::min(untracked_for_ + elapsed, kLongestBlink + kBlendToHead);
    }
    const float head_weight =
        current_.age > Seconds(0) ? smoothstep((untracked_for_ - kLongestBlink) / kBlendToHead) : 1;
    pose_ = {Quat::Identity(), head->position};
    pose_->orientation =
        look_along(head_weight * forward_of(head->orientation) + (1 - head_weight) * current_.direction,
                   head->orientation * Vec3::UnitY());
}

void GazeFilter::add_sample(const Vec3& sample, Seconds elapsed, bool fingers_closing) {
    const Seconds dwell = from_ms(fingers_closing ? 150 : 50);
    if (current_.age == Seconds(0) || current_.includes(sample)) {
        current_.add(sample, elapsed);
        candidate_ = {};
        return;
    }
    candidate_ = candidate_.includes(sample) ? candidate_ : Fixation{};
    candidate_.add(sample, elapsed);
    if (candidate_.age >= dwell) {
        current_ = std::exchange(candidate_, {});
    }
}

/// Whether the hand has been slowing ever since the press began. People pinch before the hand has come to
/// rest, and that movement must not drag.
bool GazeDrag::is_coming_to_rest(float speed_m_per_s, bool begins) {
    constexpr float kRestMPerS = 0.02F;
    constexpr float kNoiseMPerS = 0.1F;
    if (begins) {
        min_speed_m_per_s_ = speed_m_per_s;
    } else if (min_speed_m_per_s_) {
        const bool is_slowing =
            speed_m_per_s > kRestMPerS && speed_m_per_s < *min_speed_m_per_s_ + kNoiseMPerS;
        min_speed_m_per_s_ =
            is_slowing ? std::optional(std::min(speed_m_per_s, *min_speed_m_per_s_)) : std::nullopt;
    }
    return min_speed_m_per_s_.has_value();
}

UnheldPose GazeDrag::step(const Scene& scene, const Pose& gaze, const Vec3& hand, bool pressed) {
    constexpr float kVirtualArmLengthM = 0.5F;
    const InducedMotion& induced = scene.body.induced(scene.side);
    const Vec3 up = scene.torso.value_or(gaze).orientation * Vec3::UnitY();
    if (!aimed_ || !has_just_closed(scene)) {
        aimed_ = {look_along(forward_of(gaze.orientation), up), gaze.position};
    }
    const bool begins = pressed && !was_pressed_;
    was_pressed_ = pressed;
    ray_ = begins ? *aimed_ : induced.motion * ray_;
    ray_.orientation.normalize();
    hand_ = is_coming_to_rest(scene.hand.velocities[kWrist].linear.norm(), begins) ? Vec3(hand - induced.swim)
                                                                                   : induced.motion * hand_;

    const Vec3 along = forward_of(ray_.orientation);
    const Vec3 moved = hand - induced.swim - hand_;
    const Vec3 push = along.dot(moved) * along;
    return {*aimed_, {look_along(kVirtualArmLengthM * along + moved - push, up), ray_.position + push}};
}

}  // namespace barehand
