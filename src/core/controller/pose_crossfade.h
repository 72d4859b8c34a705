#pragma once

#include "core/controller/virtual_controller.h"

namespace barehand {

/// Blends a controller from its last poses to a new hand or to its parked position, so that it does not jump.
class PoseCrossfade {
public:
    void start(const ControllerPoses& from);
    void stop() { remaining_ = Seconds(0); }
    /// Modifies a controller whose new poses have just been computed.
    void step(Seconds elapsed, VirtualController& controller);

private:
    ControllerPoses from_;
    Seconds remaining_{0};
};

}  // namespace barehand
