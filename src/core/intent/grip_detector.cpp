#include "core/intent/grip_detector.h"

#include <algorithm>

namespace barehand {

void GripDetector::update(const DetectorInput& input, Decision& decision) {
    const auto& [now, params, presence, fingers] = input;
    const auto [on, off] = params.thresholds[kGrip];
    float noise_rad = 0;
    Seconds delay{0};
    bool has_pending_jump = false;
    for (const Finger finger : kPinchingFingers) {
        if (const FeatureFilter& bend = fingers.bend_rad(finger); params.grip_fingers[finger]) {
            noise_rad = std::max(noise_rad, bend.noise());
            delay = std::max(delay, bend.confirmation_delay());
            has_pending_jump = has_pending_jump || bend.has_pending_jump();
            holding_[finger] = (decision.detected && holding_[finger]) || bend.value() >= on;
        }
    }
    const HysteresisLimits limits{on, off, on - off + noise_rad, 2 * (on - off), kPi};
    const float closure_rad = fingers.closure_rad(params);
    const float level = decision.detected ? std::max(closure_rad, holding_closure_rad(input)) : closure_rad;
    decision.measure = closure_rad;
    if (input.is_just_found() && (!decision.detected || hysteresis_.is_held_over())) {
        hysteresis_.restart(limits, level);
    } else {
        hysteresis_.update(limits, level, presence.sample_interval);
    }
    set_detected(
        decision,
        hysteresis_.is_closed() && (decision.detected || presence.is_steady() || hysteresis_.is_held_over()),
        now - as_time(delay));
    decision.hold_back = hold_back_for(decision.detected, closure_rad >= on, has_pending_jump);
    // Recorded flat hands bend by up to 50 degrees, which is half of the usual off threshold.
    const float flat_rad = 0.55F * off;
    decision.strength =
        decision.detected ? 1
                          : std::clamp((closure_rad - flat_rad) / std::max(on - flat_rad, 0.01F), 0.0F, 1.0F);

    constexpr float kFlatMarginRad = from_degrees(10);
    min_closure_rad_ = std::min(min_closure_rad_.value_or(closure_rad), closure_rad);
    flat_ = !hysteresis_.is_closed() && closure_rad <= std::max(flat_rad, *min_closure_rad_ + kFlatMarginRad);
}

HoldBack GripDetector::hold_back_for(bool detected, bool is_past_threshold, bool has_pending_jump) const {
    if (hysteresis_.is_held_over()) {
        return HoldBack::kHeldOver;
    }
    if (hysteresis_.is_closed()) {
        return detected ? HoldBack::kNone : HoldBack::kJustFound;
    }
    if (is_past_threshold) {
        return HoldBack::kNotReopened;
    }
    return has_pending_jump ? HoldBack::kTrackerJump : HoldBack::kNotClosed;
}

/// The closure that keeps a grip on. Of three or more fingers, the least bent may be up to 40 degrees slack.
/// A finger that is held straight, as in a peace sign, is still open enough to end the grip.
float GripDetector::holding_closure_rad(const DetectorInput& input) const {
    constexpr float kSlackRad = from_degrees(40);
    float least = 2 * kPi;
    float second_least = least;
    for (const Finger finger : kPinchingFingers) {
        if (holding_[finger] && input.params.grip_fingers[finger]) {
            const float bend = input.fingers.bend_rad(finger).value();
            second_least = std::min(second_least, std::max(least, bend));
            least = std::min(least, bend);
        }
    }
    const std::size_t count = (holding_ & input.params.grip_fingers).count();
    return count > 2 ? std::min(second_least, least + kSlackRad) : count > 0 ? least : 0;
}

}  // namespace barehand
