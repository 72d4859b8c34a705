#include "core/intent/pinch.h"

#include <algorithm>

namespace barehand {
namespace {

constexpr Seconds kLongestBrush = from_ms(60);

/// From 0 while the other fingers are loose, to 1 where they are heading for a grip.
float likeness_to_fist(const Evidence& evidence, Seconds ahead) {
    constexpr float kLooseShare = 0.7F;
    const auto& [now, params, presence, fingers] = evidence;
    const float closure_rad =
        std::max(fingers.closure_rad(params), fingers.predicted_closure_rad(params, ahead));
    return std::max(0.0F, (closure_rad / params.fist_rad() - kLooseShare) / (1 - kLooseShare));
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

HoldBack why_open(const Estimate& gap, float on_m) {
    if (gap.is_in_doubt()) {
        return HoldBack::kTrackerJump;
    }
    return gap.value() <= on_m ? HoldBack::kNotReopened : HoldBack::kNotClosed;
}

/// A finger that comes out of the palm brushes the thumb on its way.
bool is_unfolding(const Evidence& evidence, Finger finger) {
    constexpr float kUnfoldingRadPerS = from_degrees(150);
    return evidence.fingers.bend_rad(finger).rate() < -kUnfoldingRadPerS;
}

}  // namespace

void Pinch::update(const Evidence& evidence, const PinchContext& context, Decision& decision) {
    const Estimate& gap = evidence.fingers.gap_m(finger_);
    const float on_m = evidence.params.thresholds[pinch_of(finger_)].on;
    const Time first_seen = evidence.now - as_time(gap.delay());
    decision.measure = gap.value();
    follow_tips(evidence, decision);

    constexpr float kReachM = from_mm(33);
    const float nearness = std::clamp(1 - (gap.value() - on_m) / kReachM, 0.0F, 1.0F);
    if (decision.made && stroke_.is_closed() && !has_become_a_fist(evidence, context)) {
        return;
    }
    set_made(decision, false, first_seen);
    const Assessment assessment = nearness > 0 ? assess(evidence, context) : Assessment{};
    const bool is_clean = assessment.hold_back == HoldBack::kNone;
    clean_since_ =
        stroke_.is_closed() && is_clean ? std::optional(clean_since_.value_or(first_seen)) : std::nullopt;
    // The headset's pinch stays the headset's, wherever the hand turns afterwards.
    for_headset_ = stroke_.is_closed() &&
                   (for_headset_ || (finger_ == kIndex && is_palm_to_face(context.palm, context.head)));
    decision.strength = is_clean ? nearness : 0;

    if (!stroke_.is_closed()) {
        decision.hold_back = why_open(gap, on_m);
    } else if (!is_clean) {
        decision.hold_back = assessment.hold_back;
    } else if (!evidence.presence.is_steady() && !stroke_.is_held_over()) {
        decision.hold_back = HoldBack::kJustFound;
    } else if (gap.is_in_doubt()) {
        decision.hold_back = HoldBack::kTrackerJump;
    } else if (evidence.now - *clean_since_ < assessment.proof_time || gap.value() > on_m + gap.noise()) {
        decision.hold_back = HoldBack::kTooBrief;
    } else {
        set_made(decision, true, *clean_since_);
        decision.strength = 1;
        decision.hold_back = stroke_.is_held_over() ? HoldBack::kHeldOver
                             : for_headset_         ? HoldBack::kPalmToFace
                                                    : HoldBack::kNone;
    }
}

void Pinch::follow_tips(const Evidence& evidence, const Decision& decision) {
    const auto [on_m, off_m] = evidence.params.thresholds[pinch_of(finger_)];
    const Estimate& gap = evidence.fingers.gap_m(finger_);
    const float hysteresis_m = off_m - on_m;
    const float noise_m = 2 * gap.noise();
    constexpr float kLeastPartingM = from_mm(12);
    const float least_parting_m = std::max(2 * hysteresis_m / 3, kLeastPartingM);
    // Trackers differ in how far they let touching tips overlap, and leaving that overlap is no parting.
    const float touching_m = std::min(0.0F, on_m);
    const float level = -std::max(gap.value(), stroke_.is_closed() ? touching_m : gap.value());
    const StrokeLimits limits{-on_m,
                              -off_m,
                              2 * hysteresis_m / 3,
                              least_parting_m + noise_m,
                              std::max(hysteresis_m, least_parting_m) + noise_m,
                              -touching_m};
    if (evidence.is_just_found() && (!decision.made || stroke_.is_held_over())) {
        stroke_.restart(limits, level);
    } else {
        stroke_.update(limits, level, evidence.presence.sample_interval);
    }
}

Pinch::Assessment Pinch::assess(const Evidence& evidence, const PinchContext& context) const {
    if (evidence.params.masked()[finger_]) {
        return {HoldBack::kMasked};
    }
    if (context.thumb_taken) {
        return {HoldBack::kAnotherFinger};
    }
    return finger_ == kIndex ? assess_index(evidence, context) : assess_other(evidence, context);
}

Pinch::Assessment Pinch::assess_index(const Evidence& evidence, const PinchContext& context) {
    const auto& [now, params, presence, fingers] = evidence;
    const Estimate& gap = fingers.gap_m(kIndex);
    // In real taps the other fingers curl along, often fast, and stop when the tips do. So what counts is
    // where they will be by then.
    constexpr float kDeepestM = from_mm(-15);
    const Seconds until_tips_stop(
        std::clamp((gap.value() - kDeepestM) / std::max(-gap.rate(), 1e-3F), 0.03F, 0.2F));
    const float likeness = likeness_to_fist(evidence, until_tips_stop);
    if (context.gripping || likeness >= 1) {
        return assess_index_beside_grip(evidence, context);
    }
    // Close to a grip, only fingers that have stopped show that it is none.
    constexpr float kCloseToGrip = 0.65F;
    constexpr float kStillClosing = 0.1F;
    if (likeness > kCloseToGrip &&
        likeness_to_fist(evidence, from_ms(150)) > likeness_to_fist(evidence, {}) + kStillClosing) {
        return {HoldBack::kClosingFist};
    }
    constexpr float kAlongsideM = from_mm(10);
    constexpr Seconds kGraze = from_ms(15);
    constexpr float kTouchingM = from_mm(5);
    return {context.leaving_fist                            ? HoldBack::kLeavingFist
            : fingers.lead_m(params, kIndex) < -kAlongsideM ? HoldBack::kAnotherFinger
                                                            : HoldBack::kNone,
            likeness * kLongestBrush + (gap.value() > kTouchingM ? kGraze : Seconds(0))};
}

/// With the other fingers closed, the index must come to the thumb from outside, and meet it well away from
/// them.
Pinch::Assessment Pinch::assess_index_beside_grip(const Evidence& evidence, const PinchContext& context) {
    constexpr float kAwayM = from_mm(24);
    constexpr Seconds kSlowestFold = from_ms(150);
    if (!index_is_clear_of_grip(evidence) || evidence.fingers.lead_m(evidence.params, kIndex) < kAwayM) {
        return {HoldBack::kClosingFist};
    }
    if (is_unfolding(evidence, kIndex)) {
        return {HoldBack::kLeavingFist};
    }
    return {HoldBack::kNone, context.index.is_armed()     ? kLongestBrush / 2
                             : context.index.was_folded() ? context.index.proof_time()
                                                          : kSlowestFold};
}

Pinch::Assessment Pinch::assess_other(const Evidence& evidence, const PinchContext& context) const {
    // The thumb rests on these fingers in a point or a peace sign, so this one must be singled out: nearer to
    // the thumb than the rest, bent further, and not on its way into the palm.
    constexpr Seconds kAhead = from_ms(100);
    constexpr float kInPalmRad = from_degrees(195);
    constexpr float kLeastLeadM = from_mm(14);
    constexpr float kLeastLeadRad = from_degrees(20);
    const Fingers& fingers = evidence.fingers;
    const float likeness = likeness_to_fist(evidence, kAhead);
    if (context.gripping || likeness >= 1 || fingers.bend_rad(finger_).predicted(kAhead) > kInPalmRad) {
        return {HoldBack::kClosingFist};
    }
    if (fingers.lead_m(evidence.params, finger_) < kLeastLeadM ||
        fingers.bend_rad(finger_).value() - fingers.others_bend_rad(evidence.params, finger_) <
            kLeastLeadRad) {
        return {HoldBack::kAnotherFinger};
    }
    return {is_unfolding(evidence, finger_) ? HoldBack::kLeavingFist : HoldBack::kNone, likeness * kAhead};
}

bool Pinch::has_become_a_fist(const Evidence& evidence, const PinchContext& context) const {
    constexpr float kInFistRad = from_degrees(165);
    return evidence.params.masked()[finger_] ||
           (context.gripping &&
            (finger_ != kIndex || evidence.fingers.bend_rad(kIndex).value() >= kInFistRad));
}

}  // namespace barehand
