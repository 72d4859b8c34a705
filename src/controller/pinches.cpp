#include "controller/pinches.h"

namespace barehand {

bool Pinches::changes_grip(Finger finger, const Curls& curls, Seconds elapsed) const {
    constexpr float kGrabRadPerS = from_degrees(150);
    float mean_change_rad = 0;
    for (const Finger rest : {kIndex, kMiddle, kRing, kLittle}) {
        mean_change_rad += rest == finger ? 0 : (curls[rest].full_rad() - curls_[rest].full_rad()) / 3;
    }
    return std::abs(mean_change_rad) > kGrabRadPerS * elapsed.count();
}

void Pinches::step(Time now, const HandSample& hand) {
    constexpr float kOnM = from_mm(12);
    constexpr float kOffM = from_mm(30);
    constexpr float kOpenM = from_mm(45);
    // On many trackers the thumb also meets the fingertips in a fist, where they are curled further.
    constexpr float kPinchCurlRad = from_degrees(145);
    constexpr float kFistCurlRad = from_degrees(170);
    // Below the thresholds at which apps take a strength for a pinch.
    constexpr float kNearly = 0.7F;
    if (!hand.active) {
        *this = {};
        return;
    }
    if (!hand.tracked) {
        return;  // fingers that are only guessed neither pinch nor let go
    }
    const Curls curls = curls_of(hand.joints);
    std::optional<Finger> nearest;
    float nearest_m = kOnM;
    for (const Finger finger : {kIndex, kMiddle, kRing, kLittle}) {
        const float apart_m = gap_m(hand.joints, kThumbTip, hand.joints, tip_of(finger));
        const float curl_rad = curls[finger].full_rad();
        const float closeness = std::clamp((kOpenM - apart_m) / (kOpenM - kOnM), 0.0F, 1.0F);
        const float openness =
            std::clamp((kFistCurlRad - curl_rad) / (kFistCurlRad - kPinchCurlRad), 0.0F, 1.0F);
        strengths_[finger] = kNearly * closeness * openness;
        if (pinching_ == finger && (apart_m > kOffM || curl_rad > kFistCurlRad)) {
            pinching_.reset();
        }
        if (apart_m < nearest_m && curl_rad < kPinchCurlRad && !changes_grip(finger, curls, now - seen_at_)) {
            nearest = finger;
            nearest_m = apart_m;
        }
    }
    curls_ = curls;
    seen_at_ = now;
    pinching_ = pinching_ ? pinching_ : nearest;
    if (pinching_) {
        strengths_[*pinching_] = 1;
    }
}

}  // namespace barehand
