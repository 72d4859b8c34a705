#include "layer/runtime/hidden_extensions.h"

#include <utility>

#include "layer/runtime/xr_structs.h"
#include "platform/clock.h"

namespace barehand::layer {
namespace {

void*& next_of(void* structure) {
    return reinterpret_cast<void*&>(static_cast<XrBaseOutStructure*>(structure)->next);
}

}  // namespace

bool enables(const XrInstanceCreateInfo& info, std::string_view extension) {
    const std::span names(info.enabledExtensionNames, info.enabledExtensionCount);
    return std::find(names.begin(), names.end(), extension) != names.end();
}

Extensions extensions_in(const XrInstanceCreateInfo& info) {
    return {enables(info, XR_EXT_HAND_TRACKING_EXTENSION_NAME),
            enables(info, XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME),
            enables(info, XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME),
            enables(info, platform::kClockExtension),
            enables(info, XR_EXT_USER_PRESENCE_EXTENSION_NAME),
            enables(info, XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME)};
}

bool is_hidden_function(const Runtime& runtime, std::string_view name) {
    const bool tracks_hands = name == "xrCreateHandTrackerEXT" || name == "xrDestroyHandTrackerEXT" ||
                              name == "xrLocateHandJointsEXT";
    const bool converts_time = name == platform::kClockToRuntimeTime || name == platform::kRuntimeTimeToClock;
    return (tracks_hands && runtime.hides(&Extensions::hand_tracking)) ||
           (converts_time && runtime.hides(&Extensions::clock));
}

bool drop_hidden_event(const Runtime& runtime, XrEventDataBuffer& event, const void* chain) {
    if (event.type != XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT || !runtime.hides(&Extensions::presence)) {
        return false;
    }
    event = {XR_TYPE_EVENT_DATA_BUFFER, chain};
    return true;
}

XrResult poll_event_as_asked(const Runtime& runtime, XrInstance instance, XrEventDataBuffer* event) {
    const void* chain = event != nullptr ? event->next : nullptr;
    for (;;) {
        const XrResult result = runtime.xr.PollEvent(instance, event);
        if (result != XR_SUCCESS || !drop_hidden_event(runtime, *event, chain)) {
            return result;
        }
    }
}

XrResult get_properties_as_asked(const Runtime& runtime, XrInstance instance, XrSystemId system,
                                 XrSystemProperties* properties) {
    if (!is_a(properties, XR_TYPE_SYSTEM_PROPERTIES)) {
        return runtime.xr.GetSystemProperties(instance, system, properties);
    }
    const ScopedUnlink hands(properties->next, XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT,
                             runtime.hides(&Extensions::hand_tracking));
    const ScopedUnlink presence(properties->next, XR_TYPE_SYSTEM_USER_PRESENCE_PROPERTIES_EXT,
                                runtime.hides(&Extensions::presence));
    const ScopedUnlink eyes(properties->next, XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT,
                            runtime.hides(&Extensions::eye_gaze));
    return runtime.xr.GetSystemProperties(instance, system, properties);
}

XrResult locate_joints_as_asked(const Runtime& runtime, XrHandTrackerEXT tracker,
                                const XrHandJointsLocateInfoEXT* info, XrHandJointLocationsEXT* locations) {
    if (!is_a(locations, XR_TYPE_HAND_JOINT_LOCATIONS_EXT)) {
        return runtime.xr.LocateHandJointsEXT(tracker, info, locations);
    }
    const ScopedUnlink source(locations->next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT,
                              runtime.hides(&Extensions::data_source));
    const ScopedUnlink aim(locations->next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB,
                           runtime.asked.aim != runtime.enabled.aim);
    const XrResult result = runtime.xr.LocateHandJointsEXT(tracker, info, locations);
    if (auto* state = static_cast<XrHandTrackingAimStateFB*>(aim.get());
        state != nullptr && runtime.asked.aim && XR_SUCCEEDED(result)) {
        *state = {state->type, state->next, 0, kIdentityPose};
    }
    return result;
}

ScopedUnlink::ScopedUnlink(void*& chain, XrStructureType type, bool wanted) : link_(&chain) {
    for (; wanted && *link_ != nullptr; link_ = &next_of(*link_)) {
        if (static_cast<XrBaseOutStructure*>(*link_)->type == type) {
            taken_ = std::exchange(*link_, next_of(*link_));
            return;
        }
    }
}

ScopedUnlink::~ScopedUnlink() {
    if (taken_ != nullptr) {
        *link_ = taken_;
    }
}

}  // namespace barehand::layer
