#include "layer/actions/recorded_device.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

recording::RecordedDevice recorded_device(Side side, DeviceProbe& probe, World& world, XrTime time) {
    recording::RecordedDevice recorded{probe.device(side), probe.profile(side)};
    if (!recorded.device.active) {
        return recorded;
    }
    recorded.controls = probe.controls_of(side);
    Located aim;
    if (XrSpace space = probe.space_of(side, kProbeAim).value_or(XrSpace{XR_NULL_HANDLE});
        space != XR_NULL_HANDLE && time > 0 && XR_SUCCEEDED(world.locate(space, time, aim)) &&
        has_all(aim.flags, kPoseValid)) {
        recorded.aim = aim.motion.pose;
    }
    return recorded;
}

}  // namespace barehand::layer
