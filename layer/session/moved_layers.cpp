#include "layer/session/moved_layers.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

template <typename Layer>
Layer copy_in(XrSpace space, const XrCompositionLayerBaseHeader& layer) {
    Layer copy = reinterpret_cast<const Layer&>(layer);
    copy.space = space;
    return copy;
}

}  // namespace

bool MovedLayers::can_move(const XrCompositionLayerBaseHeader& layer) {
    switch (layer.type) {
        case XR_TYPE_COMPOSITION_LAYER_PROJECTION:
            return reinterpret_cast<const XrCompositionLayerProjection&>(layer).views != nullptr;
        case XR_TYPE_COMPOSITION_LAYER_QUAD:
        case XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR:
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT_KHR:
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR:
        case XR_TYPE_COMPOSITION_LAYER_CUBE_KHR:
            return true;
        default:
            return false;
    }
}

void MovedLayers::start(std::size_t most_layers) {
    list_.clear();
    copies_.resize(std::max(copies_.size(), most_layers));
}

void MovedLayers::move(const XrCompositionLayerBaseHeader& layer, XrSpace space, const Pose& origin) {
    // Nothing is normalised, so the runtime still refuses a pose that was bad.
    const auto carry = [&](XrPosef& pose) { pose = to_xr(origin * from_xr(pose)); };
    auto& [copy, views] = copies_[list_.size()];
    switch (layer.type) {
        case XR_TYPE_COMPOSITION_LAYER_PROJECTION:
            copy.projection = copy_in<XrCompositionLayerProjection>(space, layer);
            views.assign(copy.projection.views, copy.projection.views + copy.projection.viewCount);
            copy.projection.views = views.data();
            for (XrCompositionLayerProjectionView& view : views) {
                carry(view.pose);
            }
            break;
        case XR_TYPE_COMPOSITION_LAYER_QUAD:
            copy.quad = copy_in<XrCompositionLayerQuad>(space, layer);
            carry(copy.quad.pose);
            break;
        case XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR:
            copy.cylinder = copy_in<XrCompositionLayerCylinderKHR>(space, layer);
            carry(copy.cylinder.pose);
            break;
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT_KHR:
            copy.equirect = copy_in<XrCompositionLayerEquirectKHR>(space, layer);
            carry(copy.equirect.pose);
            break;
        case XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR:
            copy.equirect2 = copy_in<XrCompositionLayerEquirect2KHR>(space, layer);
            carry(copy.equirect2.pose);
            break;
        default:
            copy.cube = copy_in<XrCompositionLayerCubeKHR>(space, layer);
            copy.cube.orientation = to_xr(origin * from_xr(XrPosef{copy.cube.orientation})).orientation;
    }
    keep(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&copy));
}

}  // namespace barehand::layer
