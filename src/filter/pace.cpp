#include "filter/pace.h"

#include <algorithm>
#include <cmath>

#include "filter/tuning.h"

namespace barehand {

void Pace::advance(Seconds elapsed) {
    constexpr float kShortestS = 0.001F;
    const float dt2 = previous_dt;
    const float dt1 = previous_dt = dt;
    dt = std::max(elapsed.count(), kShortestS);
    frames = dt * 90;
    evidence_weight = std::pow(frames, kEvidenceExponent);

    // The last four samples' weights in a change of second divided difference give its gain on white noise.
    // Trackers' noise carries over about half from sample to sample, which hides this much of it.
    constexpr float kHiddenNoise = 2.6F;
    const float span = dt + dt1 + dt2;
    const Eigen::Array4f weights = span / Eigen::Array4f(dt * (dt + dt1) * span, dt * dt1 * (dt1 + dt2),
                                                         (dt + dt1) * dt1 * dt2, span * (dt1 + dt2) * dt2);
    variance_per_bend_change = kHiddenNoise / weights.square().sum();
    per_two_intervals = 1 / (dt + dt1);

    // The rate is a damped oscillator, stepped implicitly so that it is stable at any dt.
    const float keep = 1 / (1 + kStrokeDamping * dt + kStrokeStiffness * dt * dt);
    const Eigen::Vector4f by_acceleration(dt * dt / 2, dt, 1, 0);
    transition = by_acceleration * Eigen::RowVector4f(0, -kStrokeStiffness * dt * keep, keep, 0);
    transition.topLeftCorner<2, 2>() += Eigen::Matrix2f{{1, dt}, {0, 1}};
    drift = dt * by_acceleration * by_acceleration.transpose();

    const Eigen::Vector4f by_surprise(1, kJoltInRate / dt, kJoltInAcceleration / (dt * dt), 0);
    jolt = by_surprise * by_surprise.transpose();
    jolt(0, 0) += kJoltInValueAlone;
}

}  // namespace barehand
