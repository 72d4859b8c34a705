// The system: a stereo headset without a display.
#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr std::uint32_t kViewPixels = 1024;

void require_stereo(XrInstance handle, XrSystemId system, XrViewConfigurationType type) {
    instance_of(handle);
    require_system(system);
    require(type == XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
}

}  // namespace

void require_system(XrSystemId system) { require(system == kSystemId, XR_ERROR_SYSTEM_INVALID); }

XrResult xrGetSystem(XrInstance handle, const XrSystemGetInfo* info, XrSystemId* system) {
    instance_of(handle);
    require(checked(info, XR_TYPE_SYSTEM_GET_INFO).formFactor == XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY,
            XR_ERROR_FORM_FACTOR_UNSUPPORTED);
    checked(system) = kSystemId;
    return XR_SUCCESS;
}

XrResult xrGetSystemProperties(XrInstance handle, XrSystemId system, XrSystemProperties* properties) {
    const Instance& instance = instance_of(handle);
    require_system(system);
    put_text(checked(properties, XR_TYPE_SYSTEM_PROPERTIES).systemName, "Barehand replay");
    properties->systemId = system;
    properties->vendorId = 0;
    properties->graphicsProperties = {kViewPixels, kViewPixels, kMaxLayers};
    properties->trackingProperties = {XR_TRUE, XR_TRUE};
    auto* hands = find_in_chain<XrSystemHandTrackingPropertiesEXT>(
        properties->next, XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT);
    if (hands != nullptr && instance.has(XR_EXT_HAND_TRACKING_EXTENSION_NAME)) {
        hands->supportsHandTracking = instance.supports_hands();
    }
    auto* presence = find_in_chain<XrSystemUserPresencePropertiesEXT>(
        properties->next, XR_TYPE_SYSTEM_USER_PRESENCE_PROPERTIES_EXT);
    if (presence != nullptr && instance.has(XR_EXT_USER_PRESENCE_EXTENSION_NAME)) {
        presence->supportsUserPresence = XR_TRUE;
    }
    auto* eyes = find_in_chain<XrSystemEyeGazeInteractionPropertiesEXT>(
        properties->next, XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT);
    if (eyes != nullptr && instance.has(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME)) {
        eyes->supportsEyeGazeInteraction = XR_TRUE;
    }
    return XR_SUCCESS;
}

XrResult xrEnumerateEnvironmentBlendModes(XrInstance handle, XrSystemId system, XrViewConfigurationType type,
                                          std::uint32_t capacity, std::uint32_t* count,
                                          XrEnvironmentBlendMode* modes) {
    require_stereo(handle, system, type);
    return enumerate(std::array{XR_ENVIRONMENT_BLEND_MODE_OPAQUE}, capacity, count, modes);
}

XrResult xrEnumerateViewConfigurations(XrInstance handle, XrSystemId system, std::uint32_t capacity,
                                       std::uint32_t* count, XrViewConfigurationType* types) {
    instance_of(handle);
    require_system(system);
    return enumerate(std::array{XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO}, capacity, count, types);
}

XrResult xrGetViewConfigurationProperties(XrInstance handle, XrSystemId system, XrViewConfigurationType type,
                                          XrViewConfigurationProperties* properties) {
    require_stereo(handle, system, type);
    checked(properties, XR_TYPE_VIEW_CONFIGURATION_PROPERTIES).viewConfigurationType = type;
    properties->fovMutable = XR_FALSE;
    return XR_SUCCESS;
}

XrResult xrEnumerateViewConfigurationViews(XrInstance handle, XrSystemId system, XrViewConfigurationType type,
                                           std::uint32_t capacity, std::uint32_t* count,
                                           XrViewConfigurationView* views) {
    require_stereo(handle, system, type);
    for (XrViewConfigurationView& view : two_call_output(2, capacity, count, views)) {
        checked(&view, XR_TYPE_VIEW_CONFIGURATION_VIEW);
        view = {view.type, view.next, kViewPixels, kViewPixels, kViewPixels, kViewPixels, 1, 1};
    }
    return XR_SUCCESS;
}

}  // namespace barehand::replay
