#pragma once

#include "core/filter/filter_params.h"
#include "core/filter/parts.h"
#include "core/filter/spike_detector.h"

namespace barehand {

/// The smoothing stage: a critically damped alpha-beta filter, which has no lag at a constant velocity. With
/// both poles at p, alpha = 1 - p^2 and beta = (1 - p)^2:
///     innovation = sample - (estimate + rate * dt)
///     estimate += rate * dt + alpha * innovation
///     rate += beta * innovation / dt
class Smoothing {
public:
    /// Starts again from this sample, at rest.
    void restart(const Bones& sample);
    void update(const SmoothingParams& params, const Tuning& tuning, const Bones& sample, Seconds elapsed);

    [[nodiscard]] const Bones& estimate() const { return estimate_; }
    /// Whether the part's recent innovations had no spike, so that its rate can be extrapolated.
    [[nodiscard]] bool is_spike_free(std::size_t part) const { return spikes_[part].is_spike_free(); }

private:
    Bones estimate_;
    Bones rates_;  // per second
    PerPart<SpikeDetector> spikes_;
};

}  // namespace barehand
