#include "source/arbiter.h"

#include "hand/shape.h"

namespace barehand {
namespace {

bool is_away(const SourceParams& params, const Joints& joints, const Device& device) {
    if (!device.has_position) {
        return !device.has_orientation;  // asleep, rather than held where no camera sees it
    }
    return (joints[kPalm].pose.position - device.grip.position).norm() > params.put_down_beyond_m;
}

}  // namespace

void Arbiter::update(const SourceParams& params, Time now, const HandSample& raw, JointOrigin origin,
                     bool hand_alive, const Device& device) {
    const bool seen = raw.active && origin != JointOrigin::kController;
    const bool woke = device.active && !device_was_active_;
    watch_hand(params, raw, origin, device);

    const bool pressed = is_pressed_by_user(device);
    const bool is_within_grasp =
        seen && resting_pose_ &&
        (raw.joints[kPalm].pose.position - resting_pose_->position).norm() <= params.put_down_beyond_m;
    const bool moved = watch_motion(device);
    const bool taken_up = left_behind_ && is_within_grasp && moved;
    if (pressed || moved || woke) {
        device_used_at_ = now;
    }
    watch_rest(params, now, seen ? &raw.joints : nullptr, device);

    if (params.use == SourceParams::Choice::kController ||
        (params.use == SourceParams::Choice::kAutomatic && (pressed || taken_up))) {
        source_ = Source::kController;
    } else if (params.use == SourceParams::Choice::kHand) {
        source_ = Source::kHand;
    } else if (!device.active) {
        source_ = seen || source_ == Source::kHand ? Source::kHand : Source::kNone;
    } else {
        const bool woke_in_hand = woke && seen && !is_away(params, raw.joints, device);
        const bool left_to_device =
            !hand_alive && (device_woke_unseen_ || origin == JointOrigin::kController);
        source_ = against_active_device(params, now, seen ? &raw.joints : nullptr,
                                        moved || woke_in_hand || left_to_device, device);
    }
    // The runtime's word is overruled only until that word changes, or the controller is put down.
    claimed_ = source_ == Source::kController && vouched_for_ && (pressed || taken_up || claimed_);
}

bool Arbiter::is_pressed_by_user(const Device& device) const {
    // Some runtimes press select or the trigger themselves when a bare hand pinches.
    return device.active && device.pressed && (claimed_ || !(vouched_for_ && pinching_));
}

void Arbiter::watch_hand(const SourceParams& params, const HandSample& raw, JointOrigin origin,
                         const Device& device) {
    constexpr float kRuntimePinchGapM = from_mm(40);
    const bool seen = raw.active && origin != JointOrigin::kController;
    if (raw.active || (device.active && !device.simple_profile && !device_was_active_)) {
        vouched_for_ = seen && (origin == JointOrigin::kBareHand || (device.active && device.simple_profile));
    }
    if (seen) {
        pinching_ = gap_m(raw.joints, kThumbTip, raw.joints, kIndexTip) < kRuntimePinchGapM &&
                    (device.simple_profile || !device.has_position || !is_away(params, raw.joints, device));
    }
}

void Arbiter::watch_rest(const SourceParams& params, Time now, const Joints* seen, const Device& device) {
    left_behind_ = device.has_position && now - device_used_at_ >= params.put_down_after &&
                   (left_behind_ || (seen != nullptr && is_away(params, *seen, device)));
    device_woke_unseen_ = seen == nullptr && device.active && (!device_was_active_ || device_woke_unseen_);
    device_was_active_ = device.active;
}

Source Arbiter::against_active_device(const SourceParams& params, Time now, const Joints* seen,
                                      bool picked_up, const Device& device) const {
    if (vouched_for_ && !claimed_) {
        return seen != nullptr ? Source::kHand : source_;
    }
    if (source_ == Source::kHand) {
        return picked_up ? Source::kController : Source::kHand;
    }
    const bool put_down =
        seen != nullptr && now - device_used_at_ >= params.put_down_after && is_away(params, *seen, device);
    return put_down ? Source::kHand : Source::kController;
}

bool Arbiter::watch_motion(const Device& device) {
    // Well above the wander of a tracked controller at rest, and well below any pick-up.
    constexpr float kMovedM = from_mm(15);
    constexpr float kTurnedRad = from_degrees(8);
    if (!device.active || !device.has_orientation) {
        resting_pose_.reset();
        return false;
    }
    Pose pose = device.grip;
    if (!device.has_position) {
        pose.position.setConstant(NAN);  // compares as unmoved, also when the position comes back
    }
    const bool moved =
        resting_pose_ && ((pose.position - resting_pose_->position).norm() > kMovedM ||
                          pose.orientation.angularDistance(resting_pose_->orientation) > kTurnedRad);
    if (moved || !resting_pose_ || resting_pose_->position.hasNaN() != pose.position.hasNaN()) {
        resting_pose_ = pose;
    }
    return moved;
}

}  // namespace barehand
