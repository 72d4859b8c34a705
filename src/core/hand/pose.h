#pragma once

#include <Eigen/Geometry>
#include <algorithm>

#include "core/hand/side.h"
#include "core/hand/units.h"

// OpenXR's conventions: right-handed, +y up, -z forward; a pose rotates, then translates.
namespace barehand {

using Vec2 = Eigen::Vector2f;
using Vec3 = Eigen::Vector3f;
using Quat = Eigen::Quaternionf;

struct Pose {
    Quat orientation = Quat::Identity();
    Vec3 position = Vec3::Zero();
};

/// Both parts are expressed in the frame that the pose is given in.
struct Velocity {
    Vec3 linear = Vec3::Zero();   // m/s
    Vec3 angular = Vec3::Zero();  // axis times rad/s
};

struct Motion {
    Pose pose;
    Velocity velocity;
};

inline Vec3 operator*(const Pose& frame, const Vec3& point) {
    return frame.position + frame.orientation * point;
}

inline Pose operator*(const Pose& frame, const Pose& pose) {
    return {frame.orientation * pose.orientation, frame * pose.position};
}

/// Expresses a motion given in a resting `frame` in the frame's parent.
inline Motion operator*(const Pose& frame, const Motion& motion) {
    return {frame * motion.pose,
            {frame.orientation * motion.velocity.linear, frame.orientation * motion.velocity.angular}};
}

inline Pose inverse(const Pose& pose) {
    const Quat undo = pose.orientation.conjugate();
    return {undo, -(undo * pose.position)};
}

inline Vec3 forward_of(const Quat& orientation) { return orientation * Vec3(0, 0, -1); }

/// The turn about `rotation`'s direction by its length.
Quat from_rotation_vector(const Vec3& rotation);
/// The inverse of from_rotation_vector, taking the shorter way round.
Vec3 to_rotation_vector(const Quat& rotation);
float angle_between(const Vec3& a, const Vec3& b);
/// As Eigen's FromTwoVectors, without the matrix decomposition that makes that slow to compile.
Quat shortest_turn(const Vec3& from, const Vec3& to);

/// Turns -z onto `direction`, with +y as near to `up` as it can be.
Quat look_along(const Vec3& direction, const Vec3& up);
/// The turn about +y that faces where a head faces; sound when it looks straight up or down.
Quat heading_of(const Quat& head);
/// The same as a direction, square to any `up`.
Vec3 facing_of(const Eigen::Matrix3f& head, const Vec3& up);

/// A pose written for the right hand, as it applies to `side`.
Pose for_side(const Pose& right_hand_pose, Side side);

/// Progress from 0 to 1, clamped, that starts and ends gently.
inline float ease(float progress) {
    const float share = std::clamp(progress, 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

Pose interpolate(const Pose& from, const Pose& to, float share);
Motion interpolate(const Motion& from, const Motion& to, float share);
Motion predict(const Motion& motion, Seconds ahead);
/// The steady velocity that leads from one pose to the other.
Velocity velocity_between(const Pose& from, const Pose& to, Seconds elapsed);

/// The motion of something fixed to `body` at `offset`.
Motion attached_to(const Motion& body, const Pose& offset);
/// `motion` as an observer riding on `base` sees it.
Motion relative_to(const Motion& base, const Motion& motion);

inline constexpr float kFarthestSoundM = 1000;
inline constexpr float kSquaredNormSlack = 0.1F;

/// False for what runtimes have been seen to flag as valid: NaN, huge positions, zero quaternions.
inline bool is_sound(const Pose& pose) {
    // Written so that NaN fails each comparison.
    return pose.position.squaredNorm() < kFarthestSoundM * kFarthestSoundM &&
           std::abs(pose.orientation.squaredNorm() - 1) < kSquaredNormSlack;
}

}  // namespace barehand
