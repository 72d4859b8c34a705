#pragma once

#include "core/hand/skeleton.h"

namespace barehand {

/// One step's input to a filter method. Malformed joints and head poses have been replaced by null.
struct Observation {
    Time now{};
    Seconds elapsed{};               // since the last step
    const Joints* joints = nullptr;  // null when there is no usable sample
    const Pose* head = nullptr;      // null when unknown
    Vec3 origin = Vec3::Zero();      // of the runtime's space
    bool low_confidence = false;     // the runtime uses the tracked flag, and has cleared it
    bool continues = false;          // the last step's hand was active, and came from the same method

    // Some runtimes put a lost hand at one of these two places. Both tests need `joints`.
    [[nodiscard]] bool is_at_origin() const {
        constexpr float kToleranceM = from_mm(1);
        return ((*joints)[kWrist].pose.position - origin).norm() < kToleranceM ||
               ((*joints)[kPalm].pose.position - origin).norm() < kToleranceM;
    }

    [[nodiscard]] bool wrist_is_inside_head() const {
        constexpr float kHeadRadiusM = 0.1F;
        return head != nullptr && ((*joints)[kWrist].pose.position - head->position).norm() < kHeadRadiusM;
    }
};

}  // namespace barehand
