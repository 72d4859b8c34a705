#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"
#include "trace/resume_event.h"

namespace barehand::replay {
namespace {

void enter(Instance& instance, XrSessionState state) {
    instance.session.state = state;
    instance.queue(XrEventDataSessionStateChanged{XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, nullptr,
                                                  instance.session_handle, state, instance.playhead.now()});
}

void begin_stopping(Instance& instance) {
    Session& session = instance.session;
    if (session.is_exiting) {
        return;
    }
    if (session.is_focused()) {
        enter(instance, XR_SESSION_STATE_VISIBLE);
    }
    enter(instance, XR_SESSION_STATE_SYNCHRONIZED);
    enter(instance, XR_SESSION_STATE_STOPPING);
    session.is_exiting = true;
}

void follow_focus_and_presence(Instance& instance) {
    Session& session = instance.session;
    const trace::Frame& frame = instance.playhead.latest().frame;
    if (!session.is_exiting && frame.focused != session.is_focused()) {
        enter(instance, frame.focused ? XR_SESSION_STATE_FOCUSED : XR_SESSION_STATE_VISIBLE);
    }
    if (session.reported_worn != frame.worn && instance.has(XR_EXT_USER_PRESENCE_EXTENSION_NAME)) {
        session.reported_worn = frame.worn;
        instance.queue(XrEventDataUserPresenceChangedEXT{XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT,
                                                         nullptr, instance.session_handle, frame.worn});
    }
}

void announce_recentre(Instance& instance, const Pose& new_in_old) {
    const Quirks& quirks = instance.quirks();
    XrEventDataReferenceSpaceChangePending event{XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING};
    event.session = instance.session_handle;
    event.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL;
    event.changeTime = instance.playhead.now();
    event.poseValid = !quirks.recentre_without_pose;
    event.poseInPreviousSpace = to_xr(quirks.recentre_without_pose ? Pose{} : new_in_old);
    instance.queue(event);
    if (instance.is_version_11()) {
        event.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR;
        instance.queue(event);
    }
    if (quirks.recentre_moves_stage && !quirks.no_stage) {
        event.referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE;
        instance.queue(event);
    }
}

}  // namespace

Instance& instance_of_session(XrSession handle) {
    Instance& instance = live_instance();
    require(handle != XR_NULL_HANDLE && handle == instance.session_handle, XR_ERROR_HANDLE_INVALID);
    return instance;
}

void advance_clock(Instance& instance) {
    const Pose old_origin = instance.playhead.latest().local_origin.value_or(Pose{});
    const bool is_new = instance.playhead.advance();
    if (!instance.session.is_running) {
        return;
    }
    follow_focus_and_presence(instance);
    if (const auto& new_origin = instance.playhead.latest().frame.recentre; is_new && new_origin) {
        announce_recentre(instance, inverse(old_origin) * *new_origin);
    }
    if (is_new && instance.playhead.latest().frame.resumed) {
        instance.queue(trace::ResumeEvent{.session = instance.session_handle});
    }
    if (instance.playhead.has_ended()) {
        begin_stopping(instance);
    }
}

XrResult xrCreateSession(XrInstance handle, const XrSessionCreateInfo* info, XrSession* session) {
    Instance& instance = instance_of(handle);
    require_system(checked(info, XR_TYPE_SESSION_CREATE_INFO).systemId);
    require(instance.has(XR_MND_HEADLESS_EXTENSION_NAME), XR_ERROR_GRAPHICS_DEVICE_INVALID);
    require(instance.session_handle == XR_NULL_HANDLE, XR_ERROR_LIMIT_REACHED);
    checked(session) = std::bit_cast<XrSession>(instance.quirks().reused_handles ? 1 : fresh_handle_value());
    instance.session_handle = *session;
    enter(instance, XR_SESSION_STATE_IDLE);
    enter(instance, XR_SESSION_STATE_READY);
    return XR_SUCCESS;
}

XrResult xrDestroySession(XrSession handle) {
    Instance& instance = instance_of_session(handle);
    for (const auto& set : instance.session.sets) {
        set->is_attached = false;
    }
    for (const auto& action : instance.session.actions) {
        action->states = {};
        action->bindings.clear();
        action->is_bound_to_eyes = false;
    }
    instance.session_handle = XR_NULL_HANDLE;
    instance.session = {};
    instance.spaces.all().clear();
    instance.trackers.all().clear();
    instance.swapchains.all().clear();
    instance.layers.clear();
    instance.events.clear();
    return XR_SUCCESS;
}

XrResult xrBeginSession(XrSession handle, const XrSessionBeginInfo* info) {
    Instance& instance = instance_of_session(handle);
    checked(info, XR_TYPE_SESSION_BEGIN_INFO);
    require(!instance.session.is_running, XR_ERROR_SESSION_RUNNING);
    require(instance.session.state == XR_SESSION_STATE_READY, XR_ERROR_SESSION_NOT_READY);
    instance.session.is_running = true;
    enter(instance, XR_SESSION_STATE_SYNCHRONIZED);
    enter(instance, XR_SESSION_STATE_VISIBLE);
    follow_focus_and_presence(instance);
    return XR_SUCCESS;
}

XrResult xrRequestExitSession(XrSession handle) {
    Instance& instance = instance_of_session(handle);
    require(instance.session.is_running, XR_ERROR_SESSION_NOT_RUNNING);
    begin_stopping(instance);
    return XR_SUCCESS;
}

XrResult xrEndSession(XrSession handle) {
    Instance& instance = instance_of_session(handle);
    Session& session = instance.session;
    require(session.is_running, XR_ERROR_SESSION_NOT_RUNNING);
    require(session.state == XR_SESSION_STATE_STOPPING, XR_ERROR_SESSION_NOT_STOPPING);
    session.is_running = session.is_exiting = session.has_begun_frame = false;
    session.frames_waited = 0;
    session.reported_worn.reset();
    enter(instance, XR_SESSION_STATE_IDLE);
    const bool can_restart = instance.quirks().restarts_session && !instance.playhead.has_ended();
    enter(instance, can_restart ? XR_SESSION_STATE_READY : XR_SESSION_STATE_EXITING);
    return XR_SUCCESS;
}

}  // namespace barehand::replay
