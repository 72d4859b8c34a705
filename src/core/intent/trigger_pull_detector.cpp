#include "core/intent/trigger_pull_detector.h"

#include <algorithm>

namespace barehand {
namespace {

/// Whether an index with this bend is clearly straighter than the other fingers.
bool stands_apart(const DetectorInput& input, float index_bend_rad) {
    // Recorded pinches with the other fingers closed bend the index by up to 130 degrees, and fists by more.
    constexpr float kFoldedRad = from_degrees(145);
    constexpr float kMinDifferenceFraction = 0.4F;
    return index_bend_rad < kFoldedRad &&
           input.fingers.others_bend_rad(input.params, kIndex) - index_bend_rad >=
               kMinDifferenceFraction * input.params.fist_rad();
}

}  // namespace

bool index_is_clear_of_grip(const DetectorInput& input) {
    constexpr Seconds kAhead = from_ms(50);
    const FeatureFilter& bend = input.fingers.bend_rad(kIndex);
    return stands_apart(input, std::max(bend.value(), bend.predicted(kAhead)));
}

void TriggerPullDetector::update(const DetectorInput& input, bool gripping, bool pinching,
                                 Decision& decision) {
    const auto& [now, params, presence, fingers] = input;
    const auto [on, off] = params.thresholds[kTriggerPull];
    const FeatureFilter& bend = fingers.bend_rad(kIndex);
    const HysteresisLimits limits{on, off, on - off + bend.noise(), 2 * (on - off), kPi};
    decision.measure = bend.value();
    if (gripping) {
        update_arming(input, pinching);
    } else {
        *this = {};
    }
    if (!armed_ || (input.is_just_found() && !decision.is_on())) {
        hysteresis_.restart(limits, bend.value());
    } else {
        hysteresis_.update(limits, bend.value(), presence.sample_interval);
    }

    decision.hold_back = gripping ? hold_back_for(input, pinching, decision.detected) : HoldBack::kNoGrip;
    set_detected(decision, decision.hold_back == HoldBack::kNone || decision.hold_back == HoldBack::kHeldOver,
                 now - as_time(bend.confirmation_delay()));
    const float straight_rad = 0.55F * off;
    decision.strength =
        !armed_ ? 0
        : decision.detected
            ? 1
            : std::clamp((bend.value() - straight_rad) / std::max(on - straight_rad, 0.01F), 0.0F, 1.0F);
}

HoldBack TriggerPullDetector::hold_back_for(const DetectorInput& input, bool pinching,
                                            bool was_detected) const {
    const auto& [now, params, presence, fingers] = input;
    if (!armed_) {
        return HoldBack::kNotArmed;
    }
    if (!hysteresis_.is_closed()) {
        const bool is_past_threshold = fingers.bend_rad(kIndex).value() >= params.thresholds[kTriggerPull].on;
        return is_past_threshold ? HoldBack::kNotReopened : HoldBack::kNotClosed;
    }
    if (hysteresis_.is_held_over()) {
        return HoldBack::kHeldOver;
    }
    if (was_detected) {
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

Seconds TriggerPullDetector::arming_time() const {
    // A Quest 3 can wrongly report the index of a fist as extended for up to 0.6 s.
    return may_be_misread_ ? from_ms(650) : from_ms(300);
}

void TriggerPullDetector::update_arming(const DetectorInput& input, bool pinching) {
    const Time now = input.now;
    const auto [on, off] = input.params.thresholds[kTriggerPull];
    const FeatureFilter& bend = input.fingers.bend_rad(kIndex);
    if (!gripped_at_) {
        gripped_at_ = extended_since_ = now;
        extended_bend_rad_ = bend.value();
    }
    const bool is_clear = index_is_clear_of_grip(input);
    // The tracking error that arming_time() allows for starts soon after the fist has closed, or moves the
    // index faster than a person can lift it.
    constexpr Seconds kMisreadWindow = from_ms(500);
    constexpr float kMaxLiftRadPerS = from_degrees(3000);
    const bool snaps_out = bend.step_rate() < -kMaxLiftRadPerS;
    if (bend.value() >= off && !stands_apart(input, bend.value()) && bend.rate() >= 0) {
        folded_ = true;
        may_be_misread_ = now - *gripped_at_ < kMisreadWindow;
    }
    may_be_misread_ = may_be_misread_ || (folded_ && snaps_out);

    const bool is_extended = is_clear && !pinching && !input.is_just_found() &&
                             bend.value() <= (on + off) / 2 && bend.value() - extended_bend_rad_ < on - off;
    extended_bend_rad_ = is_extended ? std::min(extended_bend_rad_, bend.value()) : bend.value();
    extended_since_ = is_extended ? extended_since_ : now;
    armed_ = armed_ || now - extended_since_ >= arming_time();
}

}  // namespace barehand
