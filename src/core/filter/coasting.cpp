#include "core/filter/coasting.h"

#include <algorithm>
#include <cmath>

namespace barehand {
namespace {

/// Eases `change` so that its length stays under `limit`, and hardly alters a short one.
template <class Vector>
Vector limited(const Vector& change, float limit) {
    const float squared_share = change.squaredNorm() / (limit * limit);
    return change / std::sqrt(std::sqrt(1 + squared_share * squared_share));
}

/// How many seconds' worth of a fading rate have been spent.
float spent_s(Seconds elapsed, Seconds fade) { return fade.count() * (1 - std::exp(-elapsed / fade)); }

}  // namespace

Bones coasted(const Bones& from, const Bones& rates, Seconds elapsed) {
    // An arm moves in short strokes, and a finger in shorter ones.
    const float wrist_s = spent_s(elapsed, from_ms(100));
    const float finger_s = spent_s(elapsed, from_ms(30));
    // Recorded hands that were lost at speed mostly came back near where they had left.
    constexpr float kFarthestM = 0.15F;
    // A quaternion changes by about half the angle.
    constexpr float kMostWristTurn = from_degrees(45) / 2;
    constexpr float kMostFingerTurn = from_degrees(15) / 2;

    Bones bones = from;
    bones.position(kWristSlot) += limited<Vec3>(rates.position(kWristSlot) * wrist_s, kFarthestM);
    bones.orientation(kWristSlot) +=
        limited<Signal<4>>(rates.orientation(kWristSlot) * wrist_s, kMostWristTurn);
    // Fingers only turn, so bones keep their lengths.
    for (Eigen::Index slot = kWristSlot + 1; slot < Bones::kSlots; ++slot) {
        bones.orientation(slot) += limited<Signal<4>>(rates.orientation(slot) * finger_s, kMostFingerTurn);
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
