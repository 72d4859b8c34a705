#pragma once

#include "core/controller/arm_model.h"
#include "layer/actions/device_probe.h"
#include "layer/spaces/app_space.h"

namespace barehand {
struct RawFrame;
namespace settings {
struct HandExposure;
}
}  // namespace barehand

namespace barehand::layer {

/// What the layer adds to a real controller, where the settings ask for it: a position from the arm model,
/// and a hand around it.
class RealController {
public:
    /// Call at each sync at which an active real controller drives this hand. At any other, assign `{}`.
    void sync(Side side, const settings::HandExposure& offer, DeviceProbe& probe, World& world,
              const RawFrame& raw);

    /// None unless the arm model places the controller.
    [[nodiscard]] const std::optional<ArmPosition>& arm_position() const { return arm_position_; }
    /// False, with `hand` untouched, unless joints are to be modelled and the controller can be located.
    bool model_hand(Side side, World& world, XrTime time, MovingHand& hand) const;

private:
    void step_arm(Side side, const Quat& pointing, const RawFrame& raw);

    ArmModel arm_;
    std::optional<ArmPosition> arm_position_;
    Time stepped_at_{0};
    XrSpace grip_ = XR_NULL_HANDLE;  // only while joints are modelled
    float trigger_ = 0;
    float squeeze_ = 0;
};

}  // namespace barehand::layer
