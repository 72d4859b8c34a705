#pragma once

#include "core/controller/throw_estimate.h"
#include "core/controller/virtual_controller.h"
#include "core/gesture/scene.h"

namespace barehand {

/// The hand has let go of what it held.
struct Release {
    Time onset{0};  // when the fingers were first seen to open
    bool of_squeeze = false;
    bool of_trigger = false;
};

/// Makes a throw leave the hand at the velocity that was meant. Many engines ignore the reported velocity and
/// difference the last few poses, so the controller itself flies on at that velocity for a moment before it
/// lets go.
class ThrowAssist {
public:
    /// Amends a controller that has just been made from the hand.
    void step(const ThrowParams& params, const Scene& scene, const std::optional<Release>& release,
              VirtualController& controller);
    void reset();

private:
    struct Flight {
        Time began{0};
        Vec3 origin = Vec3::Zero();
        Vec3 velocity = Vec3::Zero();
        Release release;
        std::optional<Time> let_go_at;
        std::optional<Time> landed_at;
        Vec3 lead = Vec3::Zero();  // ahead of the real hand
    };

    void put_down(VirtualController& controller) const;
    void fly(const ThrowParams& params, Time now, VirtualController& controller);

    ThrowEstimate estimate_;
    std::optional<Flight> flight_;
    Time released_at_ = kLongAgo;
};

}  // namespace barehand
