#include "core/intent/intent_stage.h"

#include <algorithm>
#include <cmath>

namespace barehand {
[[gnu::flatten]] const Intent& IntentStage::step(const IntentParams& params, Time now, Seconds elapsed,
                                                 const Sighting& sighting, const std::optional<Pose>& head) {
    const Presence& presence = intent_.presence = presence_.step(now, sighting);
    if (presence.state == Presence::State::kAbsent) {
        intent_ = {};
        pull_ = {};
        return intent_;
    }
    if (presence.seen) {
        approach_.step(now, elapsed, closing_speed_m_per_s(params, sighting.filtered));
        parting_.step(now, elapsed, parting_speed_m_per_s(intent_, sighting.filtered));
    }
    intent_.approaching = approach_.is_under_way() && !presence.is_lost();
    intent_.approach_onset = approach_.onset();
    intent_.parting = parting_.is_under_way() && !presence.is_lost();
    intent_.parting_onset = parting_.onset();
    // Without a new sample, nothing starts and nothing ends.
    if (presence.new_sample) {
        if (presence.state == Presence::State::kFound) {
            fingers_.restart(sighting.measured);
        } else {
            fingers_.update(sighting.measured, presence.sample_interval);
        }
        intent_.doubted_at = fingers_.is_in_doubt() ? now : intent_.doubted_at;
        decide({now, params, presence, fingers_}, sighting.filtered.joints[kPalm].pose, head);
    }
    return intent_;
}

void IntentStage::decide(const Evidence& evidence, const Pose& palm, const std::optional<Pose>& head) {
    std::array<Decision, kIntentCount>& decisions = intent_.decisions;
    grip_.update(evidence, decisions[kGrip]);
    const bool gripping = decisions[kGrip].made;
    const bool is_fist = gripping || decisions[kGrip].measure >= evidence.params.fist_rad();
    PinchContext context{is_fist, is_leaving_fist(evidence, is_fist), false, palm, head, pull_};
    for (const Finger finger : kPinchingFingers) {
        context.thumb_taken =
            std::any_of(kPinchingFingers.begin(), kPinchingFingers.end(),
                        [&](Finger rival) { return rival != finger && decisions[pinch_of(rival)].made; });
        pinches_[pinch_of(finger)].update(evidence, context, decisions[pinch_of(finger)]);
    }
    pull_.update(evidence, gripping, decisions[kIndexPinch].made, decisions[kTriggerPull]);
    intent_.trigger_armed = pull_.is_armed() && !decisions[kTriggerPull].made;
    intent_.hand_flat = grip_.is_flat();
}

/// As a fist opens, its index brushes the thumb, and may linger there after the other fingers have gone.
bool IntentStage::is_leaving_fist(const Evidence& evidence, bool gripping) {
    constexpr Time kLingering = std::chrono::milliseconds(250);
    constexpr Time kSettling = std::chrono::milliseconds(80);
    constexpr float kOpeningRadPerS = from_degrees(60);
    if (gripping && (!index_is_clear_of_grip(evidence) || pull_.was_folded())) {
        clear_of_fist_at_ = evidence.now + kLingering;
    } else if (evidence.now < clear_of_fist_at_ && fingers_.bend_rad(kIndex).rate() < -kOpeningRadPerS) {
        clear_of_fist_at_ = std::max(clear_of_fist_at_, evidence.now + kSettling);
    }
    return evidence.now < clear_of_fist_at_;
}

}  // namespace barehand
