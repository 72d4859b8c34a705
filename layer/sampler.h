#pragma once

#include "layer/world.h"
#include "pipeline/frame.h"

namespace barehand::layer {

/// Reads raw hands from trackers of the layer's own, so that nothing depends on the app having any.
class Sampler {
public:
    Sampler(const Runtime& runtime, XrSession session);
    void destroy_handles() const;

    /// Why the trackers could not be made, or XR_SUCCESS.
    [[nodiscard]] XrResult creation_result() const { return creation_result_; }
    /// Returns the first result that was not plain success, if there was one.
    XrResult read(World& world, XrTime time, RawFrame& frame) const;

private:
    XrResult read_hand(Side side, const World& world, XrTime time, RawHand& hand) const;

    const Runtime& runtime_;
    PerHand<XrHandTrackerEXT> trackers_{};
    XrResult creation_result_ = XR_SUCCESS;
};

}  // namespace barehand::layer
