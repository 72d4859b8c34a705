#pragma once

#include <optional>

#include "core/controller/aim_hold.h"
#include "core/controller/gaze.h"
#include "core/gesture/scene.h"

namespace barehand {

struct AimParams {
    enum class Source { kShoulder, kRuntime, kFinger, kHead, kWrist, kArmModel, kGaze };
    Source source = Source::kShoulder;
    Finger finger = kIndex;
    Pose offset;         // for the right hand
    bool rolls = false;  // the ray always rolls with the wrist; otherwise it does so only during a press
};

/// The shoulder point from which a ray is cast. It moves with the body, and converges on the body model's
/// estimate only as the arm moves, so that looking around does not move the aim.
class ShoulderPoint {
public:
    /// A correction would bend a drag, so small ones are deferred while `pressed`.
    Vec3 step(const Scene& scene, bool pressed);
    void reset() { position_.reset(); }

private:
    std::optional<Vec3> position_;
};

/// The point of the hand that drags a held ray. Movement that the wrist's roll explains is removed, so the
/// point stays still while the hand turns a dial.
class DragPoint {
public:
    Vec3 step(const Pose& wrist, bool held);

private:
    Pose last_wrist_;
    Vec3 twist_shift_ = Vec3::Zero();
};

/// The inputs of AimRay besides the scene. Each optional one is needed by only one source.
struct AimInput {
    const std::optional<Pose>& runtime_aim;
    const std::optional<Vec3>& arm_position;
    const std::optional<Pose>& gaze;
    bool pressed = false;
    bool held = false;  // AimHold is active, which starts before a press and ends after it
};

/// Computes the aim pose, with -z along the ray, before AimHold stabilizes it. A missing runtime ray falls
/// back to the shoulder ray. Without a head pose, sources that need one fall back to the wrist's direction.
class AimRay {
public:
    UnheldPose step(const AimParams& params, const Scene& scene, const AimInput& input);
    void reset();

private:
    ShoulderPoint shoulder_;
    DragPoint drag_point_;
    /// The origin of the head ray. While the ray is held it moves with the body, so that a glance drags
    /// nothing.
    Vec3 eye_ = Vec3::Zero();
    GazeDrag gaze_drag_;
};

}  // namespace barehand
