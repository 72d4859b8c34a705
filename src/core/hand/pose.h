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
    const Quat inverse_rotation = pose.orientation.conjugate();
    return {inverse_rotation, -(inverse_rotation * pose.position)};
}

inline Vec3 forward_of(const Quat& orientation) { return orientation * Vec3(0, 0, -1); }

/// The exponential map: the rotation about the vector's direction by its length in radians.
Quat from_rotation_vector(const Vec3& rotation);
/// The inverse of from_rotation_vector, taking the shorter way round.
Vec3 to_rotation_vector(const Quat& rotation);
float angle_between(const Vec3& a, const Vec3& b);
/// The smallest rotation that turns `from` toward `to`. It is Eigen's FromTwoVectors, without the matrix
/// decomposition that makes that slow to compile.
Quat shortest_arc(const Vec3& from, const Vec3& to);

/// The orientation whose -z is along `direction`, with +y as near to `up` as it can be.
Quat look_along(const Vec3& direction, const Vec3& up);
/// A head's yaw, as a rotation about +y. It stays defined when the head looks straight up or down.
Quat heading_of(const Quat& head);
/// The same heading as a unit vector perpendicular to `up`. `head` is the head's rotation matrix.
Vec3 facing_of(const Eigen::Matrix3f& head, const Vec3& up);

/// Mirrors a right hand's pose in x if `side` is the left.
Pose for_side(const Pose& right_hand_pose, Side side);

/// The smoothstep 3t^2 - 2t^3, with t clamped to the range from 0 to 1.
inline float smoothstep(float progress) {
    const float fraction = std::clamp(progress, 0.0F, 1.0F);
    return fraction * fraction * (3 - 2 * fraction);
}

/// Linear interpolation, with slerp for the orientation.
Pose interpolate(const Pose& from, const Pose& to, float fraction);
Motion interpolate(const Motion& from, const Motion& to, float fraction);
/// Extrapolates at a constant linear and angular velocity.
Motion predict(const Motion& motion, Seconds ahead);
/// The constant velocity that leads from one pose to the other.
Velocity velocity_between(const Pose& from, const Pose& to, Seconds elapsed);

/// The motion of something fixed to `body` at `offset`.
Motion attached_to(const Motion& body, const Pose& offset);
/// Expresses `motion` in the moving frame `base`.
Motion relative_to(const Motion& base, const Motion& motion);

inline constexpr float kMaxPositionM = 1000;
inline constexpr float kSquaredNormTolerance = 0.1F;

/// Whether a pose is usable. Runtimes have been seen to flag NaN, huge positions and zero quaternions as
/// valid.
inline bool is_well_formed_pose(const Pose& pose) {
    // Written so that NaN fails each comparison.
    return pose.position.squaredNorm() < kMaxPositionM * kMaxPositionM &&
           std::abs(pose.orientation.squaredNorm() - 1) < kSquaredNormTolerance;
}

}  // namespace barehand
