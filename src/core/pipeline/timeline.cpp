#include "core/pipeline/timeline.h"

#include <algorithm>

namespace barehand {
namespace {

/// Beyond this a steady velocity says little about where a hand will be.
constexpr Seconds kLongestPrediction = from_ms(50);

Seconds lead_of(Time frame_time, Time time) {
    return std::min<Seconds>(time - frame_time, kLongestPrediction);
}

float fraction_between(Time earlier, Time later, Time time) {
    return Seconds(time - earlier) / Seconds(later - earlier);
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
                                                fraction_between(earlier.time, later->time, time))
                                  : predict(hand.motion_of(joint), lead_of(earlier.time, time));
        scratch.joints[joint].pose = motion.pose;
        scratch.velocities[joint] = motion.velocity;
    }
    return scratch;
}

void PoseTimeline::add(const Frame& frame) {
    Entry& entry = frames_.advance();
    entry.time = frame.time;
    for (const Side side : kSides) {
        entry.active[side] = frame.controllers[side].active;
        entry.tracked[side] = frame.controllers[side].tracked;
        entry.poses[side] = frame.controllers[side].poses;
    }
}

PoseTimeline::TrackedMotion PoseTimeline::pose_at(Side side, PoseKind kind, Time time) const {
    std::size_t age = frames_.age_at(time);
    // Before the controller appeared, its first pose is the best that is known.
    while (age > 0 && !frames_[age].active[side]) {
        --age;
    }
    const Entry& earlier = frames_[age];
    const Motion& motion = earlier.poses[side][kind];
    if (time <= earlier.time) {
        return {motion, earlier.tracked[side]};
    }
    if (age == 0) {
        return {predict(motion, lead_of(earlier.time, time)), earlier.tracked[side]};
    }
    const Entry& later = frames_[age - 1];
    return {interpolate(motion, later.poses[side][kind], fraction_between(earlier.time, later.time, time)),
            earlier.tracked[side]};
}

}  // namespace barehand
