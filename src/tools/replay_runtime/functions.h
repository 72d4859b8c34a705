#pragma once

#include <openxr/openxr.h>

#include <ctime>
// openxr_platform.h needs timespec to be declared first.
#include <openxr/openxr_platform.h>

#include "tools/replay_runtime/control.h"

// Each function of the runtime, and what an instance needs in order to have it.
// clang-format off
#define BAREHAND_REPLAY_FUNCTIONS(_) \
    _(xrEnumerateInstanceExtensionProperties, kNoInstance) _(xrCreateInstance, kNoInstance) \
    _(xrDestroyInstance, kCore) _(xrGetInstanceProperties, kCore) _(xrPollEvent, kCore) \
    _(xrResultToString, kCore) _(xrStructureTypeToString, kCore) \
    _(xrGetSystem, kCore) _(xrGetSystemProperties, kCore) _(xrEnumerateEnvironmentBlendModes, kCore) \
    _(xrEnumerateViewConfigurations, kCore) _(xrGetViewConfigurationProperties, kCore) \
    _(xrEnumerateViewConfigurationViews, kCore) \
    _(xrCreateSession, kCore) _(xrDestroySession, kCore) _(xrBeginSession, kCore) _(xrEndSession, kCore) \
    _(xrRequestExitSession, kCore) _(xrWaitFrame, kCore) _(xrBeginFrame, kCore) _(xrEndFrame, kCore) \
    _(xrEnumerateSwapchainFormats, kCore) _(xrCreateSwapchain, kCore) _(xrDestroySwapchain, kCore) \
    _(xrEnumerateSwapchainImages, kCore) _(xrAcquireSwapchainImage, kCore) _(xrWaitSwapchainImage, kCore) \
    _(xrReleaseSwapchainImage, kCore) \
    _(xrEnumerateReferenceSpaces, kCore) _(xrCreateReferenceSpace, kCore) _(xrCreateActionSpace, kCore) \
    _(xrGetReferenceSpaceBoundsRect, kCore) _(xrDestroySpace, kCore) _(xrLocateSpace, kCore) \
    _(xrLocateViews, kCore) _(xrLocateSpaces, kVersion11) _(xrLocateSpacesKHR, "XR_KHR_locate_spaces") \
    _(xrStringToPath, kCore) _(xrPathToString, kCore) \
    _(xrCreateActionSet, kCore) _(xrDestroyActionSet, kCore) _(xrCreateAction, kCore) _(xrDestroyAction, kCore) \
    _(xrSuggestInteractionProfileBindings, kCore) _(xrAttachSessionActionSets, kCore) _(xrSyncActions, kCore) \
    _(xrGetActionStateBoolean, kCore) _(xrGetActionStateFloat, kCore) _(xrGetActionStateVector2f, kCore) \
    _(xrGetActionStatePose, kCore) _(xrGetCurrentInteractionProfile, kCore) \
    _(xrEnumerateBoundSourcesForAction, kCore) _(xrGetInputSourceLocalizedName, kCore) \
    _(xrApplyHapticFeedback, kCore) _(xrStopHapticFeedback, kCore) \
    _(xrCreateHandTrackerEXT, "XR_EXT_hand_tracking") _(xrDestroyHandTrackerEXT, "XR_EXT_hand_tracking") \
    _(xrLocateHandJointsEXT, "XR_EXT_hand_tracking") \
    _(xrConvertTimespecTimeToTimeKHR, "XR_KHR_convert_timespec_time") \
    _(xrConvertTimeToTimespecTimeKHR, "XR_KHR_convert_timespec_time")
// clang-format on

namespace barehand::replay {

template <typename Pointer>
struct Signature;

template <typename... Arguments>
struct Signature<XrResult(XRAPI_PTR*)(Arguments...)> {
    using Plain = XrResult(Arguments...);
};

// Declares every function of the runtime. They run with the runtime's lock held, and may throw a ResultError.
#define BAREHAND_DECLARE(name, needs) Signature<PFN_##name>::Plain name;
BAREHAND_REPLAY_FUNCTIONS(BAREHAND_DECLARE)
#undef BAREHAND_DECLARE

}  // namespace barehand::replay
