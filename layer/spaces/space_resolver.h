#pragma once

#include "layer/spaces/published_frame.h"

namespace barehand::layer {

/// Answers the app's queries about its spaces, real or emulated. It uses the world's caches, so it belongs to
/// the session's input side.
class SpaceResolver {
public:
    SpaceResolver(World& world, const PublishedFrame& published) : world_(world), published_(published) {}

    /// Only a step notices that a remembered world-locked space has moved. So they are remembered only while
    /// steps run and the runtime answers them with plain success.
    void allow_remembered_spaces(bool is_allowed) { may_remember_ = is_allowed; }

    [[nodiscard]] const AppSpace& find(XrSpace space) const { return published_.for_writer().find(space); }
    /// `record` is what find() gives for the space.
    XrResult locate_in_world(XrSpace space, const AppSpace& record, XrTime time, Located& located);
    XrResult locate_in_world(XrSpace space, XrTime time, Located& located) {
        return locate_in_world(space, find(space), time, located);
    }
    XrResult locate_in_base(XrSpace space, const AppSpace& record, XrSpace base, const AppSpace& base_record,
                            XrTime time, Located& located);

private:
    XrResult locate_world_locked(XrSpace space, XrTime time, Located& located);

    World& world_;
    const PublishedFrame& published_;
    bool may_remember_ = false;
};

}  // namespace barehand::layer
