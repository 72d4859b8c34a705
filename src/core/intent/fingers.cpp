#include "core/intent/fingers.h"

#include <algorithm>

namespace barehand {
namespace {

template <typename BendOf>
float closure_of(const IntentParams& params, BendOf bend_of) {
    float least = 2 * kPi;
    float second = least;
    float sum = 0;
    float count = 0;
    for (const Finger finger : kPinchingFingers) {
        if (params.grip_fingers[finger]) {
            const float bend = bend_of(finger);
            second = std::min(second, std::max(least, bend));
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
    // The index stands in for one finger that lags or is stuck. It counts for less, as a pinch bends it too.
    constexpr float kIndexShare = 0.75F;
    constexpr float kHeldOutRad = from_degrees(80);
    const float index = kIndexShare * bend_of(kIndex);
    if (index <= least || (params.free_little_finger && bend_of(kLittle) < kHeldOutRad)) {
        return least;
    }
    return std::min(index, second);
}

}  // namespace

void Fingers::restart(const Joints& joints) {
    const Curls curls = curls_of(joints);
    for (const Finger finger : kPinchingFingers) {
        Estimates& estimates = fingers_[finger - kIndex];
        estimates.gap_m.restart(barehand::gap_m(joints, kThumbTip, joints, tip_of(finger)));
        estimates.bend_rad.restart(curls[finger].full_rad());
    }
}

void Fingers::update(const Joints& joints, Seconds elapsed) {
    const Curls curls = curls_of(joints);
    for (const Finger finger : kPinchingFingers) {
        Estimates& estimates = fingers_[finger - kIndex];
        estimates.bend_rad.update(curls[finger].full_rad(), elapsed);
        // A misread finger may happen to land near where its tip was.
        estimates.gap_m.update(barehand::gap_m(joints, kThumbTip, joints, tip_of(finger)), elapsed,
                               estimates.bend_rad.is_in_doubt());
    }
}

bool Fingers::is_in_doubt() const {
    return std::any_of(fingers_.begin(), fingers_.end(), [](const Estimates& finger) {
        return finger.gap_m.is_in_doubt() || finger.bend_rad.is_in_doubt();
    });
}

float Fingers::closure_rad(const IntentParams& params) const {
    return closure_of(params, [&](Finger finger) { return bend_rad(finger).value(); });
}

float Fingers::predicted_closure_rad(const IntentParams& params, Seconds ahead) const {
    return closure_of(params, [&](Finger finger) { return bend_rad(finger).predicted(ahead); });
}

float Fingers::others_bend_rad(const IntentParams& params, Finger finger) const {
    const FingerMask ignored = params.masked().set(finger);
    float least = 2 * kPi;
    float most = 0;
    float sum = 0;
    int count = 0;
    for (const Finger rest : kPinchingFingers) {
        if (!ignored[rest]) {
            const float bend = bend_rad(rest).value();
            least = std::min(least, bend);
            most = std::max(most, bend);
            sum += bend;
            ++count;
        }
    }
    return count == 3 ? sum - least - most : sum / static_cast<float>(std::max(count, 1));
}

float Fingers::lead_m(const IntentParams& params, Finger finger) const {
    const FingerMask ignored = params.masked().set(finger);
    float nearest_m = 1;
    for (const Finger rival : kPinchingFingers) {
        nearest_m = ignored[rival] ? nearest_m : std::min(nearest_m, gap_m(rival).value());
    }
    return nearest_m - gap_m(finger).value();
}

}  // namespace barehand
