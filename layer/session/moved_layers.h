#pragma once

#include <span>
#include <vector>

#include "core/hand/pose.h"
#include "layer/runtime/dispatch.h"

namespace barehand::layer {

/// A frame's composition layers, with copies in place of those whose space the runtime cannot locate. Its
/// memory is used again from frame to frame.
class MovedLayers {
public:
    /// Only a layer of a known type can be copied.
    static bool can_move(const XrCompositionLayerBaseHeader& layer);

    void start(std::size_t most_layers);
    void keep(const XrCompositionLayerBaseHeader* layer) { list_.push_back(layer); }
    /// Adds a copy in `space`, where the layer's own space lies at `origin`.
    void move(const XrCompositionLayerBaseHeader& layer, XrSpace space, const Pose& origin);

    [[nodiscard]] std::span<const XrCompositionLayerBaseHeader* const> list() const { return list_; }

private:
    struct Copy {
        union {
            XrCompositionLayerProjection projection;
            XrCompositionLayerQuad quad;
            XrCompositionLayerCylinderKHR cylinder;
            XrCompositionLayerEquirectKHR equirect;
            XrCompositionLayerEquirect2KHR equirect2;
            XrCompositionLayerCubeKHR cube;
        } layer;
        std::vector<XrCompositionLayerProjectionView> views;
    };

    std::vector<const XrCompositionLayerBaseHeader*> list_;
    std::vector<Copy> copies_;  // by place in the list
};

}  // namespace barehand::layer
