#include "core/controller/pose_crossfade.h"

#include <algorithm>

namespace barehand {
namespace {

constexpr Seconds kCrossfadeTime = from_ms(400);

}  // namespace

void PoseCrossfade::start(const ControllerPoses& from) {
    from_ = from;
    remaining_ = kCrossfadeTime;
}

void PoseCrossfade::step(Seconds elapsed, VirtualController& controller) {
    remaining_ = std::max(remaining_ - elapsed, Seconds(0));
    if (remaining_ == Seconds(0)) {
        return;
    }
    for (std::size_t kind = 0; kind < kPoseKindCount; ++kind) {
        Pose& pose = controller.poses[kind].pose;
        pose = interpolate(pose, from_[kind].pose, smoothstep(remaining_ / kCrossfadeTime));
    }
    controller.displaced = true;
}

}  // namespace barehand
