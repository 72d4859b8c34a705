#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "core/hand/pose.h"
#include "layer/runtime/dispatch.h"

// Small helpers for OpenXR's conventions.
namespace barehand::layer {

inline constexpr XrSpaceLocationFlags kPoseValid =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
inline constexpr XrSpaceLocationFlags kPoseTracked =
    XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
inline constexpr XrSpaceVelocityFlags kVelocityValid =
    XR_SPACE_VELOCITY_LINEAR_VALID_BIT | XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;
inline constexpr XrPosef kIdentityPose{{0, 0, 0, 1}, {0, 0, 0}};

constexpr bool has_all(XrFlags64 flags, XrFlags64 wanted) { return (flags & wanted) == wanted; }

inline Vec3 from_xr(const XrVector3f& v) { return {v.x, v.y, v.z}; }
inline XrVector3f to_xr(const Vec3& v) { return {v.x(), v.y(), v.z()}; }

inline Pose from_xr(const XrPosef& pose) {
    const XrQuaternionf& q = pose.orientation;
    return {Quat(q.w, q.x, q.y, q.z), from_xr(pose.position)};
}

inline XrPosef to_xr(const Pose& pose) {
    const Quat& q = pose.orientation;
    return {{q.x(), q.y(), q.z(), q.w()}, to_xr(pose.position)};
}

template <typename Struct>
bool is_a(const Struct* pointer, XrStructureType type) {
    return pointer != nullptr && pointer->type == type;
}

template <typename Struct>
const Struct* find_chained(const void* next, XrStructureType type) {
    const auto* link = static_cast<const XrBaseInStructure*>(next);
    while (link != nullptr && link->type != type) {
        link = link->next;
    }
    return reinterpret_cast<const Struct*>(link);
}

template <typename Struct>
Struct* find_chained(void* next, XrStructureType type) {
    return const_cast<Struct*>(find_chained<Struct>(static_cast<const void*>(next), type));
}

/// Answers a query of the two-call idiom.
template <typename Item>
XrResult write_list(std::span<const Item> items, uint32_t capacity, uint32_t* count, Item* buffer,
                    XrResult success) {
    *count = static_cast<uint32_t>(items.size());
    if (capacity == 0) {
        return success;
    }
    if (capacity < items.size()) {
        return XR_ERROR_SIZE_INSUFFICIENT;
    }
    if (buffer == nullptr) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    std::copy(items.begin(), items.end(), buffer);
    return success;
}

/// An app may fill a name's array to its end.
inline std::string text_in(std::span<const char> field) {
    return {field.begin(), std::find(field.begin(), field.end(), '\0')};
}

inline std::string application_name(const XrInstanceCreateInfo& info) {
    return text_in(info.applicationInfo.applicationName);
}

inline std::string engine_name(const XrInstanceCreateInfo& info) {
    return text_in(info.applicationInfo.engineName);
}

}  // namespace barehand::layer
