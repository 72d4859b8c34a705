// The calls of XR_EXT_hand_tracking.
#include "layer/calls/calls.h"
#include "layer/runtime/hidden_extensions.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

XrResult create_hand_tracker(Call& call, XrSession session, const XrHandTrackerCreateInfoEXT* info,
                             XrHandTrackerEXT* tracker) {
    const XrResult result = call.sent(call.xr.CreateHandTrackerEXT(session, info, tracker));
    if (XR_SUCCEEDED(result)) {
        call.session->add_tracker(*tracker, *info);
        registry::add(kHandTracker, handle_value(*tracker), {&call.instance, call.session});
    }
    return result;
}

XrResult destroy_hand_tracker(Call& call, XrHandTrackerEXT tracker) {
    call.session->remove_tracker(tracker);
    registry::remove(kHandTracker, handle_value(tracker));
    return call.sent(call.xr.DestroyHandTrackerEXT(tracker));
}

[[gnu::flatten]] XrResult locate_hand_joints(Call& call, XrHandTrackerEXT tracker,
                                             const XrHandJointsLocateInfoEXT* info,
                                             XrHandJointLocationsEXT* locations) {
    // Some engines ask with time 0 while they start up.
    if (!is_a(info, XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT) ||
        !is_a(locations, XR_TYPE_HAND_JOINT_LOCATIONS_EXT) || info->time <= 0) {
        return call.sent(locate_joints_as_asked(call.instance.runtime(), tracker, info, locations));
    }
    return call.session->locate_joints(tracker, *info, *locations);
}

}  // namespace barehand::layer
