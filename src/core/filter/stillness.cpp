#include "core/filter/stillness.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// How quickly the output is pulled in from the zone's edge. This defines the radius of a soft zone.
constexpr float kPullPerS = 10;

/// From 0 at rest to 1 in motion.
float openness_at(float squared_speed, float half_open_speed) {
    const float squared_share = squared_speed / (half_open_speed * half_open_speed);
    return 1 - 1 / (1 + squared_share * squared_share);
}

/// How many times faster than at its edge an open zone pulls. An offset that went in one step would be a
/// jolt, and would trip a gesture that reads speed.
float opening_at(float openness) {
    constexpr float kLeastShut = 0.2F;
    return openness / std::max(1 - openness, kLeastShut);
}

/// Noise turns back from one sample to the next, and a resting hand does not. The zone widens until only one
/// step in ten turns back by more than a quarter of its radius.
float widened(float widening, float squared_reversal, float radius, float resting_s) {
    constexpr float kReversalInRadii = 0.25F;
    constexpr float kWidenPerS = 2.7F;
    constexpr float kNarrowPerS = 0.3F;
    // Any wider, and a real fingertip is shown a centimetre from where it is.
    constexpr float kWidest = 2.5F;
    const float limit = kReversalInRadii * radius * widening;
    const float rate_per_s = squared_reversal > limit * limit ? kWidenPerS : -kNarrowPerS;
    return std::clamp(widening * (1 + rate_per_s * resting_s), 1.0F, kWidest);
}

/// A user's own radius stops the wrist dead. Its drag fades with speed.
template <class Held, class Estimate>
void hold_within(float radius, const Estimate& estimate, Held held) {
    const float squared_offset = (estimate - held).squaredNorm();
    if (squared_offset > radius * radius) {
        held = estimate - radius * radius / squared_offset * (estimate - held);
    }
}

}  // namespace

void Stillness::restart(const Bones& estimate) {
    estimate_ = held_ = estimate;
    soft_wrist_ = estimate.values.head<Bones::kSlotSize>();
    rates_ = mean_rates_ = {};
    creep_rate_.setZero();
    for (Zone& zone : zones_) {
        zone.openness = 0;
    }
}

[[gnu::flatten]] void Stillness::update(const FilterParams& params, const Tuning& tuning,
                                        const Bones& estimate, Seconds elapsed) {
    // The radius is that of a fingertip's arc, where it applies to the wrist's orientation.
    constexpr float kQuaternionPerM = 2.8F;
    const float dt = elapsed.count();
    const float scale = params.smoothing.enabled ? std::sqrt(params.smoothing.strength) : 1;
    Signal<Bones::kSlotSize> wrist = held_.values.head<Bones::kSlotSize>();
    held_.values.head<Bones::kSlotSize>() = soft_wrist_;
    held_.padded_position(kWristSlot) += dt * creep_rate_;
    for_each_part(tuning, [&](const auto& part) {
        measure_motion(part, estimate, dt, scale);
        if (params.stillness.enabled) {
            hold_softly(part, dt, scale);
        } else {
            part.of(held_) = part.of(estimate);
        }
    });
    learn_creep(tuning.creep_gain_per_s2, dt);
    constexpr int kHalfSlot = Bones::kSlotSize / 2;
    const float radius_m = params.stillness.enabled ? params.stillness.radius_m : 0;
    soft_wrist_ = held_.values.head<Bones::kSlotSize>();
    hold_within(radius_m * kQuaternionPerM, soft_wrist_.head<kHalfSlot>(), wrist.head<kHalfSlot>());
    hold_within(radius_m, soft_wrist_.tail<kHalfSlot>(), wrist.tail<kHalfSlot>());
    held_.values.head<Bones::kSlotSize>() = wrist;
}

template <int Size>
void Stillness::measure_motion(const Part<Size>& part, const Bones& estimate, float dt, float scale) {
    Zone& zone = zones_[part.index];
    const Signal<Size> rate = (part.of(estimate) - part.of(estimate_)) * (1 / dt);
    const float squared_reversal = -rate.dot(part.of(rates_)) * dt * dt;
    part.of(estimate_) = part.of(estimate);
    part.of(rates_) = rate;
    part.of(mean_rates_) += dt / (dt + part.tuning.speed_memory_s) * (rate - part.of(mean_rates_));

    float squared_speed = part.of(mean_rates_).squaredNorm();
    // The mean passes through zero as the arm's swing turns back, so the swing's own speed counts a little
    // too.
    if (part.index <= kWristPositionPart) {
        constexpr float kLastRateShare = 0.05F;
        squared_speed = std::max(squared_speed, kLastRateShare * kLastRateShare * rate.squaredNorm());
    }
    const float resting_s = dt * (1 - openness_at(squared_speed, part.tuning.speed_per_s));
    zone.widening = widened(zone.widening, squared_reversal, part.tuning.radius, resting_s);
    zone.openness = openness_at(squared_speed, part.tuning.speed_per_s * zone.widening * scale);
}

template <int Size>
void Stillness::hold_softly(const Part<Size>& part, float dt, float scale) {
    const Zone& zone = zones_[part.index];
    const float radius = part.tuning.radius * zone.widening * scale;
    const Signal<Size> offset = part.of(estimate_) - part.of(held_) - (zone.openness * dt) * part.of(rates_);
    const float squared_offset = offset.squaredNorm() / (radius * radius);
    const float pull = squared_offset * squared_offset * squared_offset + opening_at(zone.openness);
    part.of(held_) = part.of(estimate_) - 1 / (1 + kPullPerS * dt * pull) * offset;
}

/// An offset that lasts is a slow, steady movement, which would otherwise trail by the zone's radius.
void Stillness::learn_creep(float gain_per_s2, float dt) {
    const Signal<4> offset = estimate_.padded_position(kWristSlot) - held_.padded_position(kWristSlot);
    creep_rate_ = (creep_rate_ + gain_per_s2 * dt * offset) /
                  (1 + kPullPerS * dt * opening_at(zones_[kWristPositionPart].openness));
}

}  // namespace barehand
