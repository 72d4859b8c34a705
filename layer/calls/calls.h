#pragma once

#include <optional>

#include "layer/session/instance.h"
#include "layer/session/registry.h"

namespace barehand::layer {

// The hooks that run many times a frame are marked [[gnu::flatten]], which inlines all that they call.

/// One intercepted call. A hook whose first handle belongs to a session runs only if the layer has a Session
/// for it.
struct Call {
    Instance& instance;
    Session* session;
    const Dispatch& xr;
    /// Set once the call has been passed to the runtime, so that an exception after that does not repeat it.
    std::optional<XrResult> outcome;

    XrResult sent(XrResult result) { return *(outcome = result); }
};

// instance_calls.cpp
XrResult get_system_properties(Call& call, XrInstance instance, XrSystemId system,
                               XrSystemProperties* properties);
XrResult poll_event(Call& call, XrInstance instance, XrEventDataBuffer* event);
XrResult create_action_set(Call& call, XrInstance instance, const XrActionSetCreateInfo* info,
                           XrActionSet* set);
XrResult destroy_action_set(Call& call, XrActionSet set);
XrResult create_action(Call& call, XrActionSet set, const XrActionCreateInfo* info, XrAction* action);
XrResult destroy_action(Call& call, XrAction action);
XrResult suggest_bindings(Call& call, XrInstance instance,
                          const XrInteractionProfileSuggestedBinding* suggested);

// session_calls.cpp
XrResult create_session(Call& call, XrInstance instance, const XrSessionCreateInfo* info, XrSession* session);
XrResult destroy_session(Call& call, XrSession session);
XrResult end_session(Call& call, XrSession session);

// frame_calls.cpp
XrResult wait_frame(Call& call, XrSession session, const XrFrameWaitInfo* info, XrFrameState* state);
XrResult locate_views(Call& call, XrSession session, const XrViewLocateInfo* info, XrViewState* state,
                      uint32_t capacity, uint32_t* count, XrView* views);
XrResult end_frame(Call& call, XrSession session, const XrFrameEndInfo* info);

// action_calls.cpp
XrResult attach_action_sets(Call& call, XrSession session, const XrSessionActionSetsAttachInfo* info);
XrResult sync_actions(Call& call, XrSession session, const XrActionsSyncInfo* info);
XrResult get_boolean(Call& call, XrSession session, const XrActionStateGetInfo* info,
                     XrActionStateBoolean* state);
XrResult get_float(Call& call, XrSession session, const XrActionStateGetInfo* info,
                   XrActionStateFloat* state);
XrResult get_vector2(Call& call, XrSession session, const XrActionStateGetInfo* info,
                     XrActionStateVector2f* state);
XrResult get_pose(Call& call, XrSession session, const XrActionStateGetInfo* info, XrActionStatePose* state);

// source_calls.cpp
XrResult get_current_profile(Call& call, XrSession session, XrPath user_path,
                             XrInteractionProfileState* state);
XrResult enumerate_bound_sources(Call& call, XrSession session,
                                 const XrBoundSourcesForActionEnumerateInfo* info, uint32_t capacity,
                                 uint32_t* count, XrPath* sources);
XrResult get_source_name(Call& call, XrSession session, const XrInputSourceLocalizedNameGetInfo* info,
                         uint32_t capacity, uint32_t* count, char* buffer);
XrResult apply_haptics(Call& call, XrSession session, const XrHapticActionInfo* info,
                       const XrHapticBaseHeader* effect);

// space_calls.cpp
XrResult create_reference_space(Call& call, XrSession session, const XrReferenceSpaceCreateInfo* info,
                                XrSpace* space);
XrResult create_action_space(Call& call, XrSession session, const XrActionSpaceCreateInfo* info,
                             XrSpace* space);
XrResult destroy_space(Call& call, XrSpace space);
XrResult locate_space(Call& call, XrSpace space, XrSpace base, XrTime time, XrSpaceLocation* location);
XrResult locate_spaces(Call& call, XrSession session, const XrSpacesLocateInfo* info,
                       XrSpaceLocations* locations);
XrResult locate_spaces_khr(Call& call, XrSession session, const XrSpacesLocateInfo* info,
                           XrSpaceLocations* locations);

// hand_calls.cpp
XrResult create_hand_tracker(Call& call, XrSession session, const XrHandTrackerCreateInfoEXT* info,
                             XrHandTrackerEXT* tracker);
XrResult destroy_hand_tracker(Call& call, XrHandTrackerEXT tracker);
XrResult locate_hand_joints(Call& call, XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT* info,
                            XrHandJointLocationsEXT* locations);

}  // namespace barehand::layer
