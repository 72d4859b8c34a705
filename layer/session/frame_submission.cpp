#include "layer/session/frame_submission.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

void FrameSubmission::move_views(const XrViewLocateInfo& info, XrViewState& state,
                                 std::span<XrView> views) const {
    const Located reference = published_.locate_reference_space(world_, info.space, info.displayTime);
    state.viewStateFlags &= reference.flags;  // the two kinds of flags use the same bits
    for (XrView& view : views) {
        view.pose =
            state.viewStateFlags != 0 ? to_xr(reference.motion.pose * from_xr(view.pose)) : kIdentityPose;
    }
}

bool FrameSubmission::must_move(const XrCompositionLayerBaseHeader* layer) const {
    return layer != nullptr && MovedLayers::can_move(*layer) && must_replace(layer->space);
}

bool FrameSubmission::has_layer_to_move(const XrFrameEndInfo& info) const {
    return info.displayTime > 0 && info.layers != nullptr &&
           std::any_of(info.layers, info.layers + info.layerCount,
                       [&](const XrCompositionLayerBaseHeader* layer) { return must_move(layer); });
}

XrFrameEndInfo FrameSubmission::with_layers_moved(const XrFrameEndInfo& info) {
    moved_.start(info.layerCount);
    for (const XrCompositionLayerBaseHeader* layer : std::span(info.layers, info.layerCount)) {
        if (!must_move(layer)) {
            moved_.keep(layer);
        } else if (const Located reference =
                       published_.locate_reference_space(world_, layer->space, info.displayTime);
                   has_all(reference.flags, kPoseValid)) {
            moved_.move(*layer, replacement(), inverse(reference.motion.pose));
        }
    }
    XrFrameEndInfo moved = info;
    moved.layers = moved_.list().data();
    moved.layerCount = static_cast<uint32_t>(moved_.list().size());
    return moved;
}

}  // namespace barehand::layer
