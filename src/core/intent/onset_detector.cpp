#include "core/intent/onset_detector.h"

#include <algorithm>

namespace barehand {
namespace {

float closing_speed_m_per_s(const MovingHand& hand, JointId joint, JointId toward) {
    const Vec3 apart = hand.joints[joint].pose.position - hand.joints[toward].pose.position;
    return (hand.velocities[toward].linear - hand.velocities[joint].linear).dot(apart.normalized());
}

}  // namespace

float closing_speed_m_per_s(const IntentParams& params, const MovingHand& hand) {
    float fastest = closing_speed_m_per_s(hand, kIndexTip, kIndexMetacarpal);
    for (const Finger finger : kPinchingFingers) {
        if (!params.masked()[finger]) {
            fastest = std::max(fastest, closing_speed_m_per_s(hand, tip_of(finger), kThumbTip));
        }
    }
    return fastest;
}

float parting_speed_m_per_s(const Intent& intent, const MovingHand& hand) {
    for (const Finger finger : kPinchingFingers) {
        if (intent[pinch_of(finger)].detected) {
            return -closing_speed_m_per_s(hand, tip_of(finger), kThumbTip);
        }
    }
    return intent[kTriggerPull].detected ? -closing_speed_m_per_s(hand, kIndexTip, kIndexMetacarpal) : 0;
}

void OnsetDetector::step(Time now, Seconds elapsed, float speed_m_per_s) {
    constexpr float kStillMPerS = 0.02F;
    constexpr float kMovingMPerS = 0.06F;
    constexpr float kMinTravelM = from_mm(5);
    // The onset is backdated, because the hand starts to dip slightly before the fingers measurably move.
    constexpr Time kBackdate = std::chrono::milliseconds(20);
    if (speed_m_per_s < kStillMPerS) {
        onset_ = now - kBackdate;
        travel_m_ = 0;
    } else {
        travel_m_ += speed_m_per_s * elapsed.count();
    }
    moving_ = speed_m_per_s > kMovingMPerS && travel_m_ > kMinTravelM;
}

}  // namespace barehand
