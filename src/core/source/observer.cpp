#include "core/source/observer.h"

#include <utility>

#include "core/hand/shape.h"

namespace barehand {
namespace {

constexpr Facts fact_if(bool holds, Facts facts) { return holds ? facts : 0; }

/// NaN for a place that is.
float palm_distance_m(const Joints& joints, const Vec3& place) {
    return (joints[kPalm].pose.position - place).norm();
}

/// Fingers that are bent further may be round a handle.
bool is_open(const Joints& joints) {
    constexpr float kRoundAHandleRad = from_degrees(110);
    return grasp_curl_rad(joints) < kRoundAHandleRad;
}

}  // namespace

Facts DeviceObserver::observe(const SourceParams& params, Time now, const HandView& hand,
                              const Device& device) {
    const bool has_synced = std::exchange(has_synced_, true);
    if (!device.active) {
        forget_device();
        return observe_sight(now, hand, hand.origin == JointOrigin::kController);
    }
    const bool has_come_on = !memory_ && has_synced;
    if (!memory_) {
        memory_ = {.kept_up_at = now, .not_bare_at = now};
    }
    Memory& memory = *memory_;
    Facts facts = fact::kOn | observe_motion(params, now, hand, device);

    const bool is_unstated = hand.origin == JointOrigin::kUnstated;
    if (hand.joints != nullptr && is_unstated) {
        memory.provenance.step(now, *hand.joints, (facts & fact::kMoved) != 0,
                               !device.has_position || palm_distance_m(*hand.joints, device.grip.position) <=
                                                           params.put_down_beyond_m);
    }
    const bool said_bare = hand.origin == JointOrigin::kBareHand;
    facts |= observe_sight(now, hand, is_unstated ? memory.provenance.is_made_up() : !said_bare);
    const Joints* seen = (facts & fact::kSeen) != 0 ? hand.joints : nullptr;
    if (seen != nullptr) {
        facts |= observe_hand(now, hand, device);
    } else {
        memory.kept_up_at = memory.not_bare_at = now;
    }

    const EchoDetector::Verdict verdict = memory.echo.step(now, device.levels, seen, hand.other_hand);
    const bool own_press = verdict.own_press && device.kind != DeviceKind::kHand;
    memory.used_at = own_press ? now : memory.used_at;
    const bool is_from_camera = said_bare || memory.provenance.is_from_camera();

    return facts | fact_if(device.is_tracked(), fact::kTracked) |
           fact_if(now - memory.used_at >= params.put_down_after, fact::kAtRest) |
           fact_if(device.kind == DeviceKind::kHand, fact::kHandProfile) |
           fact_if(has_come_on && said_bare && (facts & fact::kFound) != 0, fact::kCameWithHand) |
           fact_if(is_out_of_reach(params, now, device), fact::kApart) | fact_if(own_press, fact::kOwnPress) |
           fact_if(verdict.own_hold, fact::kOwnHold) |
           fact_if(verdict.echoed && seen != nullptr && is_from_camera && is_open(*seen), fact::kEchoed);
}

Facts DeviceObserver::observe_sight(Time now, const HandView& hand, bool is_made_up) {
    if (hand.joints != nullptr && !is_made_up) {
        palm_ = (*hand.joints)[kPalm].pose.position;
        seen_at_ = now;
        was_said_bare_ = hand.origin == JointOrigin::kBareHand;
        return fact::kSeen | fact_if(std::exchange(was_absent_, false), fact::kFound);
    }
    was_absent_ = hand.joints != nullptr || !hand.is_alive;
    return fact_if(hand.joints != nullptr, fact::kMadeUp) | fact_if(!hand.is_alive, fact::kGone) |
           fact_if(!was_absent_, fact::kDropout) | fact_if(was_said_bare_, fact::kWasSaidBare);
}

Facts DeviceObserver::observe_motion(const SourceParams& params, Time now, const HandView& hand,
                                     const Device& device) {
    // Well above the wander of a tracked controller at rest, and well below any pick-up.
    constexpr float kMovedM = from_mm(15);
    constexpr float kTurnedRad = from_degrees(8);
    std::optional<Pose>& resting = memory_->resting_pose;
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
    // A controller that is handed over gets there step by step.
    const bool stepped = resting && (pose.position - resting->position).norm() < params.put_down_beyond_m / 2;
    const bool arrived = !stepped && hand.joints != nullptr &&
                         palm_distance_m(*hand.joints, pose.position) <= params.put_down_beyond_m;
    resting = pose;
    memory_->resting_palm.reset();
    memory_->used_at = moved ? now : memory_->used_at;
    return fact_if(moved, fact::kMoved) | fact_if(arrived, fact::kArrived);
}

Facts DeviceObserver::observe_hand(Time now, const HandView& hand, const Device& device) {
    // Longer than a hand takes to close on a controller that its touch has woken.
    constexpr Seconds kStaysBareAfter = from_ms(500);
    // No stand-in trails its hand so far for so long.
    constexpr float kLeftBehindM = from_mm(40);
    constexpr Seconds kLeftBehindAfter = from_ms(300);
    // From the palm's joint to the middle of a handle that it holds, with room for the tracker's error.
    constexpr float kInGraspM = from_mm(60);
    Memory& memory = *memory_;
    const Joints& joints = *hand.joints;
    const bool open = is_open(joints);
    const bool said_bare = hand.origin == JointOrigin::kBareHand;
    const bool may_be_a_hand = device.kind != DeviceKind::kController;
    const bool looks_bare = open && (said_bare || may_be_a_hand);
    memory.not_bare_at = looks_bare ? memory.not_bare_at : now;

    memory.resting_palm = memory.resting_palm.value_or(palm_);
    const bool moved_off =
        device.has_position && palm_distance_m(joints, *memory.resting_palm) > kLeftBehindM;
    memory.kept_up_at = moved_off ? memory.kept_up_at : now;

    return fact_if(looks_bare, fact::kLooksBare) |
           fact_if(now - memory.not_bare_at >= kStaysBareAfter, fact::kStaysBare) |
           fact_if(may_be_a_hand && (open || said_bare), fact::kShownAsHand) |
           fact_if(open && !device.is_tracked(), fact::kApart) |
           fact_if(now - memory.kept_up_at >= kLeftBehindAfter, fact::kLeftBehind) |
           fact_if(!open && device.has_position && palm_distance_m(joints, device.grip.position) < kInGraspM,
                   fact::kInGrasp);
}

bool DeviceObserver::is_out_of_reach(const SourceParams& params, Time now, const Device& device) const {
    // A hand that is out of sight may be on its way there.
    constexpr float kReachMPerS = 1;
    const float reach_m = params.put_down_beyond_m + kReachMPerS * Seconds(now - seen_at_).count();
    return device.has_position && (palm_ - device.grip.position).norm() > reach_m;
}

}  // namespace barehand
