#include "core/source/joint_provenance.h"

#include <utility>

#include "core/hand/shape.h"

namespace barehand {

void JointProvenance::step(Time now, const Joints& joints, bool device_moved, bool is_at_device) {
    // Far below any camera's noise, and above the rounding of a pose.
    constexpr float kUnchangedM = from_mm(0.01F);
    // Synthesized fingers jump by more than this when a button is pressed.
    constexpr float kMaxJitterM = from_mm(10);
    // A slow tracker repeats its samples, but not for this long.
    constexpr Seconds kMaxRepeatTime = from_ms(100);
    Eigen::Vector4f gaps_m;
    for (Eigen::Index index = 0; index < gaps_m.size(); ++index) {
        gaps_m[index] = gap_m(joints, kThumbTip, joints, tip_of(kFingers.at(index + 1)));
    }
    const float change_m = (gaps_m - std::exchange(gaps_m_, gaps_m)).norm();
    const Seconds unchanged_for = now - changed_at_;
    if (change_m > kUnchangedM) {
        changed_at_ = now;
        const bool is_jitter = change_m < kMaxJitterM || is_from_camera();
        jittered_for_ = is_jitter ? jittered_for_ + std::min(unchanged_for, kMaxRepeatTime) : Seconds(0);
    } else if (unchanged_for > kMaxRepeatTime) {
        jittered_for_ = Seconds(0);
        is_synthesized_ = is_synthesized_ || device_moved;
    }
    is_synthesized_ = is_synthesized_ && is_at_device && !is_from_camera();
}

bool JointProvenance::is_from_camera() const {
    // Synthesized fingers may be animated from one pose to the next, but not for this long.
    constexpr Seconds kMinJitterTime = from_ms(500);
    return jittered_for_ > kMinJitterTime;
}

}  // namespace barehand
