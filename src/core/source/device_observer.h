#pragma once

#include <optional>

#include "core/source/echo_detector.h"
#include "core/source/joint_provenance.h"
#include "core/source/role.h"
#include "core/source/source.h"

namespace barehand {

/// One hand's input to the arbiter at a sync.
struct ArbiterInput {
    const Joints* joints = nullptr;  // null if the runtime gives none
    JointOrigin origin = JointOrigin::kUnstated;
    bool is_active = false;              // the filtered hand is tracked or coasting
    const Joints* other_hand = nullptr;  // null unless it is tracked
};

/// Follows one device and its hand over time, and derives the Facts from which next_role() decides.
class DeviceObserver {
public:
    Facts observe(const SourceParams& params, Time now, const ArbiterInput& hand, const Device& device);
    void forget_device() { device_state_.reset(); }

private:
    /// The state that is discarded when the device goes inactive.
    struct DeviceState {
        EchoDetector echo;
        JointProvenance provenance;
        std::optional<Pose> resting_pose;  // where it last rested; the position is NaN if it has none
        std::optional<Vec3> resting_palm;  // the first tracked palm position since then
        Time used_at = kLongAgo;           // when it last moved or had a physical press
        Time palm_near_at = kLongAgo;      // when the palm was last near `resting_palm`, or untracked
        Time not_bare_at = kLongAgo;       // when the hand last did not look bare
    };

    Facts observe_joints(Time now, const ArbiterInput& hand, bool is_synthesized);
    Facts observe_motion(const SourceParams& params, Time now, const ArbiterInput& hand,
                         const Device& device);
    /// Call it only for a hand that is tracked.
    Facts observe_hand(Time now, const ArbiterInput& hand, const Device& device);
    [[nodiscard]] bool is_out_of_reach(const SourceParams& params, Time now, const Device& device) const;

    std::optional<DeviceState> device_state_;
    // The hand when it was last tracked.
    Vec3 palm_ = Vec3::Zero();
    Time seen_at_ = kLongAgo;
    bool was_reported_bare_ = false;
    bool was_absent_ = true;  // inactive or synthesized, at the last sync
    bool has_synced_ = false;
};

}  // namespace barehand
