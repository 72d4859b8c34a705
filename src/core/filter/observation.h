#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// One step's input to a filter method, with everything unsound already taken out.
struct Observation {
    Time now{};
    Seconds elapsed{};               // since the last step
    const Joints* joints = nullptr;  // null when there is no usable sample
    const Pose* head = nullptr;      // null when unknown
    Vec3 origin = Vec3::Zero();      // of the runtime's space
    bool guessed = false;            // the runtime has a tracked flag, and has cleared it
    bool continues = false;          // the method made the last step's hand, and it was active

    [[nodiscard]] bool is_at_origin() const {
        constexpr float kRoundingM = from_mm(1);
        return ((*joints)[kWrist].pose.position - origin).norm() < kRoundingM ||
               ((*joints)[kPalm].pose.position - origin).norm() < kRoundingM;
    }

    [[nodiscard]] bool wrist_is_inside_head() const {
        constexpr float kHeadRadiusM = 0.1F;
        return head != nullptr && ((*joints)[kWrist].pose.position - head->position).norm() < kHeadRadiusM;
    }
};

}  // namespace barehand
