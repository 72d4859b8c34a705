#pragma once

#include <optional>

#include "core/hand/carry.h"

namespace barehand {

/// Where the user's body is taken to be, from the head and the hands together.
class Body {
public:
    void step(Seconds elapsed, const std::optional<Pose>& head, const PerHand<WristSighting>& hands);

    /// At the head, with +y along the spine and -z out of the chest. None without a head.
    [[nodiscard]] const std::optional<Pose>& torso() const { return torso_; }
    /// Only while there is a torso.
    [[nodiscard]] Vec3 shoulder(Side side) const;
    [[nodiscard]] const Carry& carry(Side side) const { return estimators_[side].carry(); }
    [[nodiscard]] float arm_travel_m(Side side) const { return estimators_[side].travel_m(); }
    /// How far the shoulders moved at this step because the user has turned out to be upright after all.
    [[nodiscard]] float righted_m() const { return righted_m_; }

private:
    [[nodiscard]] Vec3 neck_to_shoulder(Side side) const;
    void follow_head(Seconds elapsed, const Quat& orientation, const Vec3& neck);
    void lean(const Eigen::Matrix3f& head);
    void face(const Vec3& head_facing, const PerHand<WristSighting>& hands);

    std::optional<Pose> torso_;
    Vec3 up_ = Vec3::UnitY();
    Vec3 forward_ = -Vec3::UnitZ();  // as remembered; the torso's is corrected by what shows now
    Vec3 right_ = Vec3::UnitX();     // the torso's
    float twist_rad_ = 0;
    float righted_m_ = 0;
    Quat head_orientation_ = Quat::Identity();
    HeadMove head_;
    Seconds head_rested_for_{0};
    PerHand<CarryEstimator> estimators_;
};

}  // namespace barehand
