#include <fmt/format.h>

#include "layer/calls.h"
#include "layer/profile_log.h"
#include "platform/log.h"
#include "platform/log_phrases.h"

namespace barehand::layer {
namespace {

bool tracks_hands(const Runtime& runtime, XrSystemId system) {
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
    return XR_SUCCEEDED(runtime.xr.GetSystemProperties(runtime.instance, system, &properties)) &&
           hands.supportsHandTracking != XR_FALSE;
}

void stand_aside(std::string_view reason) {
    platform::log(platform::LogLevel::kWarning,
                  fmt::format("{}, so the app runs as if Barehand were absent", reason));
}

}  // namespace

XrResult create_session(Call& call, XrInstance instance, const XrSessionCreateInfo* info,
                        XrSession* session) {
    const XrResult result = call.sent(call.xr.CreateSession(instance, info, session));
    if (XR_FAILED(result)) {
        return result;
    }
    const Runtime& runtime = call.instance.runtime();
    monitor::Monitor& monitor = call.instance.monitor();
    if (!monitor.is_playing() && !tracks_hands(runtime, info->systemId)) {
        stand_aside("the headset does not support hand tracking, or it is switched off");
        return result;
    }
    auto served = std::make_unique<Session>(runtime, call.instance.watcher(), monitor, *session);
    if (const std::string obstacle = served->obstacle(); !obstacle.empty()) {
        served->destroy_handles();
        stand_aside(obstacle);
        return result;
    }
    XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
    runtime.xr.GetInstanceProperties(instance, &properties);
    platform::log(platform::LogLevel::kInfo,
                  fmt::format("{}{}", platform::phrase::kTracking, properties.runtimeName));

    const std::lock_guard lock(call.instance.mutex);
    Session* record = (call.instance.sessions[*session] = std::move(served)).get();
    registry::add(kSession, handle_value(*session), {&call.instance, record});
    return result;
}

XrResult destroy_session(Call& call, XrSession session) {
    {
        const std::lock_guard lock(call.instance.mutex);
        log_profiles_presented(*call.session);
        call.session->destroy_handles();
        registry::remove_all_of(*call.session);
        call.instance.sessions.erase(session);
    }
    return call.sent(call.xr.DestroySession(session));
}

XrResult end_session(Call& call, XrSession session) {
    const XrResult result = call.sent(call.xr.EndSession(session));
    if (XR_SUCCEEDED(result)) {
        const std::lock_guard lock(call.session->mutex);
        call.session->end();
    }
    return result;
}

}  // namespace barehand::layer
