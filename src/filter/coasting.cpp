#include "filter/coasting.h"

#include <algorithm>
#include <cmath>

namespace barehand {

Bones coast(const Bones& from, const Bones& rates, Seconds elapsed) {
    constexpr Seconds kDecay = from_ms(60);
    return {from.values + rates.values * (kDecay.count() * (1 - std::exp(-elapsed / kDecay)))};
}

Vec3 within_reach(const Vec3& wanted, const Vec3& previous, const Vec3& head) {
    constexpr float kReachM = 0.8F;
    const float limit_m = std::max(kReachM, (previous - head).norm());
    const float distance_m = (wanted - head).norm();
    return distance_m > limit_m ? Vec3(head + (wanted - head) * (limit_m / distance_m)) : wanted;
}

}  // namespace barehand
