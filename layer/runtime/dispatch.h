#pragma once

#ifndef XR_NO_PROTOTYPES
#define XR_NO_PROTOTYPES  // calling the loader's own functions would re-enter the chain from the top
#endif
#include <openxr/openxr.h>

// Each call that the layer intercepts: its name, the kind of handle that comes first, and the hook.
#define BAREHAND_HOOKED_CALLS(X)                                         \
    X(GetSystemProperties, kInstance, get_system_properties)             \
    X(PollEvent, kInstance, poll_event)                                  \
    X(CreateSession, kInstance, create_session)                          \
    X(DestroySession, kSession, destroy_session)                         \
    X(EndSession, kSession, end_session)                                 \
    X(WaitFrame, kSession, wait_frame)                                   \
    X(LocateViews, kSession, locate_views)                               \
    X(EndFrame, kSession, end_frame)                                     \
    X(CreateActionSet, kInstance, create_action_set)                     \
    X(DestroyActionSet, kActionSet, destroy_action_set)                  \
    X(CreateAction, kActionSet, create_action)                           \
    X(DestroyAction, kAction, destroy_action)                            \
    X(SuggestInteractionProfileBindings, kInstance, suggest_bindings)    \
    X(AttachSessionActionSets, kSession, attach_action_sets)             \
    X(SyncActions, kSession, sync_actions)                               \
    X(GetActionStateBoolean, kSession, get_boolean)                      \
    X(GetActionStateFloat, kSession, get_float)                          \
    X(GetActionStateVector2f, kSession, get_vector2)                     \
    X(GetActionStatePose, kSession, get_pose)                            \
    X(GetCurrentInteractionProfile, kSession, get_current_profile)       \
    X(EnumerateBoundSourcesForAction, kSession, enumerate_bound_sources) \
    X(GetInputSourceLocalizedName, kSession, get_source_name)            \
    X(ApplyHapticFeedback, kSession, apply_haptics)                      \
    X(CreateReferenceSpace, kSession, create_reference_space)            \
    X(CreateActionSpace, kSession, create_action_space)                  \
    X(DestroySpace, kSpace, destroy_space)                               \
    X(LocateSpace, kSpace, locate_space)                                 \
    X(LocateSpaces, kSession, locate_spaces)                             \
    X(LocateSpacesKHR, kSession, locate_spaces_khr)                      \
    X(CreateHandTrackerEXT, kSession, create_hand_tracker)               \
    X(DestroyHandTrackerEXT, kHandTracker, destroy_hand_tracker)         \
    X(LocateHandJointsEXT, kHandTracker, locate_hand_joints)

// The calls that it only makes.
#define BAREHAND_OTHER_CALLS(X)  \
    X(DestroyInstance)           \
    X(GetInstanceProperties)     \
    X(StringToPath)              \
    X(PathToString)              \
    X(EnumerateReferenceSpaces)  \
    X(EnumerateSwapchainFormats) \
    X(CreateSwapchain)           \
    X(DestroySwapchain)          \
    X(EnumerateSwapchainImages)  \
    X(AcquireSwapchainImage)     \
    X(WaitSwapchainImage)        \
    X(ReleaseSwapchainImage)     \
    X(StopHapticFeedback)

namespace barehand::layer {

/// The functions of the next layer, or of the runtime. One that is missing there is null.
struct Dispatch {
    PFN_xrGetInstanceProcAddr GetInstanceProcAddr = nullptr;
#define BAREHAND_OTHER_MEMBER(name) PFN_xr##name name = nullptr;
#define BAREHAND_HOOKED_MEMBER(name, kind, hook) BAREHAND_OTHER_MEMBER(name)
    BAREHAND_HOOKED_CALLS(BAREHAND_HOOKED_MEMBER)
    BAREHAND_OTHER_CALLS(BAREHAND_OTHER_MEMBER)
#undef BAREHAND_HOOKED_MEMBER
#undef BAREHAND_OTHER_MEMBER
};

}  // namespace barehand::layer
