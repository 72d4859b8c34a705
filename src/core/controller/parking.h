#pragma once

#include "core/controller/virtual_controller.h"
#include "core/gesture/scene.h"

namespace barehand {

/// Positions a controller that no hand holds. The controller stays still while the user looks around, leans
/// or reaches for it, and follows the body once that has turned or moved away.
class Parking {
public:
    /// The controller rests beside the waist unless leave_at() has placed it. `user` is the scene of the hand
    /// that is present.
    ControllerPoses step(Side side, const Scene& user, Seconds elapsed);
    void leave_at(const ControllerPoses& poses);
    /// Call it when a hand takes the controller, or when the controller is deactivated.
    void end() {
        is_parked_ = false;
        was_placed_ = false;
    }

    [[nodiscard]] bool is_parked() const { return is_parked_; }

private:
    void follow(const Pose& body, Seconds elapsed);

    ControllerPoses poses_;  // relative to `anchor_` once it is parked
    Pose goal_;              // the body's pose when it was last followed
    /// Two first-order low-pass filters in series, `goal_` to `halfway_` to `anchor_`, start and stop the
    /// movement smoothly.
    Pose halfway_;
    Pose anchor_;
    Seconds catching_up_for_{0};
    bool is_parked_ = false;
    bool was_placed_ = false;
};

}  // namespace barehand
