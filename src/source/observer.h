#pragma once

#include <optional>

#include "source/echo.h"
#include "source/role.h"
#include "source/source.h"

namespace barehand {

/// What is known of one hand when its device is read.
struct HandView {
    const Joints* joints = nullptr;  // if the runtime gives any
    JointOrigin origin = JointOrigin::kUnstated;
    bool is_alive = false;               // seen, or being bridged
    const Joints* other_hand = nullptr;  // if that is seen
};

/// Watches one device and its hand over time, and states the facts by which its role is decided.
class DeviceObserver {
public:
    Facts observe(const SourceParams& params, Time now, const HandView& hand, const Device& device);
    void forget_device() { memory_.reset(); }

private:
    /// All that is forgotten when the device goes off.
    struct Memory {
        EchoDetector echo;
        std::optional<Pose> resting_pose;  // its position is NaN while the device has none
        Time used_at = kLongAgo;
        Time near_at = kLongAgo;      // the hand was not seen far from it
        Time not_bare_at = kLongAgo;  // the hand did not look bare
        Eigen::Vector4f finger_gaps_m = Eigen::Vector4f::Zero();
        Time fingers_moved_at = kLongAgo;
        Time fingers_locked_at = kLongAgo;
        bool is_locked_to_device = false;
    };

    Facts observe_motion(const SourceParams& params, Time now, const HandView& hand, const Device& device);
    /// Returns whether the fingers tremble as a camera's do.
    bool observe_fingers(Time now, const Joints& joints, bool device_moved);
    Facts observe_hand(const SourceParams& params, Time now, const HandView& hand, const Device& device);

    std::optional<Memory> memory_;
    bool was_seen_ = false;
    JointOrigin last_origin_ = JointOrigin::kUnstated;
};

}  // namespace barehand
