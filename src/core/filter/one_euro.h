#pragma once

#include <array>

#include "core/filter/bones.h"
#include "core/filter/filter_params.h"
#include "core/filter/observation.h"
#include "core/filter/quality.h"

namespace barehand {

/// The 1-euro filter of Casiez, Roussel and Vogel (CHI 2012), for comparison: a first-order low-pass filter
/// with cutoff = min_cutoff + beta * speed. It runs on each joint's position and quaternion in the world. It
/// rejects no samples, and a missing hand stays where it was.
class OneEuro {
public:
    /// Sets the poses of `joints` if there is a sample.
    Quality step(const OneEuroParams& params, const Observation& observation, Joints& joints);

private:
    template <int Size>
    struct LowPass {
        Signal<Size> value = Signal<Size>::Zero();
        Signal<Size> rate = Signal<Size>::Zero();

        void update(const Signal<Size>& sample, float dt, float beta, const OneEuroParams& params);
    };

    std::array<LowPass<3>, kJointCount> positions_;
    std::array<LowPass<4>, kJointCount> orientations_;
    Time sampled_at_{};
};

}  // namespace barehand
