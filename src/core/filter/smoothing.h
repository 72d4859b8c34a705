#pragma once

#include "core/filter/filter_params.h"
#include "core/filter/glitch_watch.h"
#include "core/filter/parts.h"

namespace barehand {

/// The smoothing stage: a critically damped alpha-beta filter, which does not lag at a steady speed.
class Smoothing {
public:
    /// Starts again from this sample, at rest.
    void restart(const Bones& sample);
    void update(const SmoothingParams& params, const Tuning& tuning, const Bones& sample, Seconds elapsed);

    [[nodiscard]] const Bones& estimate() const { return estimate_; }
    /// Whether the part's last samples came as expected, so that its rate can be relied on.
    [[nodiscard]] bool is_calm(std::size_t part) const { return glitches_[part].is_calm(); }

private:
    Bones estimate_;
    Bones rates_;  // each value's change in a second
    PerPart<GlitchWatch> glitches_;
};

}  // namespace barehand
