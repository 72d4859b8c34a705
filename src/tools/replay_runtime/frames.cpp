#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

Instance& instance_of_running_session(XrSession handle) {
    Instance& instance = instance_of_session(handle);
    require(instance.session.is_running, XR_ERROR_SESSION_NOT_RUNNING);
    return instance;
}

template <typename Layer>
const Layer& as_layer(const XrCompositionLayerBaseHeader& header) {
    return reinterpret_cast<const Layer&>(header);
}

PerHand<Pose> poses_of(const XrCompositionLayerBaseHeader& layer) {
    switch (layer.type) {
        case XR_TYPE_COMPOSITION_LAYER_PROJECTION: {
            const auto& projection = as_layer<XrCompositionLayerProjection>(layer);
            const auto views = checked_span(projection.views, projection.viewCount);
            require(views.size() == 2);
            return {checked_pose(views[0].pose), checked_pose(views[1].pose)};
        }
        case XR_TYPE_COMPOSITION_LAYER_QUAD:
            return {checked_pose(as_layer<XrCompositionLayerQuad>(layer).pose), Pose{}};
        case XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR:
            return {checked_pose(as_layer<XrCompositionLayerCylinderKHR>(layer).pose), Pose{}};
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT_KHR:
            return {checked_pose(as_layer<XrCompositionLayerEquirectKHR>(layer).pose), Pose{}};
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR:
            return {checked_pose(as_layer<XrCompositionLayerEquirect2KHR>(layer).pose), Pose{}};
        case XR_TYPE_COMPOSITION_LAYER_CUBE_KHR:
            return {checked_pose({as_layer<XrCompositionLayerCubeKHR>(layer).orientation, {}}), Pose{}};
        default:
            throw ResultError{XR_ERROR_LAYER_INVALID};
    }
}

}  // namespace

XrResult xrWaitFrame(XrSession handle, const XrFrameWaitInfo* info, XrFrameState* state) {
    Instance& instance = instance_of_running_session(handle);
    require(info == nullptr || info->type == XR_TYPE_FRAME_WAIT_INFO);
    checked(state, XR_TYPE_FRAME_STATE);
    advance_clock(instance);
    ++instance.session.frames_waited;
    const bool has_time = !instance.quirks().no_display_time;
    state->predictedDisplayTime = has_time ? instance.playhead.now() : 0;
    state->predictedDisplayPeriod = has_time ? instance.playhead.period() : 0;
    state->shouldRender = XR_FALSE;
    return XR_SUCCESS;
}

XrResult xrBeginFrame(XrSession handle, const XrFrameBeginInfo* info) {
    Session& session = instance_of_running_session(handle).session;
    require(info == nullptr || info->type == XR_TYPE_FRAME_BEGIN_INFO);
    require(session.frames_waited > 0, XR_ERROR_CALL_ORDER_INVALID);
    --session.frames_waited;
    const bool discards = session.has_begun_frame;
    session.has_begun_frame = true;
    return discards ? XR_FRAME_DISCARDED : XR_SUCCESS;
}

XrResult xrEndFrame(XrSession handle, const XrFrameEndInfo* info) {
    Instance& instance = instance_of_running_session(handle);
    checked(info, XR_TYPE_FRAME_END_INFO);
    require(instance.session.has_begun_frame, XR_ERROR_CALL_ORDER_INVALID);
    require(info->displayTime > 0 || instance.quirks().no_display_time, XR_ERROR_TIME_INVALID);
    require(info->environmentBlendMode == XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
            XR_ERROR_ENVIRONMENT_BLEND_MODE_UNSUPPORTED);
    require(info->layerCount <= kMaxLayers, XR_ERROR_LAYER_LIMIT_EXCEEDED);
    require(info->layerCount == 0 || info->layers != nullptr, XR_ERROR_LAYER_INVALID);

    instance.layers.clear();
    const XrTime time = info->displayTime > 0 ? info->displayTime : instance.playhead.now();
    for (const XrCompositionLayerBaseHeader* layer : checked_span(info->layers, info->layerCount)) {
        require(layer != nullptr, XR_ERROR_LAYER_INVALID);
        const Location place = locate_in_world(instance, instance.spaces[layer->space], time);
        instance.layers.push_back({layer->type, layer->space, poses_of(*layer),
                                   place.valid() ? std::optional(place.pose) : std::nullopt});
        // Nothing is drawn, so a test's own layers need no swapchain.
        if (layer->type == XR_TYPE_COMPOSITION_LAYER_QUAD && !instance.swapchain_offer.formats.empty() &&
            as_layer<XrCompositionLayerQuad>(*layer).subImage.swapchain != XR_NULL_HANDLE) {
            resolve_quad(instance, as_layer<XrCompositionLayerQuad>(*layer), instance.layers.back());
        }
    }
    instance.session.has_begun_frame = false;
    return XR_SUCCESS;
}

}  // namespace barehand::replay
