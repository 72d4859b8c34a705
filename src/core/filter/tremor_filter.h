#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// Removes tremor from the wrist with two cascaded first-order low-pass filters. Tremor is real movement,
/// which the smoothing stage is designed to follow. The fingers move rigidly with the filtered wrist, so
/// their own movement is not delayed.
class TremorFilter {
public:
    /// A cutoff of zero turns the filter off. It restarts unless the hand `continues` from the last step.
    void step(float cutoff_hz, Seconds elapsed, bool continues, Joints& joints);
    /// Shifts the filter's state, so that this much of the next step's movement passes unfiltered.
    void bypass(const Vec3& shift);

private:
    std::array<Pose, 2> stages_;
    bool running_ = false;
};

}  // namespace barehand
