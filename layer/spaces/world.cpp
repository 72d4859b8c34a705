#include "layer/spaces/world.h"

#include <vector>

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

bool has_stage(const Runtime& runtime, XrSession session) {
    uint32_t count = 0;
    runtime.xr.EnumerateReferenceSpaces(session, 0, &count, nullptr);
    std::vector<XrReferenceSpaceType> types(count);
    return XR_SUCCEEDED(runtime.xr.EnumerateReferenceSpaces(session, count, &count, types.data())) &&
           std::find(types.begin(), types.end(), XR_REFERENCE_SPACE_TYPE_STAGE) != types.end();
}

XrSpace make_reference_space(const Runtime& runtime, XrSession session, XrReferenceSpaceType type) {
    const XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, type, kIdentityPose};
    XrSpace space = XR_NULL_HANDLE;
    return XR_SUCCEEDED(runtime.xr.CreateReferenceSpace(session, &info, &space)) ? space : XR_NULL_HANDLE;
}

/// Keeps only what is flagged valid and is finite, since runtimes may leave garbage in the rest.
Located valid_part(const XrSpaceLocation& location, const XrSpaceVelocity& velocity) {
    Located located;
    const Pose pose = from_xr(location.pose);
    if (has_all(location.locationFlags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) &&
        is_well_formed_pose({pose.orientation})) {
        located.motion.pose.orientation = pose.orientation.normalized();
        located.flags |= location.locationFlags & (XR_SPACE_LOCATION_ORIENTATION_VALID_BIT |
                                                   XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT);
    }
    if (has_all(location.locationFlags, XR_SPACE_LOCATION_POSITION_VALID_BIT) &&
        is_well_formed_pose({Quat::Identity(), pose.position})) {
        located.motion.pose.position = pose.position;
        located.flags |= location.locationFlags &
                         (XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT);
    }
    if (has_all(velocity.velocityFlags, XR_SPACE_VELOCITY_LINEAR_VALID_BIT) &&
        from_xr(velocity.linearVelocity).allFinite()) {
        located.motion.velocity.linear = from_xr(velocity.linearVelocity);
        located.velocity_flags |= XR_SPACE_VELOCITY_LINEAR_VALID_BIT;
    }
    if (has_all(velocity.velocityFlags, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT) &&
        from_xr(velocity.angularVelocity).allFinite()) {
        located.motion.velocity.angular = from_xr(velocity.angularVelocity);
        located.velocity_flags |= XR_SPACE_VELOCITY_ANGULAR_VALID_BIT;
    }
    return located;
}

/// A runtime that moves the stage without an event, as a driver under Monado can, makes the head seem to
/// jump. A head that really moves so far in one step costs only one more call to the runtime.
bool may_have_jumped(const Pose& before, const Pose& after) {
    constexpr float kJumpM = 0.02F;
    constexpr float kCosineOfHalfAngle = 0.9994F;  // for a rotation by 4 degrees
    return (after.position - before.position).norm() > kJumpM ||
           std::abs(after.orientation.dot(before.orientation)) < kCosineOfHalfAngle;
}

}  // namespace

World::World(const Runtime& runtime, XrSession session) : runtime_(runtime) {
    // The stage is recentred less often than the local space.
    if (has_stage(runtime, session)) {
        type_ = XR_REFERENCE_SPACE_TYPE_STAGE;
    }
    space_ = make_reference_space(runtime, session, type_);
    view_ = make_reference_space(runtime, session, XR_REFERENCE_SPACE_TYPE_VIEW);
}

void World::destroy_handles() const {
    runtime_.destroy(space_);
    runtime_.destroy(view_);
}

XrResult World::locate_uncached(XrSpace space, XrTime time, const Pose& origin, Located& located) const {
    XrSpaceVelocity velocity{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &velocity};
    const XrResult result = runtime_.xr.LocateSpace(space, space_, time, &location);
    located = XR_SUCCEEDED(result) ? valid_part(location, velocity) : Located{};
    located.motion = origin * located.motion;
    return result;
}

XrResult World::locate(XrSpace space, XrTime time, Located& located) {
    for (const Cached& entry : std::span(cache_).first(std::min(cached_count_, cache_.size()))) {
        if (entry.space == space && entry.time == time) {
            located = entry.located;
            return XR_SUCCESS;
        }
    }
    const XrResult result = locate_uncached(space, time, origin_.at(time), located);
    if (result == XR_SUCCESS) {
        cache_[cached_count_++ % cache_.size()] = {space, time, located};
    }
    return result;
}

XrResult World::locate_fixed(XrSpace space, XrTime time, Located& located) {
    if (const Located* known = fixed_.find(space, time)) {
        located = *known;
        return XR_SUCCESS;
    }
    const XrResult result = locate(space, time, located);
    fixed_.note(space, time, result == XR_SUCCESS ? located : Located{});
    return result;
}

void World::forget_spaces() {
    clear_cache();
    fixed_.clear();
}

void World::expect_change(const XrEventDataReferenceSpaceChangePending& change) {
    fixed_.expect_change(change.changeTime);
    if (change.referenceSpaceType != type_) {
        return;
    }
    origin_.before_change = origin_.after_change;
    origin_.change_time = change.changeTime;
    const Pose shift = from_xr(change.poseInPreviousSpace);
    change_unmeasured_ = change.poseValid == XR_FALSE || !is_well_formed_pose(shift);
    if (!change_unmeasured_) {
        origin_.after_change = origin_.after_change * shift;
        origin_.after_change.orientation.normalize();
    }
    clear_cache();
}

std::optional<Pose> World::locate_head(XrTime time) {
    clear_cache();
    Located head;
    const XrResult result = view_ != XR_NULL_HANDLE ? locate(view_, time, head) : XR_ERROR_HANDLE_INVALID;
    if (result != XR_SUCCESS || !has_all(head.flags, kPoseValid | kPoseTracked) || !last_head_ ||
        may_have_jumped(*last_head_, head.motion.pose)) {
        fixed_.clear();
    }
    if (!has_all(head.flags, kPoseValid)) {
        return last_head_ = std::nullopt;
    }
    if (change_unmeasured_ && time >= origin_.change_time) {
        change_unmeasured_ = false;
        if (last_head_) {
            // The head hardly moves in one frame, so its apparent jump is the recentre.
            const Pose before{heading_of(last_head_->orientation), last_head_->position};
            const Pose after{heading_of(head.motion.pose.orientation), head.motion.pose.position};
            const Pose correction = before * inverse(after);
            origin_.after_change = correction * origin_.after_change;
            head.motion.pose = correction * head.motion.pose;
            forget_spaces();
        }
    }
    return last_head_ = head.motion.pose;
}

}  // namespace barehand::layer
