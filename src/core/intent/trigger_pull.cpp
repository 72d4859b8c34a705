#include "core/intent/trigger_pull.h"

#include <algorithm>

namespace barehand {

namespace {

bool stands_apart(const Evidence& evidence, float index_bend_rad) {
    // Recorded pinches with the other fingers closed bend the index by up to 130 degrees, and fists by more.
    constexpr float kFoldedRad = from_degrees(145);
    constexpr float kApartShareOfGrip = 0.4F;
    return index_bend_rad < kFoldedRad &&
           evidence.fingers.others_bend_rad(evidence.params, kIndex) - index_bend_rad >=
               kApartShareOfGrip * evidence.params.fist_rad();
}

}  // namespace

bool index_is_clear_of_grip(const Evidence& evidence) {
    constexpr Seconds kAhead = from_ms(50);
    const Estimate& bend = evidence.fingers.bend_rad(kIndex);
    return stands_apart(evidence, std::max(bend.value(), bend.predicted(kAhead)));
}

void TriggerPull::update(const Evidence& evidence, bool gripping, bool pinching, Decision& decision) {
    const auto& [now, params, presence, fingers] = evidence;
    const auto [on, off] = params.thresholds[kTriggerPull];
    const Estimate& bend = fingers.bend_rad(kIndex);
    const StrokeLimits limits{on, off, on - off + bend.noise(), 2 * (on - off), kPi};
    decision.measure = bend.value();
    if (gripping) {
        watch_index(evidence, pinching);
    } else {
        *this = {};
    }
    if (!armed_ || (evidence.is_just_found() && !decision.is_on())) {
        stroke_.restart(limits, bend.value());
    } else {
        stroke_.update(limits, bend.value(), presence.sample_interval);
    }

    decision.hold_back = gripping ? hold_back_for(evidence, pinching, decision.made) : HoldBack::kNoGrip;
    set_made(decision, decision.hold_back == HoldBack::kNone || decision.hold_back == HoldBack::kHeldOver,
             now - as_time(bend.delay()));
    const float straight_rad = 0.55F * off;
    decision.strength =
        !armed_ ? 0
        : decision.made
            ? 1
            : std::clamp((bend.value() - straight_rad) / std::max(on - straight_rad, 0.01F), 0.0F, 1.0F);
}

HoldBack TriggerPull::hold_back_for(const Evidence& evidence, bool pinching, bool was_made) const {
    const auto& [now, params, presence, fingers] = evidence;
    if (!armed_) {
        return HoldBack::kNotArmed;
    }
    if (!stroke_.is_closed()) {
        const bool is_past = fingers.bend_rad(kIndex).value() >= params.thresholds[kTriggerPull].on;
        return is_past ? HoldBack::kNotReopened : HoldBack::kNotClosed;
    }
    if (stroke_.is_held_over()) {
        return HoldBack::kHeldOver;
    }
    if (was_made) {
        return HoldBack::kNone;
    }
    if (!presence.is_steady()) {
        return HoldBack::kJustFound;
    }
    if (pinching) {
        return HoldBack::kPinching;
    }
    // An index that curls while the other fingers open is on its way to another shape.
    constexpr Seconds kAhead = from_ms(100);
    constexpr float kLooseningRad = from_degrees(12);
    const bool loosening =
        fingers.predicted_closure_rad(params, kAhead) < fingers.closure_rad(params) - kLooseningRad;
    return loosening ? HoldBack::kNoGrip : HoldBack::kNone;
}

Seconds TriggerPull::proof_time() const {
    // A Quest 3 can show the index of a fist as held out for up to 0.6 s.
    return may_be_misread_ ? from_ms(650) : from_ms(300);
}

void TriggerPull::watch_index(const Evidence& evidence, bool pinching) {
    const Time now = evidence.now;
    const auto [on, off] = evidence.params.thresholds[kTriggerPull];
    const Estimate& bend = evidence.fingers.bend_rad(kIndex);
    if (!gripped_at_) {
        gripped_at_ = out_since_ = now;
        out_bend_rad_ = bend.value();
    }
    const bool is_clear = index_is_clear_of_grip(evidence);
    // That misreading starts soon after the fist has closed, and faster than a finger is lifted.
    constexpr Seconds kSoonAfter = from_ms(500);
    constexpr float kFastestLiftRadPerS = from_degrees(3000);
    const bool snaps_out = bend.step_rate() < -kFastestLiftRadPerS;
    if (bend.value() >= off && !stands_apart(evidence, bend.value()) && bend.rate() >= 0) {
        folded_ = true;
        may_be_misread_ = now - *gripped_at_ < kSoonAfter;
    }
    may_be_misread_ = may_be_misread_ || (folded_ && snaps_out);

    const bool is_held_out = is_clear && !pinching && !evidence.is_just_found() &&
                             bend.value() <= (on + off) / 2 && bend.value() - out_bend_rad_ < on - off;
    out_bend_rad_ = is_held_out ? std::min(out_bend_rad_, bend.value()) : bend.value();
    out_since_ = is_held_out ? out_since_ : now;
    armed_ = armed_ || now - out_since_ >= proof_time();
}

}  // namespace barehand
