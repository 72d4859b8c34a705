#pragma once

#include "core/controller/throw_estimate.h"
#include "core/controller/virtual_controller.h"
#include "core/gesture/scene.h"

namespace barehand {

/// The event of a hand releasing what it held.
struct Release {
    Time onset{0};  // when the fingers were first seen to open
    bool of_squeeze = false;
    bool of_trigger = false;
};

/// Makes a throw leave the hand at the intended velocity. Many engines ignore the reported velocity and
/// differentiate the last few poses. So the release is delayed briefly, while the controller moves on at the
/// intended velocity, and the controller then eases back to the hand.
class ThrowAssist {
public:
    /// Modifies a controller that has just been computed from the hand.
    void step(const ThrowParams& params, const Scene& scene, const std::optional<Release>& release,
              VirtualController& controller);
    void reset();

private:
    /// The controller's follow-through, from the hand's release until the controller is back on the hand.
    struct FollowThrough {
        Time began{0};
        Vec3 origin = Vec3::Zero();
        Vec3 velocity = Vec3::Zero();
        Release release;
        std::optional<Time> app_released_at;  // when the app saw the release
        std::optional<Time> return_began_at;  // when the controller began to return
        Vec3 lead = Vec3::Zero();             // the controller's offset from the real hand
    };

    void limit_release_velocity(VirtualController& controller) const;
    void apply_follow_through(const ThrowParams& params, Time now, VirtualController& controller);

    ThrowEstimate estimate_;
    std::optional<FollowThrough> follow_through_;
    Time released_at_ = kLongAgo;
};

}  // namespace barehand
