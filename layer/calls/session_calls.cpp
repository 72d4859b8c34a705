#include "layer/calls/calls.h"
#include "layer/session/reporter.h"

namespace barehand::layer {

XrResult create_session(Call& call, XrInstance instance, const XrSessionCreateInfo* info,
                        XrSession* session) {
    const XrResult result = call.sent(call.xr.CreateSession(instance, info, session));
    if (XR_FAILED(result)) {
        return result;
    }
    auto served = std::make_unique<Session>(call.instance.runtime(), *info, *session, call.instance.watcher(),
                                            call.instance.link_service(), call.instance.player());
    if (!served->start()) {
        served->destroy_handles();
        report_missing_support(call.instance.link_service(),
                               "the runtime would not create a reference space");
        return result;
    }

    const std::lock_guard lock(call.instance.mutex);
    Session* record = (call.instance.sessions[*session] = std::move(served)).get();
    registry::add(kSession, handle_value(*session), {&call.instance, record});
    return result;
}

XrResult destroy_session(Call& call, XrSession session) {
    {
        const std::lock_guard lock(call.instance.mutex);
        call.instance.link_service().flush();
        call.session->destroy_handles();
        registry::remove_all_of(*call.session);
        call.instance.sessions.erase(session);
    }
    return call.sent(call.xr.DestroySession(session));
}

XrResult end_session(Call& call, XrSession session) {
    const XrResult result = call.sent(call.xr.EndSession(session));
    if (XR_SUCCEEDED(result)) {
        call.session->end();
    }
    return result;
}

}  // namespace barehand::layer
