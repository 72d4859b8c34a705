#pragma once

#include <openxr/openxr.h>

#include "core/hand/pose.h"

namespace barehand::replay {

inline Vec3 from_xr(const XrVector3f& v) { return {v.x, v.y, v.z}; }
inline Quat from_xr(const XrQuaternionf& q) { return {q.w, q.x, q.y, q.z}; }
inline Pose from_xr(const XrPosef& pose) { return {from_xr(pose.orientation), from_xr(pose.position)}; }

inline XrVector3f to_xr(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline XrPosef to_xr(const Pose& pose) {
    const auto& [q, p] = pose;
    return {{q.x(), q.y(), q.z(), q.w()}, to_xr(p)};
}

inline constexpr XrSpaceLocationFlags kPoseValid =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
inline constexpr XrSpaceLocationFlags kPoseTracked =
    XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
inline constexpr XrSpaceVelocityFlags kVelocityValid =
    XR_SPACE_VELOCITY_LINEAR_VALID_BIT | XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;

/// The result of locating a space.
struct Location : Motion {
    XrSpaceLocationFlags flags = 0;
    XrSpaceVelocityFlags velocity_flags = 0;

    [[nodiscard]] bool valid() const { return (flags & kPoseValid) == kPoseValid; }
    [[nodiscard]] bool tracked() const { return (flags & kPoseTracked) == kPoseTracked; }
};

inline constexpr PerHand<const char*> kHandPaths{"/user/hand/left", "/user/hand/right"};

}  // namespace barehand::replay
