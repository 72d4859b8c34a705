#pragma once

#include "layer/session/moved_layers.h"
#include "layer/spaces/published_frame.h"

namespace barehand::layer {

/// The render thread's side of a session. An app may locate its views in an emulated space, or attach a
/// composition layer to one, and the runtime cannot locate such a space. This replaces it with the world's
/// reference space. It reads only the published frame, so it never waits for input.
class FrameSubmission {
public:
    FrameSubmission(const World& world, const PublishedFrame& published)
        : world_(world), published_(published) {}

    [[nodiscard]] bool must_replace(XrSpace space) const { return published_.is_placed_by_layer(space); }
    [[nodiscard]] XrSpace replacement() const { return world_.reference_space(); }
    /// Re-expresses views that were located in replacement() in the space that the app asked for.
    void move_views(const XrViewLocateInfo& info, XrViewState& state, std::span<XrView> views) const;

    [[nodiscard]] bool has_layer_to_move(const XrFrameEndInfo& info) const;
    /// The frame with such layers moved, or left out while their space cannot be located. The app's own
    /// structs are not changed. The result is valid until the next call.
    XrFrameEndInfo with_layers_moved(const XrFrameEndInfo& info);

private:
    [[nodiscard]] bool must_move(const XrCompositionLayerBaseHeader* layer) const;

    const World& world_;
    const PublishedFrame& published_;
    MovedLayers moved_;
};

}  // namespace barehand::layer
