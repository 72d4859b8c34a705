#pragma once

#include "core/hand/skeleton.h"

// A kinematic model of an invented adult hand, posed by joint angles.
namespace barehand::sim {

/// Angles in degrees, a column for each Finger and a row for each Angle. The same shape fits either hand.
using Shape = Eigen::Matrix<float, 5, kFingerCount>;

enum Angle : Eigen::Index {
    kSpread,      // Sideways, toward the thumb.
    kBaseBend,    // At a finger's knuckle, or the root of the thumb's metacarpal.
    kMiddleBend,  // At the next joint toward the tip.
    kTipBend,
    kRoll,  // About the bone. It cups the palm, and turns the thumb to face the fingers.
};

inline auto angles_of(Shape& shape, Finger finger) { return shape.col(static_cast<Eigen::Index>(finger)); }

/// Forward kinematics. At a `scale` of 1 the hand is 186 mm from the wrist to the centre of the middle
/// fingertip.
Joints joints_of(const Shape& shape, Side side, const Pose& wrist = {}, float scale = 1);

/// Bends the thumb, from where it is, until its tip is at `target` in the right wrist's frame.
Shape with_thumb_tip_at(Shape shape, const Vec3& target);

}  // namespace barehand::sim
