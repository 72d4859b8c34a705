#pragma once

#include <optional>

#include "core/source/echo.h"
#include "core/source/joint_provenance.h"
#include "core/source/role.h"
#include "core/source/source.h"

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
        JointProvenance provenance;
        std::optional<Pose> resting_pose;  // its position is NaN while the device has none
        std::optional<Vec3> resting_palm;  // where the hand was first seen since then
        Time used_at = kLongAgo;
        Time kept_up_at = kLongAgo;   // the hand had not moved off without it
        Time not_bare_at = kLongAgo;  // the hand did not look bare
    };

    Facts observe_sight(Time now, const HandView& hand, bool is_made_up);
    Facts observe_motion(const SourceParams& params, Time now, const HandView& hand, const Device& device);
    /// For a hand that is seen.
    Facts observe_hand(Time now, const HandView& hand, const Device& device);
    [[nodiscard]] bool is_out_of_reach(const SourceParams& params, Time now, const Device& device) const;

    std::optional<Memory> memory_;
    // The hand as it was last seen.
    Vec3 palm_ = Vec3::Zero();
    Time seen_at_ = kLongAgo;
    bool was_said_bare_ = false;
    bool was_absent_ = true;  // gone or made up, at the last sync
    bool has_synced_ = false;
};

}  // namespace barehand
