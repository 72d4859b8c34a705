#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// Takes a tremor out of the wrist. A tremor is real movement, which smoothing is built to follow, so this is
/// a plain low-pass filter of the second order. The fingers move with the wrist, and stay as quick as they
/// were.
class TremorDamper {
public:
    void step(float cutoff_hz, Seconds elapsed, bool continues, Joints& joints);
    /// Lets so much of the next step's movement through at once.
    void pass(const Vec3& shift);

private:
    std::array<Pose, 2> stages_;
    bool running_ = false;
};

}  // namespace barehand
