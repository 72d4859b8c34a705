#include "filter/coasting.h"

#include <algorithm>
#include <cmath>

#include "filter/tuning.h"

namespace barehand {
namespace {

/// Eases `change` so that its length stays under `limit`, and hardly alters a short one.
template <class Vector>
Vector limited(const Vector& change, float limit) {
    const float squared_share = change.squaredNorm() / (limit * limit);
    return change / std::sqrt(std::sqrt(1 + squared_share * squared_share));
}

/// Arm movements are short strokes: a hand that is speeding up goes on a little, and one that is slowing
/// turns back. This is the travel of a velocity that behaves as a damped oscillator.
Vec3 stroke(const Vec3& velocity, const Vec3& acceleration, float t) {
    const float fade = std::exp(-kCoastDamping * t);
    const float cosine = fade * std::cos(kCoastRadps * t);
    const float sine = fade * std::sin(kCoastRadps * t) / kCoastRadps;
    const float stiffness = kCoastDamping * kCoastDamping + kCoastRadps * kCoastRadps;
    const float by_acceleration = (1 - cosine - kCoastDamping * sine) / stiffness;
    return velocity * (sine + 2 * kCoastDamping * by_acceleration) + acceleration * by_acceleration;
}

/// How many seconds' worth of a fading rate have been spent.
float spent_s(Seconds elapsed, Seconds fade) { return fade.count() * (1 - std::exp(-elapsed / fade)); }

}  // namespace

Bones extrapolate(const Bones& from, const Trend& trend, Seconds elapsed) {
    constexpr float kFarthestM = 0.4F;
    constexpr Seconds kWristFade = from_ms(70);
    constexpr Seconds kFingerFade = from_ms(35);
    // A quaternion changes by about half the angle.
    constexpr float kMostWristTurn = from_degrees(45) / 2;
    constexpr float kMostFingerTurn = from_degrees(15) / 2;

    Bones bones = from;
    bones.position(kWristSlot) += limited(
        stroke(trend.rates.position(kWristSlot), trend.wrist_acceleration, elapsed.count()), kFarthestM);
    bones.orientation(kWristSlot) += limited<Signal<4>>(
        trend.rates.orientation(kWristSlot) * spent_s(elapsed, kWristFade), kMostWristTurn);
    // Fingers only turn, so bones keep their lengths.
    const float finger_s = spent_s(elapsed, kFingerFade);
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        bones.orientation(slot) +=
            limited<Signal<4>>(trend.rates.orientation(slot) * finger_s, kMostFingerTurn);
    }
    return bones;
}

Bones borne_out(const Bones& coasted, const Bones& before, const Bones& after) {
    Bones bones = coasted;
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        const Signal<4> seen = after.orientation(slot) - before.orientation(slot);
        const Signal<4> guessed = coasted.orientation(slot) - before.orientation(slot);
        const float share = std::clamp(guessed.dot(seen) / (seen.squaredNorm() + 1e-12F), 0.0F, 1.0F);
        bones.orientation(slot) = before.orientation(slot) + share * seen;
    }
    return bones;
}

Vec3 within_reach(const Vec3& wanted, const Vec3& previous, const Vec3& head) {
    constexpr float kReachM = 0.8F;
    const float limit_m = std::max(kReachM, (previous - head).norm());
    const float distance_m = (wanted - head).norm();
    return distance_m > limit_m ? Vec3(head + (wanted - head) * (limit_m / distance_m)) : wanted;
}

}  // namespace barehand
