// The calls of the frame loop.
#include <utility>

#include "layer/calls/calls.h"
#include "layer/runtime/xr_structs.h"
#include "layer/session/resolver.h"

namespace barehand::layer {

XrResult wait_frame(Call& call, XrSession session, const XrFrameWaitInfo* info, XrFrameState* state) {
    if (state == nullptr) {
        return call.sent(call.xr.WaitFrame(session, info, state));
    }
    // For a headless session Monado leaves the time unwritten, and what the app had there is no frame time.
    const XrTime as_given = std::exchange(state->predictedDisplayTime, 0);
    const XrResult result = call.sent(call.xr.WaitFrame(session, info, state));
    if (XR_SUCCEEDED(result)) {
        call.session->set_frame_time(state->predictedDisplayTime);
    }
    if (state->predictedDisplayTime == 0) {
        state->predictedDisplayTime = as_given;
    }
    return result;
}

XrResult locate_views(Call& call, XrSession session, const XrViewLocateInfo* info, XrViewState* state,
                      uint32_t capacity, uint32_t* count, XrView* views) {
    Session& served = *call.session;
    std::unique_lock lock(served.mutex);
    if (!is_a(info, XR_TYPE_VIEW_LOCATE_INFO) || !is_placed_by_layer(served, info->space)) {
        lock.unlock();
        return call.sent(call.xr.LocateViews(session, info, state, capacity, count, views));
    }
    XrViewLocateInfo in_world = *info;
    in_world.space = served.world().reference_space();
    const XrResult result = call.sent(call.xr.LocateViews(session, &in_world, state, capacity, count, views));
    if (XR_FAILED(result)) {
        return result;
    }
    const Located world = reference_space_in(served, info->space, info->displayTime);
    state->viewStateFlags &= world.flags;  // the bits are the same
    for (XrView& view : std::span(views, capacity == 0 ? 0 : *count)) {
        view.pose =
            state->viewStateFlags != 0 ? to_xr(world.motion.pose * from_xr(view.pose)) : kIdentityPose;
    }
    return result;
}

XrResult end_frame(Call& call, XrSession session, const XrFrameEndInfo* info) {
    if (!is_a(info, XR_TYPE_FRAME_END_INFO) || info->layerCount == 0 || info->layers == nullptr) {
        return call.sent(call.xr.EndFrame(session, info));
    }
    Session& served = *call.session;
    const std::span layers(info->layers, info->layerCount);
    const auto must_move = [&](const XrCompositionLayerBaseHeader* layer) {
        return layer != nullptr && MovedLayers::can_move(*layer) && is_placed_by_layer(served, layer->space);
    };
    std::unique_lock lock(served.mutex);
    XrFrameEndInfo sent = *info;
    if (info->displayTime > 0 && std::any_of(layers.begin(), layers.end(), must_move)) {
        MovedLayers& moved = served.moved_layers;
        moved.start(layers.size());
        for (const XrCompositionLayerBaseHeader* layer : layers) {
            if (!must_move(layer)) {
                moved.keep(layer);
            } else if (const Located world = reference_space_in(served, layer->space, info->displayTime);
                       has_all(world.flags, kPoseValid)) {
                moved.move(*layer, served.world().reference_space(), inverse(world.motion.pose));
            }
        }
        sent.layers = moved.list().data();
        sent.layerCount = static_cast<uint32_t>(moved.list().size());
    }
    lock.unlock();
    return call.sent(call.xr.EndFrame(session, &sent));
}

}  // namespace barehand::layer
