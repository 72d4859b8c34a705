#include "core/source/device_observer.h"

#include <utility>

#include "core/hand/shape.h"

namespace barehand {
namespace {

constexpr Facts fact_if(bool holds, Facts facts) { return holds ? facts : 0; }

/// Returns NaN if `position` is NaN.
float palm_distance_m(const Joints& joints, const Vec3& position) {
    return (joints[kPalm].pose.position - position).norm();
}

/// Whether the hand is too open to be holding a controller.
bool is_open(const Joints& joints) {
    constexpr float kHandleCurlRad = from_degrees(110);
    return grasp_curl_rad(joints) < kHandleCurlRad;
}

}  // namespace

Facts DeviceObserver::observe(const SourceParams& params, Time now, const ArbiterInput& hand,
                              const Device& device) {
    const bool has_synced = std::exchange(has_synced_, true);
    if (!device.active) {
        forget_device();
        return observe_joints(now, hand, hand.origin == JointOrigin::kController);
    }
    const bool became_active = !device_state_ && has_synced;
    if (!device_state_) {
        device_state_ = {.palm_near_at = now, .not_bare_at = now};
    }
    DeviceState& state = *device_state_;
    Facts facts = fact::kActive | observe_motion(params, now, hand, device);

    const bool is_unstated = hand.origin == JointOrigin::kUnstated;
    if (hand.joints != nullptr && is_unstated) {
        state.provenance.step(now, *hand.joints, (facts & fact::kMoved) != 0,
                              !device.has_position || palm_distance_m(*hand.joints, device.grip.position) <=
                                                          params.put_down_beyond_m);
    }
    const bool reported_bare = hand.origin == JointOrigin::kBareHand;
    facts |= observe_joints(now, hand, is_unstated ? state.provenance.is_synthesized() : !reported_bare);
    const Joints* tracked_joints = (facts & fact::kSeen) != 0 ? hand.joints : nullptr;
    if (tracked_joints != nullptr) {
        facts |= observe_hand(now, hand, device);
    } else {
        state.palm_near_at = state.not_bare_at = now;
    }

    const EchoDetector::Result presses = state.echo.step(now, device.levels, tracked_joints, hand.other_hand);
    const bool physical_press = presses.physical_press && device.kind != DeviceKind::kHand;
    state.used_at = physical_press ? now : state.used_at;
    const bool is_from_camera = reported_bare || state.provenance.is_from_camera();

    return facts | fact_if(device.is_tracked(), fact::kTracked) |
           fact_if(now - state.used_at >= params.put_down_after, fact::kAtRest) |
           fact_if(device.kind == DeviceKind::kHand, fact::kHandProfile) |
           fact_if(became_active && reported_bare && (facts & fact::kFound) != 0, fact::kCameWithHand) |
           fact_if(is_out_of_reach(params, now, device), fact::kApart) |
           fact_if(physical_press, fact::kPhysicalPress) |
           fact_if(presses.physical_hold, fact::kPhysicalHold) |
           fact_if(presses.echoed && tracked_joints != nullptr && is_from_camera && is_open(*tracked_joints),
                   fact::kEchoed);
}

Facts DeviceObserver::observe_joints(Time now, const ArbiterInput& hand, bool is_synthesized) {
    if (hand.joints != nullptr && !is_synthesized) {
        palm_ = (*hand.joints)[kPalm].pose.position;
        seen_at_ = now;
        was_reported_bare_ = hand.origin == JointOrigin::kBareHand;
        return fact::kSeen | fact_if(std::exchange(was_absent_, false), fact::kFound);
    }
    was_absent_ = hand.joints != nullptr || !hand.is_active;
    return fact_if(hand.joints != nullptr, fact::kSynthesized) | fact_if(!hand.is_active, fact::kGone) |
           fact_if(!was_absent_, fact::kDropout) | fact_if(was_reported_bare_, fact::kWasReportedBare);
}

Facts DeviceObserver::observe_motion(const SourceParams& params, Time now, const ArbiterInput& hand,
                                     const Device& device) {
    // Well above the wander of a tracked controller at rest, and well below any pick-up.
    constexpr float kMovedM = from_mm(15);
    constexpr float kTurnedRad = from_degrees(8);
    std::optional<Pose>& resting = device_state_->resting_pose;
    if (!device.has_orientation) {
        resting.reset();
        return 0;
    }
    Pose pose = device.grip;
    if (!device.has_position) {
        pose.position.setConstant(NAN);  // compares as unmoved
    }
    const bool moved = resting && ((pose.position - resting->position).norm() > kMovedM ||
                                   pose.orientation.angularDistance(resting->orientation) > kTurnedRad);
    if (!moved && resting && resting->position.hasNaN() == pose.position.hasNaN()) {
        return 0;
    }
    // A controller that is passed to the hand gets there in small steps, and an emulated one jumps there.
    const bool stepped = resting && (pose.position - resting->position).norm() < params.put_down_beyond_m / 2;
    const bool jumped_to_hand = !stepped && hand.joints != nullptr &&
                                palm_distance_m(*hand.joints, pose.position) <= params.put_down_beyond_m;
    resting = pose;
    device_state_->resting_palm.reset();
    device_state_->used_at = moved ? now : device_state_->used_at;
    return fact_if(moved, fact::kMoved) | fact_if(jumped_to_hand, fact::kJumpedToHand);
}

Facts DeviceObserver::observe_hand(Time now, const ArbiterInput& hand, const Device& device) {
    // Longer than a hand takes to close on a controller that its touch has woken.
    constexpr Seconds kStaysBareAfter = from_ms(500);
    // A stand-in never lags its hand by this distance for this long.
    constexpr float kLeftBehindM = from_mm(40);
    constexpr Seconds kLeftBehindAfter = from_ms(300);
    // From the palm's joint to the middle of a handle that it holds, with room for the tracker's error.
    constexpr float kInGraspM = from_mm(60);
    DeviceState& state = *device_state_;
    const Joints& joints = *hand.joints;
    const bool open = is_open(joints);
    const bool reported_bare = hand.origin == JointOrigin::kBareHand;
    const bool may_be_a_hand = device.kind != DeviceKind::kController;
    const bool looks_bare = open && (reported_bare || may_be_a_hand);
    state.not_bare_at = looks_bare ? state.not_bare_at : now;

    state.resting_palm = state.resting_palm.value_or(palm_);
    const bool moved_off = device.has_position && palm_distance_m(joints, *state.resting_palm) > kLeftBehindM;
    state.palm_near_at = moved_off ? state.palm_near_at : now;

    return fact_if(looks_bare, fact::kLooksBare) |
           fact_if(now - state.not_bare_at >= kStaysBareAfter, fact::kStaysBare) |
           fact_if(may_be_a_hand && (open || reported_bare), fact::kShownAsHand) |
           fact_if(open && !device.is_tracked(), fact::kApart) |
           fact_if(now - state.palm_near_at >= kLeftBehindAfter, fact::kLeftBehind) |
           fact_if(!open && device.has_position && palm_distance_m(joints, device.grip.position) < kInGraspM,
                   fact::kInGrasp);
}

bool DeviceObserver::is_out_of_reach(const SourceParams& params, Time now, const Device& device) const {
    // An untracked hand may be moving toward the device, so its reach grows at this speed.
    constexpr float kReachMPerS = 1;
    const float reach_m = params.put_down_beyond_m + kReachMPerS * Seconds(now - seen_at_).count();
    return device.has_position && (palm_ - device.grip.position).norm() > reach_m;
}

}  // namespace barehand
