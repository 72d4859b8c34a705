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
    bool rolls = false;  // always with the wrist; otherwise only during a press
};

/// Where a ray starts from on the body. It goes along with the body, and otherwise moves only as the arm
/// does, so looking about leaves the aim alone.
class Shoulder {
public:
    /// A new estimate of the shoulder would bend a drag, so a small one waits until the press is over.
    Vec3 step(const Scene& scene, bool pressed);
    void reset() { position_.reset(); }

private:
    std::optional<Vec3> position_;
};

/// The point of the hand that drags a held ray. It stays put while the hand twists a dial.
class DragPoint {
public:
    Vec3 step(const Pose& wrist, bool held);

private:
    Pose last_wrist_;
    Vec3 twist_shift_ = Vec3::Zero();
};

/// What only some sources need.
struct AimInput {
    const std::optional<Pose>& runtime_aim;
    const std::optional<Vec3>& arm_position;
    const std::optional<Pose>& gaze;
    bool pressed = false;
    bool held = false;  // for a press, which that outlasts
};

/// The pointing ray, with -z along it. Sources that lack what they need fall back to the shoulder ray, and
/// without a head pose to the wrist's direction.
class AimRay {
public:
    FreePose step(const AimParams& params, const Scene& scene, const AimInput& input);
    void reset();

private:
    Shoulder shoulder_;
    DragPoint drag_point_;
    Vec3 eye_ = Vec3::Zero();  // while the ray is held it goes with the body, so that a glance drags nothing
    GazeDrag gaze_drag_;
};

}  // namespace barehand
