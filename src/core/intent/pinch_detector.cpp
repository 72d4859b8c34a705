#include "core/intent/pinch_detector.h"

#include <algorithm>

namespace barehand {
namespace {

/// The longest that a fingertip touches the thumb in passing.
constexpr Seconds kMaxBrushTime = from_ms(60);

/// How much the hand looks like a fist, now or `ahead` from now. It is 0 up to 70% of a fist's closure, 1 at
/// a fist's closure, and more beyond.
float fist_likeness_at(const DetectorInput& input, Seconds ahead) {
    constexpr float kLooseFraction = 0.7F;
    const auto& [now, params, presence, fingers] = input;
    const float closure_rad =
        std::max(fingers.closure_rad(params), fingers.predicted_closure_rad(params, ahead));
    return std::max(0.0F, (closure_rad / params.fist_rad() - kLooseFraction) / (1 - kLooseFraction));
}

/// A headset opens its menu for a pinch of a hand whose palm the user is looking at.
bool is_palm_to_face(const Pose& palm, const std::optional<Pose>& head) {
    constexpr float kFacingCosine = 0.707F;  // 45 degrees
    constexpr float kInViewCosine = 0.574F;  // 55 degrees
    if (!head) {
        return false;
    }
    const Vec3 to_face = (head->position - palm.position).normalized();
    return (palm.orientation * -Vec3::UnitY()).dot(to_face) > kFacingCosine &&
           -forward_of(head->orientation).dot(to_face) > kInViewCosine;
}

/// The reason to report while the hysteresis is open.
HoldBack why_open(const FeatureFilter& gap, float on_m) {
    if (gap.has_pending_jump()) {
        return HoldBack::kTrackerJump;
    }
    return gap.value() <= on_m ? HoldBack::kNotReopened : HoldBack::kNotClosed;
}

/// A finger that comes out of the palm brushes the thumb on its way.
bool is_unfolding(const DetectorInput& input, Finger finger) {
    constexpr float kUnfoldingRadPerS = from_degrees(150);
    return input.fingers.bend_rad(finger).rate() < -kUnfoldingRadPerS;
}

}  // namespace

void PinchDetector::update(const DetectorInput& input, const PinchContext& context, Decision& decision) {
    const FeatureFilter& gap = input.fingers.gap_m(finger_);
    const float on_m = input.params.thresholds[pinch_of(finger_)].on;
    const Time first_seen = input.now - as_time(gap.confirmation_delay());
    decision.measure = gap.value();
    update_hysteresis(input, decision);

    constexpr float kStrengthRangeM = from_mm(33);
    const float nearness = std::clamp(1 - (gap.value() - on_m) / kStrengthRangeM, 0.0F, 1.0F);
    if (decision.detected && hysteresis_.is_closed() && !has_become_a_fist(input, context)) {
        return;
    }
    set_detected(decision, false, first_seen);
    const Assessment assessment = nearness > 0 ? assess(input, context) : Assessment{};
    const bool is_candidate = assessment.hold_back == HoldBack::kNone;
    candidate_since_ = hysteresis_.is_closed() && is_candidate
                           ? std::optional(candidate_since_.value_or(first_seen))
                           : std::nullopt;
    // A pinch that was the headset's system gesture remains so until it ends, however the hand turns.
    is_system_gesture_ =
        hysteresis_.is_closed() &&
        (is_system_gesture_ || (finger_ == kIndex && is_palm_to_face(context.palm, context.head)));
    decision.strength = is_candidate ? nearness : 0;

    if (!hysteresis_.is_closed()) {
        decision.hold_back = why_open(gap, on_m);
    } else if (!is_candidate) {
        decision.hold_back = assessment.hold_back;
    } else if (!input.presence.is_steady() && !hysteresis_.is_held_over()) {
        decision.hold_back = HoldBack::kJustFound;
    } else if (gap.has_pending_jump()) {
        decision.hold_back = HoldBack::kTrackerJump;
    } else if (input.now - *candidate_since_ < assessment.debounce_time || gap.value() > on_m + gap.noise()) {
        decision.hold_back = HoldBack::kTooBrief;
    } else {
        set_detected(decision, true, *candidate_since_);
        decision.strength = 1;
        decision.hold_back = hysteresis_.is_held_over() ? HoldBack::kHeldOver
                             : is_system_gesture_       ? HoldBack::kPalmToFace
                                                        : HoldBack::kNone;
    }
}

/// Updates the hysteresis. Its level must rise as the fingers close, so gaps and thresholds are negated.
void PinchDetector::update_hysteresis(const DetectorInput& input, const Decision& decision) {
    const auto [on_m, off_m] = input.params.thresholds[pinch_of(finger_)];
    const FeatureFilter& gap = input.fingers.gap_m(finger_);
    const float hysteresis_m = off_m - on_m;
    const float noise_m = 2 * gap.noise();
    constexpr float kMinReleaseM = from_mm(12);
    const float min_release_m = std::max(2 * hysteresis_m / 3, kMinReleaseM);
    // Trackers differ in how far touching tips overlap, so a change within the overlap is not a release.
    const float touching_m = std::min(0.0F, on_m);
    const float level = -std::max(gap.value(), hysteresis_.is_closed() ? touching_m : gap.value());
    const HysteresisLimits limits{-on_m,
                                  -off_m,
                                  2 * hysteresis_m / 3,
                                  min_release_m + noise_m,
                                  std::max(hysteresis_m, min_release_m) + noise_m,
                                  -touching_m};
    if (input.is_just_found() && (!decision.detected || hysteresis_.is_held_over())) {
        hysteresis_.restart(limits, level);
    } else {
        hysteresis_.update(limits, level, input.presence.sample_interval);
    }
}

PinchDetector::Assessment PinchDetector::assess(const DetectorInput& input,
                                                const PinchContext& context) const {
    if (input.params.masked()[finger_]) {
        return {HoldBack::kMasked};
    }
    if (context.thumb_taken) {
        return {HoldBack::kAnotherFinger};
    }
    return finger_ == kIndex ? assess_index(input, context) : assess_other(input, context);
}

PinchDetector::Assessment PinchDetector::assess_index(const DetectorInput& input,
                                                      const PinchContext& context) {
    const auto& [now, params, presence, fingers] = input;
    const FeatureFilter& gap = fingers.gap_m(kIndex);
    // In real taps the other fingers curl too, often fast, and stop when the tips do. So the test for a fist
    // uses their closure as predicted for that time.
    constexpr float kMinGapM = from_mm(-15);
    const Seconds until_tips_stop(
        std::clamp((gap.value() - kMinGapM) / std::max(-gap.rate(), 1e-3F), 0.03F, 0.2F));
    const float fist_likeness = fist_likeness_at(input, until_tips_stop);
    if (context.gripping || fist_likeness >= 1) {
        return assess_index_beside_grip(input, context);
    }
    // Near a grip, a contact is a pinch only if the other fingers have stopped closing.
    constexpr float kCloseToGrip = 0.65F;
    constexpr float kStillClosing = 0.1F;
    if (fist_likeness > kCloseToGrip &&
        fist_likeness_at(input, from_ms(150)) > fist_likeness_at(input, {}) + kStillClosing) {
        return {HoldBack::kClosingFist};
    }
    constexpr float kGapMarginToleranceM = from_mm(10);
    constexpr Seconds kGrazeDebounce = from_ms(15);
    constexpr float kTouchingM = from_mm(5);
    return {context.leaving_fist                                           ? HoldBack::kLeavingFist
            : fingers.gap_margin_m(params, kIndex) < -kGapMarginToleranceM ? HoldBack::kAnotherFinger
                                                                           : HoldBack::kNone,
            fist_likeness * kMaxBrushTime + (gap.value() > kTouchingM ? kGrazeDebounce : Seconds(0))};
}

/// With the other fingers closed, the index must come to the thumb from outside the fist, and meet it well
/// away from their tips.
PinchDetector::Assessment PinchDetector::assess_index_beside_grip(const DetectorInput& input,
                                                                  const PinchContext& context) {
    constexpr float kMinGapMarginBesideGripM = from_mm(24);
    constexpr Seconds kMaxFoldTime = from_ms(150);
    if (!index_is_clear_of_grip(input) ||
        input.fingers.gap_margin_m(input.params, kIndex) < kMinGapMarginBesideGripM) {
        return {HoldBack::kClosingFist};
    }
    if (is_unfolding(input, kIndex)) {
        return {HoldBack::kLeavingFist};
    }
    return {HoldBack::kNone, context.trigger_pull.is_armed()     ? kMaxBrushTime / 2
                             : context.trigger_pull.was_folded() ? context.trigger_pull.arming_time()
                                                                 : kMaxFoldTime};
}

PinchDetector::Assessment PinchDetector::assess_other(const DetectorInput& input,
                                                      const PinchContext& context) const {
    // The thumb rests on these fingers in a point or a peace sign, so this finger must stand out from the
    // rest: it is nearer to the thumb, is bent further, and is not on its way into the palm.
    constexpr Seconds kAhead = from_ms(100);
    constexpr float kInPalmRad = from_degrees(195);
    constexpr float kMinGapMarginM = from_mm(14);
    constexpr float kMinBendMarginRad = from_degrees(20);
    const FingerFeatures& fingers = input.fingers;
    const float fist_likeness = fist_likeness_at(input, kAhead);
    if (context.gripping || fist_likeness >= 1 || fingers.bend_rad(finger_).predicted(kAhead) > kInPalmRad) {
        return {HoldBack::kClosingFist};
    }
    if (fingers.gap_margin_m(input.params, finger_) < kMinGapMarginM ||
        fingers.bend_rad(finger_).value() - fingers.others_bend_rad(input.params, finger_) <
            kMinBendMarginRad) {
        return {HoldBack::kAnotherFinger};
    }
    return {is_unfolding(input, finger_) ? HoldBack::kLeavingFist : HoldBack::kNone, fist_likeness * kAhead};
}

bool PinchDetector::has_become_a_fist(const DetectorInput& input, const PinchContext& context) const {
    constexpr float kInFistRad = from_degrees(165);
    return input.params.masked()[finger_] ||
           (context.gripping && (finger_ != kIndex || input.fingers.bend_rad(kIndex).value() >= kInFistRad));
}

}  // namespace barehand
