#pragma once

#include <optional>

#include "gesture/scene.h"

namespace barehand {

struct AimParams {
    enum class Source { kShoulder, kRuntime, kFinger, kHead, kWrist, kArmModel, kGaze };
    Source source = Source::kShoulder;
    Finger finger = kIndex;
    Pose offset;         // for the right hand
    bool rolls = false;  // with the wrist; otherwise it stays upright
};

/// Where a ray starts from on the body. It moves only as the hand does, so looking about leaves the aim
/// alone.
class Shoulder {
public:
    Vec3 step(Side side, Seconds elapsed, const Pose& head, const Pose& torso, const Vec3& hand);
    void reset() { position_.reset(); }

private:
    std::optional<Vec3> position_;
    Vec3 last_hand_ = Vec3::Zero();
    Vec3 last_head_ = Vec3::Zero();
};

/// The pointing ray, with -z along it. Sources that lack what they need fall back to the shoulder ray, and
/// without a head pose to the wrist's direction.
class AimRay {
public:
    Pose step(const AimParams& params, const Scene& scene, Seconds elapsed,
              const std::optional<Pose>& runtime_aim, const std::optional<Vec3>& arm_position);
    void reset() { shoulder_.reset(); }

private:
    Shoulder shoulder_;
};

}  // namespace barehand
