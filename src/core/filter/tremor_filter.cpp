#include "core/filter/tremor_filter.h"

#include <cmath>
#include <utility>

namespace barehand {

void TremorFilter::bypass(const Vec3& shift) {
    for (Pose& stage : stages_) {
        stage.position += shift;
    }
}

void TremorFilter::step(float cutoff_hz, Seconds elapsed, bool continues, Joints& joints) {
    const Pose wrist = joints[kWrist].pose;
    const bool was_running = std::exchange(running_, cutoff_hz > 0);
    if (!running_ || !was_running || !continues) {
        stages_.fill(wrist);
        return;
    }
    const float gain = 1 - std::exp(-2 * kPi * cutoff_hz * elapsed.count());
    stages_[0] = interpolate(stages_[0], wrist, gain);
    stages_[1] = interpolate(stages_[1], stages_[0], gain);
    const Pose change = stages_[1] * inverse(wrist);
    for (Joint& joint : joints) {
        joint.pose = change * joint.pose;
        joint.pose.orientation.normalize();
    }
}

}  // namespace barehand
