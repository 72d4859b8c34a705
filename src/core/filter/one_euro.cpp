#include "core/filter/one_euro.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

float low_pass_gain(float cutoff_hz, float dt) { return 1 - 1 / (1 + 2 * kPi * cutoff_hz * dt); }

}  // namespace

template <int Size>
void OneEuro::LowPass<Size>::update(const Signal<Size>& sample, float dt, float beta,
                                    const OneEuroParams& params) {
    rate += low_pass_gain(params.derivative_cutoff_hz, dt) * ((sample - value) / dt - rate);
    value += low_pass_gain(params.min_cutoff_hz + beta * rate.norm(), dt) * (sample - value);
}

Quality OneEuro::step(const OneEuroParams& params, const Observation& observation, Joints& joints) {
    if (observation.joints == nullptr) {
        return Quality::kMissing;
    }
    const float dt = Seconds(std::max(observation.now - sampled_at_, Time(1))).count();
    sampled_at_ = observation.now;
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const Pose& pose = (*observation.joints)[joint].pose;
        const Signal<4> quaternion = pose.orientation.coeffs().normalized();
        LowPass<3>& position = positions_[joint];
        LowPass<4>& orientation = orientations_[joint];
        if (observation.continues) {
            position.update(pose.position, dt, params.beta, params);
            // A quaternion changes at half the angular speed.
            orientation.update(quaternion * std::copysign(1.0F, quaternion.dot(orientation.value)), dt,
                               2 * params.rotation_beta, params);
        } else {
            position = {pose.position};
            orientation = {quaternion};
        }
        joints[joint].pose = {rotation_from(orientation.value), position.value};
    }
    return Quality::kGood;
}

}  // namespace barehand
