#include "layer/calls/calls.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

template <typename Location, typename Velocities>
void write_location(const Located& located, Location& location, Velocities* velocity) {
    location.locationFlags = located.flags;
    location.pose = to_xr(located.motion.pose);
    if (velocity != nullptr) {
        velocity->velocityFlags = located.velocity_flags;
        velocity->linearVelocity = to_xr(located.motion.velocity.linear);
        velocity->angularVelocity = to_xr(located.motion.velocity.angular);
    }
}

/// The runtime has checked the arguments and located every space as best it can. This corrects the emulated
/// ones.
XrResult override_locations(Call& call, XrResult result, const XrSpacesLocateInfo* info,
                            XrSpaceLocations* locations) {
    if (XR_FAILED(call.sent(result))) {
        return result;
    }
    auto* velocities = find_chained<XrSpaceVelocities>(locations->next, XR_TYPE_SPACE_VELOCITIES);
    for (uint32_t index = 0; index < std::min(info->spaceCount, locations->locationCount); ++index) {
        if (Located located;
            call.session->locate_space(info->spaces[index], info->baseSpace, info->time, located)) {
            const bool has_velocity = velocities != nullptr && index < velocities->velocityCount;
            write_location(located, locations->locations[index],
                           has_velocity ? &velocities->velocities[index] : nullptr);
        }
    }
    return result;
}

}  // namespace

XrResult create_reference_space(Call& call, XrSession session, const XrReferenceSpaceCreateInfo* info,
                                XrSpace* space) {
    const XrResult result = call.sent(call.xr.CreateReferenceSpace(session, info, space));
    if (XR_SUCCEEDED(result)) {
        const XrReferenceSpaceType type = info->referenceSpaceType;
        call.session->add_reference_space(*space, type == XR_REFERENCE_SPACE_TYPE_LOCAL ||
                                                      type == XR_REFERENCE_SPACE_TYPE_STAGE ||
                                                      type == XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR);
        registry::add(kSpace, handle_value(*space), {&call.instance, call.session});
    }
    return result;
}

XrResult create_action_space(Call& call, XrSession session, const XrActionSpaceCreateInfo* info,
                             XrSpace* space) {
    const XrResult result = call.sent(call.xr.CreateActionSpace(session, info, space));
    if (XR_SUCCEEDED(result)) {
        Pose offset = from_xr(info->poseInActionSpace);
        offset.orientation.normalize();
        const std::lock_guard lock(call.instance.mutex);
        if (auto action = call.instance.catalog.find_action(info->action)) {
            call.session->add_action_space(*space, std::move(action), info->subactionPath, offset);
        }
        registry::add(kSpace, handle_value(*space), {&call.instance, call.session});
    }
    return result;
}

XrResult destroy_space(Call& call, XrSpace space) {
    call.session->remove_space(space);
    registry::remove(kSpace, handle_value(space));
    return call.sent(call.xr.DestroySpace(space));
}

[[gnu::flatten]] XrResult locate_space(Call& call, XrSpace space, XrSpace base, XrTime time,
                                       XrSpaceLocation* location) {
    Located located;
    const std::optional<XrResult> result = is_a(location, XR_TYPE_SPACE_LOCATION) && time > 0
                                               ? call.session->locate_space(space, base, time, located)
                                               : std::nullopt;
    if (!result) {
        return call.sent(call.xr.LocateSpace(space, base, time, location));
    }
    if (XR_SUCCEEDED(*result)) {
        write_location(located, *location,
                       find_chained<XrSpaceVelocity>(location->next, XR_TYPE_SPACE_VELOCITY));
    }
    return *result;
}

XrResult locate_spaces(Call& call, XrSession session, const XrSpacesLocateInfo* info,
                       XrSpaceLocations* locations) {
    return override_locations(call, call.xr.LocateSpaces(session, info, locations), info, locations);
}

XrResult locate_spaces_khr(Call& call, XrSession session, const XrSpacesLocateInfo* info,
                           XrSpaceLocations* locations) {
    return override_locations(call, call.xr.LocateSpacesKHR(session, info, locations), info, locations);
}

}  // namespace barehand::layer
