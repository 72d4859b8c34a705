#pragma once

#include "core/controller/virtual_controller.h"
#include "core/gesture/scene.h"

namespace barehand {

/// Places a controller that no hand holds. It keeps still while the user looks about, leans or reaches for
/// it, and catches up with the body once that has turned or moved away.
class Parking {
public:
    /// Unless the controller has been left somewhere, it rests beside the waist. `user` is the scene of a
    /// hand that is there.
    ControllerPoses step(Side side, const Scene& user, Seconds elapsed);
    void leave_at(const ControllerPoses& poses);
    /// The controller is in a hand, or gone.
    void end() {
        is_parked_ = false;
        is_left_ = false;
    }

    [[nodiscard]] bool is_parked() const { return is_parked_; }

private:
    void follow(const Pose& body, Seconds elapsed);

    ControllerPoses poses_;  // relative to `anchor_` once it is parked
    Pose goal_;              // where the body was last caught up with
    Pose halfway_;
    Pose anchor_;  // follows `goal_` through `halfway_`, so that it starts and stops gently
    Seconds catching_up_for_{0};
    bool is_parked_ = false;
    bool is_left_ = false;
};

/// Takes a controller from where it was to a hand or to its parking place, without a jump.
class Glide {
public:
    void start(const ControllerPoses& from);
    void stop() { remaining_ = Seconds(0); }
    /// Amends a controller that has just been placed.
    void step(Seconds elapsed, VirtualController& controller);

private:
    ControllerPoses from_;
    Seconds remaining_{0};
};

}  // namespace barehand
