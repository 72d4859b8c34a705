#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "core/hand/pose.h"

namespace barehand {

/// OpenXR's order. A finger joint lies at the wrist end of its bone, with +z toward the wrist and +y out of
/// the back of the hand.
// clang-format off
enum JointId : std::size_t {
    kPalm, kWrist,
    kThumbMetacarpal, kThumbProximal, kThumbDistal, kThumbTip,
    kIndexMetacarpal, kIndexProximal, kIndexIntermediate, kIndexDistal, kIndexTip,
    kMiddleMetacarpal, kMiddleProximal, kMiddleIntermediate, kMiddleDistal, kMiddleTip,
    kRingMetacarpal, kRingProximal, kRingIntermediate, kRingDistal, kRingTip,
    kLittleMetacarpal, kLittleProximal, kLittleIntermediate, kLittleDistal, kLittleTip,
};
// clang-format on
inline constexpr std::size_t kJointCount = 26;

enum Finger : std::size_t { kThumb, kIndex, kMiddle, kRing, kLittle };
inline constexpr std::size_t kFingerCount = 5;
inline constexpr std::array kFingers{kThumb, kIndex, kMiddle, kRing, kLittle};

extern const std::array<std::string_view, kJointCount> kJointNames;
extern const std::array<std::string_view, kFingerCount> kFingerNames;

constexpr JointId tip_of(Finger finger) { return JointId{kThumbTip + 5 * finger}; }
constexpr JointId metacarpal_of(Finger finger) {
    return finger == kThumb ? kThumbMetacarpal : JointId{tip_of(finger) - 4};
}

/// The wrist is its own parent. Apart from the palm, a joint's parent comes before it.
constexpr JointId parent_of(std::size_t joint) {
    const bool on_wrist = joint < kIndexMetacarpal ? joint <= kThumbMetacarpal : joint % 5 == 1;
    return on_wrist ? kWrist : JointId{joint - 1};
}

struct Joint {
    Pose pose;
    float radius_m = 0;
};

using Joints = std::array<Joint, kJointCount>;

/// One hand as a tracker reports it. The joints mean nothing unless it is active.
struct HandSample {
    bool active = false;
    bool tracked = false;  // measured, as opposed to inferred or repeated from earlier
    Joints joints;
};

/// A hand with its joints' velocities, as apps see it.
struct MovingHand : HandSample {
    std::array<Velocity, kJointCount> velocities;

    [[nodiscard]] Motion motion_of(std::size_t joint) const {
        return {joints[joint].pose, velocities[joint]};
    }
};

/// The joint's radius, or a typical adult's where the tracker's is implausible.
inline float usable_radius_m(const Joints& joints, std::size_t joint) {
    const bool is_tip = joint >= kThumbTip && joint % 5 == 0;
    const float typical_m = from_mm(joint == kWrist ? 20.0F : is_tip ? 8.0F : 11.0F);
    // A tracker that gives all joints one radius may size it for the palm, which is too large for a
    // fingertip.
    const float max_m = from_mm(is_tip ? 14.0F : 50.0F);
    const float given_m = joints[joint].radius_m;
    return given_m >= from_mm(2) && given_m <= max_m ? given_m : typical_m;
}

}  // namespace barehand
