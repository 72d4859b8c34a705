#include "core/intent/intent_stage.h"

#include <algorithm>
#include <cmath>

namespace barehand {

[[gnu::flatten]] const Intent& IntentStage::step(const IntentParams& params, Time now, Seconds elapsed,
                                                 const IntentInput& hand, const std::optional<Pose>& head) {
    const Presence& presence = intent_.presence = presence_.step(now, hand);
    if (presence.state == Presence::State::kAbsent) {
        intent_ = {};
        pull_ = {};
        return intent_;
    }
    if (presence.seen) {
        approach_.step(now, elapsed, closing_speed_m_per_s(params, hand.filtered));
        parting_.step(now, elapsed, parting_speed_m_per_s(intent_, hand.filtered));
    }
    intent_.approaching = approach_.is_moving() && !presence.is_lost();
    intent_.approach_onset = approach_.onset();
    intent_.parting = parting_.is_moving() && !presence.is_lost();
    intent_.parting_onset = parting_.onset();
    // Without a new sample, nothing starts and nothing ends.
    if (presence.new_sample) {
        if (presence.state == Presence::State::kFound) {
            fingers_.restart(hand.measured);
        } else {
            fingers_.update(hand.measured, presence.sample_interval);
        }
        intent_.pending_jump_at = fingers_.has_pending_jump() ? now : intent_.pending_jump_at;
        decide({now, params, presence, fingers_}, hand.filtered.joints[kPalm].pose, head);
    }
    return intent_;
}

void IntentStage::decide(const DetectorInput& input, const Pose& palm, const std::optional<Pose>& head) {
    std::array<Decision, kIntentCount>& decisions = intent_.decisions;
    grip_.update(input, decisions[kGrip]);
    const bool gripping = decisions[kGrip].detected;
    const bool is_fist = gripping || decisions[kGrip].measure >= input.params.fist_rad();
    PinchContext context{is_fist, is_leaving_fist(input, is_fist), false, palm, head, pull_};
    for (const Finger finger : kPinchingFingers) {
        context.thumb_taken =
            std::any_of(kPinchingFingers.begin(), kPinchingFingers.end(), [&](Finger other_finger) {
                return other_finger != finger && decisions[pinch_of(other_finger)].detected;
            });
        pinches_[pinch_of(finger)].update(input, context, decisions[pinch_of(finger)]);
    }
    pull_.update(input, gripping, decisions[kIndexPinch].detected, decisions[kTriggerPull]);
    intent_.trigger_armed = pull_.is_armed() && !decisions[kTriggerPull].detected;
    intent_.hand_flat = grip_.is_flat();
}

/// Whether the index is in the lockout that follows a fist. As a fist opens, its index brushes the thumb, and
/// may stay there after the other fingers have opened. The lockout is extended while the index is opening.
bool IntentStage::is_leaving_fist(const DetectorInput& input, bool gripping) {
    constexpr Time kLockout = std::chrono::milliseconds(250);
    constexpr Time kLockoutExtension = std::chrono::milliseconds(80);
    constexpr float kOpeningRadPerS = from_degrees(60);
    if (gripping && (!index_is_clear_of_grip(input) || pull_.was_folded())) {
        fist_lockout_until_ = input.now + kLockout;
    } else if (input.now < fist_lockout_until_ && fingers_.bend_rad(kIndex).rate() < -kOpeningRadPerS) {
        fist_lockout_until_ = std::max(fist_lockout_until_, input.now + kLockoutExtension);
    }
    return input.now < fist_lockout_until_;
}

}  // namespace barehand
