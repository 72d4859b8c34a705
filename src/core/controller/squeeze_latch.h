#pragma once

#include "core/controller/controls.h"
#include "core/hand/units.h"

namespace barehand {

/// Keeps a controller's squeeze pressed while its hand operates the other controller, so that a held object
/// is not dropped.
class SqueezeLatch {
public:
    /// Overrides the squeeze in `channels`. `is_busy` says that the fingers have left the fist to make a
    /// gesture for the other controller.
    void step(Seconds elapsed, bool is_busy, Channels& channels);
    /// Call it when the hand leaves this controller. A pressed squeeze is latched until a binding presses and
    /// releases it again.
    void latch();
    [[nodiscard]] bool is_latched() const { return is_latched_; }

private:
    Seconds grace_{0};  // the time left for the fingers to close again
    bool is_squeezed_ = false;
    bool is_latched_ = false;
};

}  // namespace barehand
