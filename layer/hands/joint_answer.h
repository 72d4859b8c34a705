#pragma once

#include "core/controller/virtual_controller.h"
#include "core/hand/skeleton.h"
#include "core/source/device.h"
#include "layer/spaces/world.h"

namespace barehand::layer {

/// The structs in which an app receives a hand. Their counts have been checked.
class JointAnswer {
public:
    explicit JointAnswer(XrHandJointLocationsEXT& locations);

    /// Whether it asks for `count` joints and their velocities, and nothing that only the runtime knows.
    [[nodiscard]] bool is_plain(uint32_t count) const;
    /// Whether it asks for something tied to the runtime's own joints, which filtered ones would contradict.
    [[nodiscard]] bool needs_raw_joints() const;

    /// Writes a hand that is given in the world, as seen from `base`.
    void write(const MovingHand& hand, const Located& base, JointOrigin origin);
    void write_inactive();
    /// Whether it holds a hand, and asks for an aim that it has not been given.
    [[nodiscard]] bool lacks_aim() const;
    void write_aim(Side side, const Pose& ray, const VirtualController& controller);
    /// Re-expresses what the runtime wrote, given where the space that it answered in lies in the app's base.
    void move_into(const Located& base_from_answer);

private:
    void write_elbow(bool runtime_gave_it);

    XrHandJointLocationsEXT& locations_;
    XrHandJointVelocitiesEXT* velocities_;
    XrHandTrackingAimStateFB* aim_;
};

}  // namespace barehand::layer
