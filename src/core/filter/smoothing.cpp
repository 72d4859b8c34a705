#include "core/filter/smoothing.h"

#include <cmath>

namespace barehand {

void Smoothing::restart(const Bones& sample) {
    estimate_ = sample;
    rates_ = {};
    spikes_ = {};
}

[[gnu::flatten]] void Smoothing::update(const SmoothingParams& params, const Tuning& tuning,
                                        const Bones& sample, Seconds elapsed) {
    const float dt = elapsed.count();
    const float scaled_dt = dt / std::sqrt(params.strength);
    for_each_part(tuning, [&]<int Size>(const Part<Size>& part) {
        // The double pole, discretised by backward Euler so that the filter is stable at any sample rate.
        const float pole = params.enabled ? 1 / (1 + part.tuning.bandwidth_rad_per_s * scaled_dt) : 0;
        const Signal<Size> innovation = part.of(sample) - part.of(estimate_) - dt * part.of(rates_);
        part.of(estimate_) = part.of(sample) - (pole * pole) * innovation;
        part.of(rates_) += ((1 - pole) * (1 - pole) / dt) * innovation;
        spikes_[part.index].update(innovation.squaredNorm(), 2 * part.tuning.radius);
    });
}

}  // namespace barehand
