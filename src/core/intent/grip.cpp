#include "core/intent/grip.h"

#include <algorithm>

namespace barehand {

void Grip::update(const Evidence& evidence, Decision& decision) {
    const auto& [now, params, presence, fingers] = evidence;
    const auto [on, off] = params.thresholds[kGrip];
    float noise_rad = 0;
    Seconds delay{0};
    bool in_doubt = false;
    for (const Finger finger : kPinchingFingers) {
        if (const Estimate& bend = fingers.bend_rad(finger); params.grip_fingers[finger]) {
            noise_rad = std::max(noise_rad, bend.noise());
            delay = std::max(delay, bend.delay());
            in_doubt = in_doubt || bend.is_in_doubt();
            holding_[finger] = (decision.made && holding_[finger]) || bend.value() >= on;
        }
    }
    const StrokeLimits limits{on, off, on - off + noise_rad, 2 * (on - off), kPi};
    const float closure_rad = fingers.closure_rad(params);
    const float level = decision.made ? std::max(closure_rad, holding_closure_rad(evidence)) : closure_rad;
    decision.measure = closure_rad;
    if (evidence.is_just_found() && (!decision.made || stroke_.is_held_over())) {
        stroke_.restart(limits, level);
    } else {
        stroke_.update(limits, level, presence.sample_interval);
    }
    set_made(decision,
             stroke_.is_closed() && (decision.made || presence.is_steady() || stroke_.is_held_over()),
             now - as_time(delay));
    decision.hold_back = hold_back_for(decision.made, closure_rad >= on, in_doubt);
    // Recorded flat hands bend by up to 50 degrees, which is half of the usual off threshold.
    const float flat_rad = 0.55F * off;
    decision.strength =
        decision.made ? 1 : std::clamp((closure_rad - flat_rad) / std::max(on - flat_rad, 0.01F), 0.0F, 1.0F);

    constexpr float kNearlyAsOpenRad = from_degrees(10);
    most_open_rad_ = std::min(most_open_rad_.value_or(closure_rad), closure_rad);
    flat_ = !stroke_.is_closed() && closure_rad <= std::max(flat_rad, *most_open_rad_ + kNearlyAsOpenRad);
}

HoldBack Grip::hold_back_for(bool made, bool is_past, bool in_doubt) const {
    if (stroke_.is_held_over()) {
        return HoldBack::kHeldOver;
    }
    if (stroke_.is_closed()) {
        return made ? HoldBack::kNone : HoldBack::kJustFound;
    }
    if (is_past) {
        return HoldBack::kNotReopened;
    }
    return in_doubt ? HoldBack::kTrackerJump : HoldBack::kNotClosed;
}

/// A grip goes on while one finger is merely slack. A finger that is held straight, as in a peace sign, is
/// still too open to pass.
float Grip::holding_closure_rad(const Evidence& evidence) const {
    constexpr float kSlackRad = from_degrees(40);
    float least = 2 * kPi;
    float second = least;
    for (const Finger finger : kPinchingFingers) {
        if (holding_[finger] && evidence.params.grip_fingers[finger]) {
            const float bend = evidence.fingers.bend_rad(finger).value();
            second = std::min(second, std::max(least, bend));
            least = std::min(least, bend);
        }
    }
    const std::size_t count = (holding_ & evidence.params.grip_fingers).count();
    return count > 2 ? std::min(second, least + kSlackRad) : count > 0 ? least : 0;
}

}  // namespace barehand
