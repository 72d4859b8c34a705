#include "layer/spaces/space_resolver.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

XrResult SpaceResolver::locate_world_locked(XrSpace space, XrTime time, Located& located) {
    const XrResult result =
        may_remember_ ? world_.locate_fixed(space, time, located) : world_.locate(space, time, located);
    // Some runtimes report no velocity for one fixed space in another.
    if (located.velocity_flags != kVelocityValid) {
        located.motion.velocity = {};
        located.velocity_flags = kVelocityValid;
    }
    return result;
}

XrResult SpaceResolver::locate_in_world(XrSpace space, const AppSpace& record, XrTime time,
                                        Located& located) {
    if (record.placement.is_emulated) {
        located = published_.for_writer().locate_emulated(record, time);
        return XR_SUCCESS;
    }
    if (record.is_world_locked) {
        return locate_world_locked(space, time, located);
    }
    const XrResult result = world_.locate(record.space_to_locate(space), time, located);
    record.complete(published_.for_writer().arms, time, located);
    return result;
}

XrResult SpaceResolver::locate_in_base(XrSpace space, const AppSpace& record, XrSpace base,
                                       const AppSpace& base_record, XrTime time, Located& located) {
    // Two spaces on one controller are fixed to each other, whether or not it is tracked.
    if (base_record.placement.source && record.placement.source == base_record.placement.source) {
        located = at_rest(inverse(base_record.offset) * record.offset);
        return XR_SUCCESS;
    }
    Located base_in_world;
    const XrResult base_result = locate_in_world(base, base_record, time, base_in_world);
    const XrResult result = locate_in_world(space, record, time, located);
    located = relative_to(base_in_world, located);
    return base_result != XR_SUCCESS && XR_SUCCEEDED(result) ? base_result : result;
}

}  // namespace barehand::layer
