#pragma once

#include "core/controller/controls.h"
#include "core/hand/units.h"

namespace barehand {

/// Keeps a controller's hold on what it carries while its hand sees to the other controller.
class KeptSqueeze {
public:
    /// Amends what the bindings made. `is_busy` is whether the fingers have left the fist for a gesture that
    /// concerns the other controller.
    void step(Seconds elapsed, bool is_busy, Channels& channels);
    /// The hand leaves. A squeeze stays until a binding has pressed it again, and let go.
    void keep();
    [[nodiscard]] bool is_kept() const { return is_kept_; }

private:
    Seconds grace_{0};  // for the fingers to close again
    bool is_squeezed_ = false;
    bool is_kept_ = false;
};

}  // namespace barehand
