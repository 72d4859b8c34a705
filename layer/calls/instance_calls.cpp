#include "layer/calls/calls.h"
#include "layer/runtime/hidden_extensions.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

template <typename Event>
void tell_session(Instance& instance, const XrEventDataBuffer& buffer) {
    const auto& event = reinterpret_cast<const Event&>(buffer);
    const std::lock_guard lock(instance.mutex);
    if (const auto found = instance.sessions.find(event.session); found != instance.sessions.end()) {
        found->second->on_event(event);
    }
}

void observe(Instance& instance, const XrEventDataBuffer& buffer) {
    if (buffer.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
        tell_session<XrEventDataSessionStateChanged>(instance, buffer);
    } else if (buffer.type == XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT) {
        tell_session<XrEventDataUserPresenceChangedEXT>(instance, buffer);
    } else if (buffer.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
        tell_session<XrEventDataReferenceSpaceChangePending>(instance, buffer);
    } else if (buffer.type == XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED) {
        tell_session<XrEventDataInteractionProfileChanged>(instance, buffer);
    } else if (buffer.type == trace::ResumeEvent::kType) {
        tell_session<trace::ResumeEvent>(instance, buffer);
    }
}

}  // namespace

XrResult get_system_properties(Call& call, XrInstance instance, XrSystemId system,
                               XrSystemProperties* properties) {
    return call.sent(get_properties_as_asked(call.instance.runtime(), instance, system, properties));
}

XrResult poll_event(Call& call, XrInstance instance, XrEventDataBuffer* event) {
    const void* chain = event != nullptr ? event->next : nullptr;
    XrResult result = XR_SUCCESS;
    while ((result = call.sent(call.xr.PollEvent(instance, event))) == XR_SUCCESS) {
        observe(call.instance, *event);
        if (event->type == trace::ResumeEvent::kType) {
            *event = {XR_TYPE_EVENT_DATA_BUFFER, chain};
        } else if (!drop_hidden_event(call.instance.runtime(), *event, chain)) {
            return result;
        }
    }
    if (result == XR_EVENT_UNAVAILABLE) {
        const std::lock_guard lock(call.instance.mutex);
        for (const auto& [handle, session] : call.instance.sessions) {
            if (session->take_profile_change()) {
                *reinterpret_cast<XrEventDataInteractionProfileChanged*>(event) = {
                    XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED, nullptr, handle};
                return XR_SUCCESS;
            }
        }
    }
    return result;
}

XrResult create_action_set(Call& call, XrInstance instance, const XrActionSetCreateInfo* info,
                           XrActionSet* set) {
    const XrResult result = call.sent(call.xr.CreateActionSet(instance, info, set));
    if (XR_SUCCEEDED(result)) {
        const std::lock_guard lock(call.instance.mutex);
        call.instance.catalog.add_set(*set, *info);
        registry::add(kActionSet, handle_value(*set), {&call.instance});
    }
    return result;
}

// Records go before the handle does: once it is destroyed, another thread may be given the same value.
XrResult destroy_action_set(Call& call, XrActionSet set) {
    {
        const std::lock_guard lock(call.instance.mutex);
        for (XrAction action : call.instance.catalog.remove_set(set)) {
            registry::remove(kAction, handle_value(action));
        }
        registry::remove(kActionSet, handle_value(set));
    }
    return call.sent(call.xr.DestroyActionSet(set));
}

XrResult create_action(Call& call, XrActionSet set, const XrActionCreateInfo* info, XrAction* action) {
    const XrResult result = call.sent(call.xr.CreateAction(set, info, action));
    if (XR_SUCCEEDED(result)) {
        const std::lock_guard lock(call.instance.mutex);
        call.instance.catalog.add_action(*action, set, *info);
        registry::add(kAction, handle_value(*action), {&call.instance});
    }
    return result;
}

XrResult destroy_action(Call& call, XrAction action) {
    {
        const std::lock_guard lock(call.instance.mutex);
        if (XrAction per_hand_copy = call.instance.catalog.remove_action(action);
            per_hand_copy != XR_NULL_HANDLE) {
            call.xr.DestroyAction(per_hand_copy);
        }
        registry::remove(kAction, handle_value(action));
    }
    return call.sent(call.xr.DestroyAction(action));
}

XrResult suggest_bindings(Call& call, XrInstance instance,
                          const XrInteractionProfileSuggestedBinding* suggested) {
    if (const Runtime& runtime = call.instance.runtime();
        runtime.hides(&Extensions::eye_gaze) &&
        is_a(suggested, XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING) &&
        suggested->interactionProfile == runtime.eye_profile) {
        return XR_ERROR_PATH_UNSUPPORTED;
    }
    const std::lock_guard lock(call.instance.mutex);
    const XrResult result = call.sent(call.xr.SuggestInteractionProfileBindings(instance, suggested));
    if (XR_SUCCEEDED(result)) {
        call.instance.catalog.suggest(call.instance.runtime(), *suggested);
    }
    return result;
}

}  // namespace barehand::layer
