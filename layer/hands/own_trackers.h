#pragma once

#include "core/pipeline/frame.h"
#include "layer/spaces/world.h"

namespace barehand::layer {

/// Reads raw hands from trackers of the layer's own, so that nothing depends on the app having any.
class OwnTrackers {
public:
    OwnTrackers(const Runtime& runtime, XrSystemId system, XrSession session)
        : runtime_(runtime), system_(system), session_(session) {}

    /// Creates the trackers. Returns why it could not, or an empty string.
    std::string start();
    void destroy_handles();

    /// Returns the first result that was not plain success, if there was one.
    XrResult read(World& world, XrTime time, RawFrame& frame) const;

private:
    XrResult read_hand(Side side, const World& world, XrTime time, RawHand& hand) const;

    const Runtime& runtime_;
    XrSystemId system_;
    XrSession session_;
    PerHand<XrHandTrackerEXT> trackers_{};
};

}  // namespace barehand::layer
