#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr float kEyeSpacingM = from_mm(64);
constexpr float kHalfFieldOfViewRad = from_degrees(45);

std::vector<XrReferenceSpaceType> reference_spaces(const Instance& instance) {
    std::vector types{XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL};
    if (!instance.quirks().no_stage) {
        types.push_back(XR_REFERENCE_SPACE_TYPE_STAGE);
    }
    if (instance.is_version_11()) {
        types.push_back(XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR);
    }
    return types;
}

void require_offered(const Instance& instance, XrReferenceSpaceType type) {
    const auto types = reference_spaces(instance);
    require(std::count(types.begin(), types.end(), type) > 0, XR_ERROR_REFERENCE_SPACE_UNSUPPORTED);
}

Location fixed_at(const Pose& pose) { return {{pose, {}}, kPoseValid | kPoseTracked, kVelocityValid}; }

/// Locates something that moves, with a finite-difference velocity. `pose_in` extracts its pose from a frame.
template <typename Pick>
Location locate_moving(const FramePair& frames, Pick pose_in) {
    const std::optional<Pose> pose = pose_in(frames.current.frame);
    if (!pose) {
        return {};
    }
    Location location{{*pose, {}}, kPoseValid | kPoseTracked};
    if (const auto earlier = frames.before != nullptr ? pose_in(frames.before->frame) : std::nullopt) {
        location.velocity = velocity_between(*earlier, *pose, frames.elapsed());
        location.velocity_flags = kVelocityValid;
    }
    return location;
}

Location locate_device(const FramePair& frames, const Binding& source) {
    Location location = locate_moving(frames, [&](const trace::Frame& frame) -> std::optional<Pose> {
        const trace::Device& device = frame.hands[source.side].device;
        if (!device.active) {
            return std::nullopt;
        }
        std::optional<Pose> pose = (source.is_aim && device.aim) || !device.grip ? device.aim : device.grip;
        if (pose && frame.hands[source.side].orientation_only) {
            pose->position.setConstant(NAN);
        }
        return pose;
    });
    if (!frames.current.frame.hands[source.side].device.position_tracked) {
        location.flags &= ~XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    }
    if (!location.pose.position.allFinite()) {
        location.flags &= ~(XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT);
        location.pose.position.setZero();
    }
    if (!location.velocity.linear.allFinite()) {
        location.velocity_flags &= ~XR_SPACE_VELOCITY_LINEAR_VALID_BIT;
        location.velocity.linear.setZero();
    }
    return location;
}

Location locate_origin(const Instance& instance, const Space& space, const FramePair& frames) {
    if (space.action) {
        const ActionState& state = space.action->states[space.slot];
        if (!state.is_active || !instance.session.is_focused()) {
            return {};
        }
        return state.pose_source != nullptr
                   ? locate_device(frames, *state.pose_source)
                   : locate_moving(frames, [](const trace::Frame& frame) { return frame.eyes; });
    }
    if (space.reference == XR_REFERENCE_SPACE_TYPE_VIEW) {
        return locate_moving(frames, [](const trace::Frame& frame) { return frame.head; });
    }
    const bool stays =
        space.reference == XR_REFERENCE_SPACE_TYPE_STAGE && !instance.quirks().recentre_moves_stage;
    return fixed_at(stays ? Pose{} : frames.current.local_origin.value_or(Pose{}));
}

Location locate(const Instance& instance, const Space& space, const Space& base_space, XrTime time) {
    require(time > 0, XR_ERROR_TIME_INVALID);
    if (space.reference == base_space.reference && space.action == base_space.action &&
        space.slot == base_space.slot) {
        return fixed_at(inverse(base_space.offset) * space.offset);
    }
    const Location base = locate_in_world(instance, base_space, time);
    Location location = locate_in_world(instance, space, time);
    if (base.flags == 0 || location.flags == 0) {
        return {};
    }
    return is_world_origin(base) ? location
                                 : Location{relative_to(base, location), base.flags & location.flags,
                                            base.velocity_flags & location.velocity_flags};
}

template <typename Out>
void put_pose(const Location& location, Out& out) {
    out.locationFlags = location.flags;
    out.pose = to_xr(location.pose);
}

template <typename Out>
void put_velocity(const Location& location, Out& out) {
    out.velocityFlags = location.velocity_flags;
    out.linearVelocity = to_xr(location.velocity.linear);
    out.angularVelocity = to_xr(location.velocity.angular);
}

bool is_identity(const Pose& pose) { return pose.position.isZero(0) && pose.orientation.vec().isZero(0); }

}  // namespace

Location locate_in_world(const Instance& instance, const Space& space, XrTime time) {
    const Location origin = locate_origin(instance, space, instance.playhead.at(time));
    return is_identity(space.offset)
               ? origin
               : Location{attached_to(origin, space.offset), origin.flags, origin.velocity_flags};
}

bool is_world_origin(const Location& location) {
    return location.tracked() && location.velocity_flags == kVelocityValid && is_identity(location.pose) &&
           location.velocity.linear.isZero(0) && location.velocity.angular.isZero(0);
}

XrResult xrEnumerateReferenceSpaces(XrSession session, std::uint32_t capacity, std::uint32_t* count,
                                    XrReferenceSpaceType* types) {
    return enumerate(reference_spaces(instance_of_session(session)), capacity, count, types);
}

XrResult xrGetReferenceSpaceBoundsRect(XrSession session, XrReferenceSpaceType type, XrExtent2Df* bounds) {
    require_offered(instance_of_session(session), type);
    checked(bounds) = {};
    return XR_SPACE_BOUNDS_UNAVAILABLE;
}

XrResult xrCreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo* info, XrSpace* space) {
    Instance& instance = instance_of_session(session);
    require_offered(instance, checked(info, XR_TYPE_REFERENCE_SPACE_CREATE_INFO).referenceSpaceType);
    checked(space) = instance.spaces.add(
        {info->referenceSpaceType, nullptr, kAnySlot, checked_pose(info->poseInReferenceSpace)},
        instance.quirks().reused_handles);
    return XR_SUCCESS;
}

XrResult xrCreateActionSpace(XrSession session, const XrActionSpaceCreateInfo* info, XrSpace* space) {
    Instance& instance = instance_of_session(session);
    const auto& action = instance.actions.share(checked(info, XR_TYPE_ACTION_SPACE_CREATE_INFO).action);
    require(action->type == XR_ACTION_TYPE_POSE_INPUT, XR_ERROR_ACTION_TYPE_MISMATCH);
    checked(space) = instance.spaces.add({.action = action,
                                          .slot = slot_of(instance, *action, info->subactionPath),
                                          .offset = checked_pose(info->poseInActionSpace)},
                                         instance.quirks().reused_handles);
    return XR_SUCCESS;
}

XrResult xrDestroySpace(XrSpace space) {
    live_instance().spaces.remove(space);
    return XR_SUCCESS;
}

XrResult xrLocateSpace(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation* out) {
    const Instance& instance = live_instance();
    const Location location = locate(instance, instance.spaces[space], instance.spaces[base], time);
    put_pose(location, checked(out, XR_TYPE_SPACE_LOCATION));
    if (auto* velocity = find_in_chain<XrSpaceVelocity>(out->next, XR_TYPE_SPACE_VELOCITY)) {
        put_velocity(location, *velocity);
    }
    return XR_SUCCESS;
}

XrResult xrLocateSpaces(XrSession session, const XrSpacesLocateInfo* info, XrSpaceLocations* out) {
    const Instance& instance = instance_of_session(session);
    const std::uint32_t count = checked(info, XR_TYPE_SPACES_LOCATE_INFO).spaceCount;
    auto* velocities = find_in_chain<XrSpaceVelocities>(checked(out, XR_TYPE_SPACE_LOCATIONS).next,
                                                        XR_TYPE_SPACE_VELOCITIES);
    require(count > 0 && info->spaces != nullptr && out->locationCount == count && out->locations != nullptr);
    require(velocities == nullptr ||
            (velocities->velocityCount == count && velocities->velocities != nullptr));
    for (std::uint32_t index = 0; index < count; ++index) {
        const Location location = locate(instance, instance.spaces[info->spaces[index]],
                                         instance.spaces[info->baseSpace], info->time);
        put_pose(location, out->locations[index]);
        if (velocities != nullptr) {
            put_velocity(location, velocities->velocities[index]);
        }
    }
    return XR_SUCCESS;
}

XrResult xrLocateSpacesKHR(XrSession session, const XrSpacesLocateInfo* info, XrSpaceLocations* out) {
    return xrLocateSpaces(session, info, out);
}

XrResult xrLocateViews(XrSession session, const XrViewLocateInfo* info, XrViewState* state,
                       std::uint32_t capacity, std::uint32_t* count, XrView* views) {
    const Instance& instance = instance_of_session(session);
    require(checked(info, XR_TYPE_VIEW_LOCATE_INFO).viewConfigurationType ==
                XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
            XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED);
    const Location head =
        locate(instance, {XR_REFERENCE_SPACE_TYPE_VIEW}, instance.spaces[info->space], info->displayTime);
    checked(state, XR_TYPE_VIEW_STATE).viewStateFlags =
        head.flags;  // View state bits equal space location bits.
    float eye_x_m = -kEyeSpacingM / 2;
    for (XrView& view : two_call_output(2, capacity, count, views)) {
        checked(&view, XR_TYPE_VIEW).pose = to_xr(head.pose * Pose{Quat::Identity(), Vec3(eye_x_m, 0, 0)});
        view.fov = {-kHalfFieldOfViewRad, kHalfFieldOfViewRad, kHalfFieldOfViewRad, -kHalfFieldOfViewRad};
        eye_x_m += kEyeSpacingM;
    }
    return XR_SUCCESS;
}

}  // namespace barehand::replay
