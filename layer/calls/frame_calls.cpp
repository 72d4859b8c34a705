// The calls of the frame loop.
#include <utility>

#include "layer/calls/calls.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

XrResult wait_frame(Call& call, XrSession session, const XrFrameWaitInfo* info, XrFrameState* state) {
    if (state == nullptr) {
        return call.sent(call.xr.WaitFrame(session, info, state));
    }
    // For a headless session Monado leaves the time unwritten, and the app's old value must not be taken for
    // one.
    const XrTime as_given = std::exchange(state->predictedDisplayTime, 0);
    const XrResult result = call.sent(call.xr.WaitFrame(session, info, state));
    if (XR_SUCCEEDED(result)) {
        call.session->set_display_time(state->predictedDisplayTime);
    }
    if (state->predictedDisplayTime == 0) {
        state->predictedDisplayTime = as_given;
    }
    return result;
}

XrResult locate_views(Call& call, XrSession session, const XrViewLocateInfo* info, XrViewState* state,
                      uint32_t capacity, uint32_t* count, XrView* views) {
    const FrameSubmission& submission = call.session->submission();
    if (!is_a(info, XR_TYPE_VIEW_LOCATE_INFO) || !submission.must_replace(info->space)) {
        return call.sent(call.xr.LocateViews(session, info, state, capacity, count, views));
    }
    XrViewLocateInfo replaced = *info;
    replaced.space = submission.replacement();
    const XrResult result = call.sent(call.xr.LocateViews(session, &replaced, state, capacity, count, views));
    if (XR_SUCCEEDED(result)) {
        call.session->step_if_idle(info->displayTime);
        submission.move_views(*info, *state, {views, capacity == 0 ? 0 : *count});
    }
    return result;
}

XrResult end_frame(Call& call, XrSession session, const XrFrameEndInfo* info) {
    return call.sent(is_a(info, XR_TYPE_FRAME_END_INFO) ? call.session->end_frame(*info)
                                                        : call.xr.EndFrame(session, info));
}

}  // namespace barehand::layer
