#include "source/observer.h"

#include <utility>

#include "hand/shape.h"

namespace barehand {
namespace {

/// Fingers that are bent further than this may be round a handle.
constexpr float kRoundAHandleRad = from_degrees(110);

constexpr Facts fact_if(bool holds, Facts facts) { return holds ? facts : 0; }

/// False for a place that is NaN.
bool is_within_reach(const SourceParams& params, const Joints& joints, const Vec3& place) {
    return (joints[kPalm].pose.position - place).norm() <= params.put_down_beyond_m;
}

bool is_far(const SourceParams& params, const HandView& hand, const Device& device) {
    return hand.joints != nullptr && device.has_position &&
           !is_within_reach(params, *hand.joints, device.grip.position);
}

bool is_open(const Joints& joints) { return grasp_curl_rad(joints) < kRoundAHandleRad; }

}  // namespace

Facts DeviceObserver::observe(const SourceParams& params, Time now, const HandView& hand,
                              const Device& device) {
    const bool may_be_bare = hand.joints != nullptr && hand.origin != JointOrigin::kController;
    last_origin_ = hand.joints != nullptr ? hand.origin : last_origin_;
    if (!device.active) {
        forget_device();
        was_seen_ = may_be_bare;
        return fact_if(may_be_bare, fact::kSeen) |
               fact_if(!may_be_bare && hand.is_alive && last_origin_ == JointOrigin::kBareHand,
                       fact::kBridged);
    }
    if (!memory_) {
        memory_ = {.near_at = now, .not_bare_at = now, .fingers_moved_at = now, .fingers_locked_at = now};
    }
    Memory& memory = *memory_;
    const Facts motion = observe_motion(params, now, hand, device);

    bool is_from_camera = hand.origin == JointOrigin::kBareHand;
    if (may_be_bare && !is_from_camera) {
        is_from_camera = observe_fingers(now, *hand.joints, (motion & fact::kMoved) != 0);
    }
    // Joints that are made up from a device never leave it.
    memory.is_locked_to_device =
        memory.is_locked_to_device && !is_from_camera && !is_far(params, hand, device);
    const bool is_seen = may_be_bare && !memory.is_locked_to_device;
    const bool is_found = !std::exchange(was_seen_, is_seen) && is_seen;

    const InputLevels fingers = is_seen ? echo_levels(*hand.joints, hand.other_hand) : InputLevels{};
    const EchoDetector::Verdict verdict = memory.echo.step(now, device.levels, is_seen ? &fingers : nullptr);
    const bool own_press = verdict.own_press && device.kind != DeviceKind::kHand;
    memory.used_at = own_press ? now : memory.used_at;
    if (!is_seen) {
        memory.near_at = memory.not_bare_at = now;
    }

    return fact::kOn | motion | (is_seen ? observe_hand(params, now, hand, device) : 0) |
           fact_if(device.is_tracked(), fact::kTracked) |
           fact_if(now - memory.used_at >= params.put_down_after, fact::kAtRest) |
           fact_if(device.kind == DeviceKind::kHand, fact::kHandProfile) | fact_if(is_found, fact::kFound) |
           fact_if(!is_seen && !hand.is_alive, fact::kGone) |
           fact_if(hand.joints != nullptr && !is_seen, fact::kMadeUp) | fact_if(own_press, fact::kOwnPress) |
           fact_if(verdict.own_hold, fact::kOwnHold) |
           fact_if(verdict.echoed_pinch && is_seen && is_from_camera && is_open(*hand.joints), fact::kEchoed);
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
    const bool arrived =
        !stepped && hand.joints != nullptr && is_within_reach(params, *hand.joints, pose.position);
    resting = pose;
    memory_->used_at = moved ? now : memory_->used_at;
    return fact_if(moved, fact::kMoved) | fact_if(arrived, fact::kArrived);
}

bool DeviceObserver::observe_fingers(Time now, const Joints& joints, bool device_moved) {
    // Far below any camera's noise, and above the rounding of a pose.
    constexpr float kUnchangedM = from_mm(0.01F);
    // A slow tracker repeats its samples, but not for this long.
    constexpr Seconds kLongestRepeat = from_ms(100);
    // Made-up fingers move too when a button is pressed, but not for this long.
    constexpr Seconds kShortestTremble = from_ms(500);
    Memory& memory = *memory_;
    Eigen::Vector4f gaps_m;
    for (Eigen::Index index = 0; index < gaps_m.size(); ++index) {
        gaps_m[index] = gap_m(joints, kThumbTip, joints, tip_of(kFingers.at(index + 1)));
    }
    if ((gaps_m - std::exchange(memory.finger_gaps_m, gaps_m)).norm() > kUnchangedM) {
        memory.fingers_moved_at = now;
    } else if (now - memory.fingers_moved_at > kLongestRepeat) {
        memory.fingers_locked_at = now;
        memory.is_locked_to_device = memory.is_locked_to_device || device_moved;
    }
    return now - memory.fingers_locked_at > kShortestTremble;
}

Facts DeviceObserver::observe_hand(const SourceParams& params, Time now, const HandView& hand,
                                   const Device& device) {
    // Longer than a hand takes to close on a controller that its touch has woken.
    constexpr Seconds kStaysBareAfter = from_ms(500);
    Memory& memory = *memory_;
    const bool open = is_open(*hand.joints);
    const bool far = is_far(params, hand, device);
    const bool said_bare = hand.origin == JointOrigin::kBareHand;
    const bool may_be_a_hand = device.kind != DeviceKind::kController;
    const bool looks_bare = open && (said_bare || may_be_a_hand);
    memory.near_at = far ? memory.near_at : now;
    memory.not_bare_at = looks_bare ? memory.not_bare_at : now;
    return fact::kSeen | fact_if(looks_bare, fact::kLooksBare) |
           fact_if(looks_bare && now - memory.not_bare_at >= kStaysBareAfter, fact::kStaysBare) |
           fact_if(may_be_a_hand && (open || said_bare), fact::kShownAsHand) |
           fact_if(far || (open && !device.is_tracked()), fact::kApart) |
           fact_if(far && now - memory.near_at >= params.put_down_after, fact::kLeftBehind);
}

}  // namespace barehand
