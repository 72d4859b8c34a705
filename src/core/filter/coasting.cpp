#include "core/filter/coasting.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// Soft saturation: the result is shorter than `limit`, and a much shorter `change` is almost unaltered.
template <class Vector>
Vector soft_limit(const Vector& change, float limit) {
    const float squared_ratio = change.squaredNorm() / (limit * limit);
    return change / std::sqrt(std::sqrt(1 + squared_ratio * squared_ratio));
}

/// The integral of exp(-t / time_constant) up to `elapsed`. A rate that decays so, times this, is the travel.
float decay_integral_s(Seconds elapsed, Seconds time_constant) {
    return time_constant.count() * (1 - std::exp(-elapsed / time_constant));
}

}  // namespace

Bones dead_reckon(const Bones& from, const Bones& rates, Seconds elapsed) {
    // Arm movements are brief and finger movements briefer still, so their rates soon stop being valid.
    const float wrist_s = decay_integral_s(elapsed, from_ms(100));
    const float finger_s = decay_integral_s(elapsed, from_ms(30));
    // Recorded hands that were lost at speed mostly came back near where they had left.
    constexpr float kMaxTravelM = 0.15F;
    // A quaternion changes by about half the angle.
    constexpr float kMaxWristQuatChange = from_degrees(45) / 2;
    constexpr float kMaxFingerQuatChange = from_degrees(15) / 2;

    Bones bones = from;
    bones.position(kWristSlot) += soft_limit<Vec3>(rates.position(kWristSlot) * wrist_s, kMaxTravelM);
    bones.orientation(kWristSlot) +=
        soft_limit<Signal<4>>(rates.orientation(kWristSlot) * wrist_s, kMaxWristQuatChange);
    // Only the rotations of finger joints are extrapolated, so bones keep their lengths.
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        bones.orientation(slot) +=
            soft_limit<Signal<4>>(rates.orientation(slot) * finger_s, kMaxFingerQuatChange);
    }
    return bones;
}

Vec3 clamp_to_reach(const Vec3& predicted, const Vec3& previous, const Vec3& head) {
    constexpr float kReachM = 0.8F;
    const float limit_m = std::max(kReachM, (previous - head).norm());
    const float distance_m = (predicted - head).norm();
    return distance_m > limit_m ? Vec3(head + (predicted - head) * (limit_m / distance_m)) : predicted;
}

}  // namespace barehand
