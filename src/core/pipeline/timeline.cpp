#include "core/pipeline/timeline.h"

#include <algorithm>

namespace barehand {
namespace {

/// Beyond this a steady velocity says little about where a hand will be.
constexpr Seconds kLongestPrediction = from_ms(50);

Seconds lead_of(const Frame& frame, Time time) {
    return std::min<Seconds>(time - frame.time, kLongestPrediction);
}

float share_between(const Frame& earlier, const Frame& later, Time time) {
    return Seconds(time - earlier.time) / Seconds(later.time - earlier.time);
}

}  // namespace

const MovingHand& Timeline::hand_at(Side side, Time time, MovingHand& scratch) const {
    const std::size_t age = frames_.age_at(time);
    const Frame& earlier = frames_[age];
    const MovingHand& hand = earlier.hands[side];
    const Frame* later = age > 0 ? &frames_[age - 1] : nullptr;
    if (time <= earlier.time || !hand.active || (later != nullptr && !later->hands[side].active)) {
        return hand;
    }
    scratch = hand;
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Motion motion = later != nullptr
                                  ? interpolate(hand.motion_of(joint), later->hands[side].motion_of(joint),
                                                share_between(earlier, *later, time))
                                  : predict(hand.motion_of(joint), lead_of(earlier, time));
        scratch.joints[joint].pose = motion.pose;
        scratch.velocities[joint] = motion.velocity;
    }
    return scratch;
}

Timeline::TrackedMotion Timeline::pose_at(Side side, PoseKind kind, Time time) const {
    std::size_t age = frames_.age_at(time);
    // Before the controller appeared, its first pose is the best that is known.
    while (age > 0 && !frames_[age].controllers[side].active) {
        --age;
    }
    const Frame& earlier = frames_[age];
    const VirtualController& controller = earlier.controllers[side];
    if (time <= earlier.time) {
        return {controller.poses[kind], controller.tracked};
    }
    if (age == 0) {
        return {predict(controller.poses[kind], lead_of(earlier, time)), controller.tracked};
    }
    const Frame& later = frames_[age - 1];
    return {interpolate(controller.poses[kind], later.controllers[side].poses[kind],
                        share_between(earlier, later, time)),
            controller.tracked};
}

}  // namespace barehand
