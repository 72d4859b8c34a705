#include "core/filter/stillness.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// The rate at which the output converges on the estimate when it is one radius away.
constexpr float kPullPerS = 10;

/// k / (1 + k), with k = (speed / half_open_speed)^4: from 0 at rest to 1 in motion.
float openness_at(float squared_speed, float half_open_speed) {
    const float squared_ratio = squared_speed / (half_open_speed * half_open_speed);
    return 1 - 1 / (1 + squared_ratio * squared_ratio);
}

/// The pull that an open zone adds, in units of kPullPerS. It is capped, because an offset that vanished in
/// one step would be a visible jump, and would trigger gestures that measure speed.
float open_pull_at(float openness) {
    constexpr float kMinClosedFraction = 0.2F;
    return openness / std::max(1 - openness, kMinClosedFraction);
}

/// Adapts the noise scale while the part rests. Noise reverses direction between samples, and a resting hand
/// does not. This is a quantile tracker: it settles where one step in ten reverses by more than a quarter of
/// the radius.
float adapted_noise_scale(float noise_scale, float squared_reversal, float radius, float resting_s) {
    constexpr float kReversalInRadii = 0.25F;
    constexpr float kWidenPerS = 2.7F;
    constexpr float kNarrowPerS = 0.3F;
    // With a wider zone, a real fingertip would be output a centimetre from where it is.
    constexpr float kMaxNoiseScale = 2.5F;
    const float limit = kReversalInRadii * radius * noise_scale;
    const float rate_per_s = squared_reversal > limit * limit ? kWidenPerS : -kNarrowPerS;
    return std::clamp(noise_scale * (1 + rate_per_s * resting_s), 1.0F, kMaxNoiseScale);
}

/// The user's hard dead zone. Within `radius` the output does not move. Beyond it the lag is the squared
/// radius divided by the distance, so it shrinks as the wrist moves faster.
template <class Output, class Estimate>
void apply_hard_dead_zone(float radius, const Estimate& estimate, Output output) {
    const float squared_offset = (estimate - output).squaredNorm();
    if (squared_offset > radius * radius) {
        output = estimate - radius * radius / squared_offset * (estimate - output);
    }
}

}  // namespace

void Stillness::restart(const Bones& estimate) {
    estimate_ = output_ = estimate;
    soft_wrist_ = estimate.values.head<Bones::kSlotSize>();
    rates_ = mean_rates_ = {};
    creep_rate_.setZero();
    for (Zone& zone : zones_) {
        zone.openness = 0;
    }
}

[[gnu::flatten]] void Stillness::update(const FilterParams& params, const Tuning& tuning,
                                        const Bones& estimate, Seconds elapsed) {
    // Converts the user's radius, taken as the arc of a fingertip, to a change of the wrist's quaternion.
    constexpr float kQuaternionPerM = 2.8F;
    const float dt = elapsed.count();
    const float strength_scale = params.smoothing.enabled ? std::sqrt(params.smoothing.strength) : 1;
    // The wrist passes through two dead zones. The soft one continues from its own previous output.
    Signal<Bones::kSlotSize> wrist = output_.values.head<Bones::kSlotSize>();
    output_.values.head<Bones::kSlotSize>() = soft_wrist_;
    output_.padded_position(kWristSlot) += dt * creep_rate_;
    for_each_part(tuning, [&](const auto& part) {
        measure_motion(part, estimate, dt, strength_scale);
        if (params.stillness.enabled) {
            apply_soft_dead_zone(part, dt, strength_scale);
        } else {
            part.of(output_) = part.of(estimate);
        }
    });
    integrate_creep(tuning.creep_gain_per_s2, dt);
    constexpr int kHalfSlot = Bones::kSlotSize / 2;
    const float radius_m = params.stillness.enabled ? params.stillness.radius_m : 0;
    soft_wrist_ = output_.values.head<Bones::kSlotSize>();
    apply_hard_dead_zone(radius_m * kQuaternionPerM, soft_wrist_.head<kHalfSlot>(), wrist.head<kHalfSlot>());
    apply_hard_dead_zone(radius_m, soft_wrist_.tail<kHalfSlot>(), wrist.tail<kHalfSlot>());
    output_.values.head<Bones::kSlotSize>() = wrist;
}

/// Updates the part's rates, its noise scale and its openness.
template <int Size>
void Stillness::measure_motion(const Part<Size>& part, const Bones& estimate, float dt,
                               float strength_scale) {
    Zone& zone = zones_[part.index];
    const Signal<Size> rate = (part.of(estimate) - part.of(estimate_)) * (1 / dt);
    const float squared_reversal = -rate.dot(part.of(rates_)) * dt * dt;
    part.of(estimate_) = part.of(estimate);
    part.of(rates_) = rate;
    part.of(mean_rates_) += dt / (dt + part.tuning.speed_time_constant_s) * (rate - part.of(mean_rates_));

    float squared_speed = part.of(mean_rates_).squaredNorm();
    // The mean rate passes through zero when a swing of the arm reverses, so for the wrist a small fraction
    // of the instantaneous rate is a lower bound on the speed.
    if (part.index <= kWristPositionPart) {
        constexpr float kInstantRateWeight = 0.05F;
        squared_speed = std::max(squared_speed, kInstantRateWeight * kInstantRateWeight * rate.squaredNorm());
    }
    const float resting_s = dt * (1 - openness_at(squared_speed, part.tuning.speed_per_s));
    zone.noise_scale = adapted_noise_scale(zone.noise_scale, squared_reversal, part.tuning.radius, resting_s);
    zone.openness = openness_at(squared_speed, part.tuning.speed_per_s * zone.noise_scale * strength_scale);
}

/// Pulls the output toward the estimate. The pull grows with the sixth power of the offset, so it is
/// negligible well inside the radius and stiff outside it. An open zone also passes the estimate's rate on.
template <int Size>
void Stillness::apply_soft_dead_zone(const Part<Size>& part, float dt, float strength_scale) {
    const Zone& zone = zones_[part.index];
    const float radius = part.tuning.radius * zone.noise_scale * strength_scale;
    const Signal<Size> offset =
        part.of(estimate_) - part.of(output_) - (zone.openness * dt) * part.of(rates_);
    const float squared_offset = offset.squaredNorm() / (radius * radius);
    const float pull = squared_offset * squared_offset * squared_offset + open_pull_at(zone.openness);
    part.of(output_) = part.of(estimate_) - 1 / (1 + kPullPerS * dt * pull) * offset;
}

/// Integrates the wrist's offset. A lasting offset means a slow, steady movement, which would otherwise lag
/// by the zone's radius. The integral leaks away as the zone opens.
void Stillness::integrate_creep(float gain_per_s2, float dt) {
    const Signal<4> offset = estimate_.padded_position(kWristSlot) - output_.padded_position(kWristSlot);
    creep_rate_ = (creep_rate_ + gain_per_s2 * dt * offset) /
                  (1 + kPullPerS * dt * open_pull_at(zones_[kWristPositionPart].openness));
}

}  // namespace barehand
