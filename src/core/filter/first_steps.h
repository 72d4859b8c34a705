#pragma once

#include <array>

#include "core/filter/bones.h"
#include "core/filter/observation.h"
#include "core/filter/quality.h"

namespace barehand {

/// The wrist and finger filters of Meta's First Steps, for comparison. They have the defaults and the
/// oddities of its Unreal-HandGameplay sample: gains are per step, and coasting is capped at 8 mm/s. A
/// cleared tracked flag stands for its low confidence.
class FirstSteps {
public:
    /// Sets the poses of `joints`, unless there is neither a sample nor a hand to continue.
    Quality step(const Observation& observation, Joints& joints);

private:
    struct FingerJoint {
        Vec3 spin = Vec3::Zero();  // rad/s in the parent's frame
        Time steady_at{};          // when its rotation last changed by less than a jump
    };

    void restart(Time now, const Bones& sample);
    Quality step_wrist(const Observation& observation, const Pose& raw);
    void coast_wrist(Time now, Seconds elapsed);
    void step_fingers(const Observation& observation, const Bones& sample);

    Bones bones_;
    Pose wrist_;
    Velocity coast_velocity_;
    Vec3 raw_position_ = Vec3::Zero();
    Vec3 measured_velocity_ = Vec3::Zero();
    Time measured_at_{};
    Time rejected_at_{};
    Quality quality_ = Quality::kGood;  // of the last sample that was not a repeat
    std::array<FingerJoint, Bones::kSlots> fingers_;
};

}  // namespace barehand
