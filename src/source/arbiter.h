#pragma once

#include <optional>

#include "hand/skeleton.h"
#include "source/source.h"

namespace barehand {

/// Where the runtime says that the joints come from.
enum class JointOrigin { kUnstated, kBareHand, kController };

struct SourceParams {
    enum class Choice { kAutomatic, kHand, kController };
    Choice use = Choice::kAutomatic;
    Seconds put_down_after = from_ms(700);
    float put_down_beyond_m = from_mm(150);
};

/// The runtime's own controller for one hand.
struct Device {
    bool active = false;
    bool simple_profile = false;
    bool pressed = false;
    bool has_orientation = false;
    bool has_position = false;
    Pose grip;
};

/// Decides between the bare hand and the runtime's controller. Runtimes keep controllers on the desk active,
/// make up joints for held ones, and dress hands up as controllers, so no single signal can be trusted.
class Arbiter {
public:
    /// `hand_alive` is whether the hand is seen or still being bridged.
    void update(const SourceParams& params, Time now, const HandSample& raw, JointOrigin origin,
                bool hand_alive, const Device& device);

    [[nodiscard]] Source source() const { return source_; }

private:
    [[nodiscard]] bool is_pressed_by_user(const Device& device) const;
    void watch_hand(const SourceParams& params, const HandSample& raw, JointOrigin origin,
                    const Device& device);
    void watch_rest(const SourceParams& params, Time now, const Joints* seen, const Device& device);
    /// Returns whether the controller moved.
    bool watch_motion(const Device& device);
    [[nodiscard]] Source against_active_device(const SourceParams& params, Time now, const Joints* seen,
                                               bool picked_up, const Device& device) const;

    Source source_ = Source::kNone;
    bool vouched_for_ = false;  // the runtime says, or last said, that this is a bare hand
    bool pinching_ = false;     // and the device is where a runtime would put one that stands for the hand
    bool claimed_ = false;      // a press or a pick-up has overruled that
    bool left_behind_ = false;  // it has lain apart from the hand, so it is no stand-in for it
    bool device_was_active_ = false;
    bool device_woke_unseen_ = false;  // it became active while the hand was out of sight
    std::optional<Pose> resting_pose_;
    Time device_used_at_ = kLongAgo;
};

}  // namespace barehand
