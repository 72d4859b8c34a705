#include "core/intent/finger_features.h"

#include <algorithm>

namespace barehand {
namespace {

template <typename BendOf>
float closure_of(const IntentParams& params, BendOf bend_of) {
    float least = 2 * kPi;
    float second_least = least;
    float sum = 0;
    float count = 0;
    for (const Finger finger : kPinchingFingers) {
        if (params.grip_fingers[finger]) {
            const float bend = bend_of(finger);
            second_least = std::min(second_least, std::max(least, bend));
            least = std::min(least, bend);
            sum += bend;
            ++count;
        }
    }
    if (params.grip_by_mean) {
        return sum / count;
    }
    if (params.grip_fingers[kIndex] || params.masked().any()) {
        return least;
    }
    // The index may replace one finger that lags or is stuck. It is discounted, since a pinch bends it too.
    constexpr float kIndexWeight = 0.75F;
    constexpr float kExtendedRad = from_degrees(80);
    const float index = kIndexWeight * bend_of(kIndex);
    if (index <= least || (params.free_little_finger && bend_of(kLittle) < kExtendedRad)) {
        return least;
    }
    return std::min(index, second_least);
}

}  // namespace

void FingerFeatures::restart(const Joints& joints) {
    const Curls curls = curls_of(joints);
    for (const Finger finger : kPinchingFingers) {
        Filters& filters = fingers_[finger - kIndex];
        filters.gap_m.restart(barehand::gap_m(joints, kThumbTip, joints, tip_of(finger)));
        filters.bend_rad.restart(curls[finger].full_rad());
    }
}

void FingerFeatures::update(const Joints& joints, Seconds elapsed) {
    const Curls curls = curls_of(joints);
    for (const Finger finger : kPinchingFingers) {
        Filters& filters = fingers_[finger - kIndex];
        filters.bend_rad.update(curls[finger].full_rad(), elapsed);
        // A finger whose bend is an outlier may by chance have a plausible gap, so that gap is suspect too.
        filters.gap_m.update(barehand::gap_m(joints, kThumbTip, joints, tip_of(finger)), elapsed,
                             filters.bend_rad.has_pending_jump());
    }
}

bool FingerFeatures::has_pending_jump() const {
    return std::any_of(fingers_.begin(), fingers_.end(), [](const Filters& finger) {
        return finger.gap_m.has_pending_jump() || finger.bend_rad.has_pending_jump();
    });
}

float FingerFeatures::closure_rad(const IntentParams& params) const {
    return closure_of(params, [&](Finger finger) { return bend_rad(finger).value(); });
}

float FingerFeatures::predicted_closure_rad(const IntentParams& params, Seconds ahead) const {
    return closure_of(params, [&](Finger finger) { return bend_rad(finger).predicted(ahead); });
}

float FingerFeatures::others_bend_rad(const IntentParams& params, Finger finger) const {
    const FingerMask ignored = params.masked().set(finger);
    float least = 2 * kPi;
    float most = 0;
    float sum = 0;
    int count = 0;
    for (const Finger other_finger : kPinchingFingers) {
        if (!ignored[other_finger]) {
            const float bend = bend_rad(other_finger).value();
            least = std::min(least, bend);
            most = std::max(most, bend);
            sum += bend;
            ++count;
        }
    }
    return count == 3 ? sum - least - most : sum / static_cast<float>(std::max(count, 1));
}

float FingerFeatures::gap_margin_m(const IntentParams& params, Finger finger) const {
    const FingerMask ignored = params.masked().set(finger);
    float nearest_m = 1;
    for (const Finger other_finger : kPinchingFingers) {
        nearest_m = ignored[other_finger] ? nearest_m : std::min(nearest_m, gap_m(other_finger).value());
    }
    return nearest_m - gap_m(finger).value();
}

}  // namespace barehand
