#pragma once

#include <optional>

#include "core/hand/induced_motion.h"

namespace barehand {

/// Estimates the torso and the shoulders from the head and the wrists, for a user who is upright or lying. It
/// also separates the part of each hand's motion that the body caused from the part that the arm did.
class Body {
public:
    void step(Seconds elapsed, const std::optional<Pose>& head, const PerHand<WristSample>& hands);

    /// The torso's frame: its origin is at the head, +y is along the spine and -z is out of the chest. There
    /// is none while the head is not tracked.
    [[nodiscard]] const std::optional<Pose>& torso() const { return torso_; }
    /// Valid only while there is a torso.
    [[nodiscard]] Vec3 shoulder(Side side) const;
    [[nodiscard]] const InducedMotion& induced(Side side) const { return estimators_[side].induced(); }
    /// How far the arm itself moved the wrist at this step.
    [[nodiscard]] float arm_travel_m(Side side) const { return estimators_[side].travel_m(); }
    /// How far the shoulders moved at this step because the estimated spine is returning to upright.
    [[nodiscard]] float upright_correction_m() const { return upright_correction_m_; }

private:
    [[nodiscard]] Vec3 neck_to_shoulder(Side side) const;
    void update_head_motion(Seconds elapsed, const Quat& orientation, const Vec3& neck);
    void update_spine(const Eigen::Matrix3f& head);
    void update_heading(const Vec3& head_facing, const PerHand<WristSample>& hands);

    std::optional<Pose> torso_;
    Vec3 up_ = Vec3::UnitY();
    Vec3 forward_ = -Vec3::UnitZ();  // the slowly adapting heading
    Vec3 right_ = Vec3::UnitX();     // the torso's: that heading, corrected by the present head and arms
    float twist_rad_ = 0;            // how far left of `forward_` the head faces
    float upright_correction_m_ = 0;
    Quat head_orientation_ = Quat::Identity();
    HeadMotion head_;
    Seconds head_rested_for_{0};
    PerHand<InducedMotionEstimator> estimators_;
};

}  // namespace barehand
