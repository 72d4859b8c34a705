#include "tools/replay_runtime/finger_inputs.h"
#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr float kForearmM = 0.26F;

/// One joint of the hand. A trace has no elbow, so that of the 27-joint set is placed straight behind the
/// wrist.
Joint joint_of(const trace::Hand& hand, std::size_t index) {
    if (index < kJointCount) {
        return hand.joints[index];
    }
    const Joint& wrist = hand.joints[kWrist];
    return {wrist.pose * Pose{Quat::Identity(), Vec3(0, 0, kForearmM)}, wrist.radius_m};
}

XrHandTrackingDataSourceEXT data_source_of(const trace::Hand& hand) {
    return hand.data_source == trace::DataSource::kController ? XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                                                              : XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT;
}

bool accepts(const Tracker& tracker, const trace::Hand& hand) {
    const auto& sources = tracker.data_sources;
    return sources.empty() || std::count(sources.begin(), sources.end(), data_source_of(hand)) > 0;
}

void put_aim(const trace::Hand& hand, bool is_active, const Pose& world_in_base,
             XrHandTrackingAimStateFB& aim) {
    constexpr float kPinchingStrength = 0.9F;
    aim = {aim.type, aim.next, 0, to_xr(Pose{})};
    if (!is_active) {
        return;
    }
    aim.status |= hand.system_gesture ? XR_HAND_TRACKING_AIM_SYSTEM_GESTURE_BIT_FB : 0;
    aim.status |= hand.menu_pressed ? XR_HAND_TRACKING_AIM_MENU_PRESSED_BIT_FB : 0;
    if (!hand.aim) {
        return;
    }
    aim.status |= XR_HAND_TRACKING_AIM_COMPUTED_BIT_FB | XR_HAND_TRACKING_AIM_VALID_BIT_FB;
    aim.aimPose = to_xr(world_in_base * *hand.aim);
    const std::array strengths{&aim.pinchStrengthIndex, &aim.pinchStrengthMiddle, &aim.pinchStrengthRing,
                               &aim.pinchStrengthLittle};
    for (std::size_t index = 0; index < strengths.size(); ++index) {
        *strengths[index] = pinch_strength(hand.joints, kFingers[index + 1]);
        aim.status |=
            *strengths[index] > kPinchingStrength ? XR_HAND_TRACKING_AIM_INDEX_PINCHING_BIT_FB << index : 0;
    }
}

void put_velocities(const FramePair& frames, Side side, const Location& base, bool is_active,
                    std::span<XrHandJointVelocityEXT> velocities) {
    const bool is_known = is_active && base.velocity_flags == kVelocityValid && frames.before != nullptr &&
                          frames.before->frame.hands[side].active;
    for (std::size_t index = 0; index < velocities.size(); ++index) {
        velocities[index] = {};
        if (is_known) {
            const Pose pose = joint_of(frames.current.frame.hands[side], index).pose;
            const Pose earlier = joint_of(frames.before->frame.hands[side], index).pose;
            const Velocity velocity =
                relative_to(base, {pose, velocity_between(earlier, pose, frames.elapsed())}).velocity;
            velocities[index] = {kVelocityValid, to_xr(velocity.linear), to_xr(velocity.angular)};
        }
    }
}

}  // namespace

XrResult xrCreateHandTrackerEXT(XrSession session, const XrHandTrackerCreateInfoEXT* info,
                                XrHandTrackerEXT* handle) {
    Instance& instance = instance_of_session(session);
    checked(info, XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT);
    require(info->hand == XR_HAND_LEFT_EXT || info->hand == XR_HAND_RIGHT_EXT);
    const bool has_elbow = info->handJointSet == XR_HAND_JOINT_SET_HAND_WITH_FOREARM_ULTRALEAP &&
                           instance.has(XR_ULTRALEAP_HAND_TRACKING_FOREARM_EXTENSION_NAME);
    require(has_elbow || info->handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT);
    const Quirks& quirks = instance.quirks();
    require(instance.supports_hands() && !quirks.tracker_creation_fails, XR_ERROR_FEATURE_UNSUPPORTED);

    Tracker tracker{info->hand == XR_HAND_LEFT_EXT ? kLeft : kRight,
                    XR_HAND_JOINT_COUNT_EXT + (has_elbow ? 1U : 0U)};
    const auto* wanted = find_in_chain<XrHandTrackingDataSourceInfoEXT>(
        info->next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT);
    if (wanted != nullptr && instance.has(XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME)) {
        const auto sources = checked_span(wanted->requestedDataSources, wanted->requestedDataSourceCount);
        require(!sources.empty() && std::set(sources.begin(), sources.end()).size() == sources.size());
        tracker.data_sources.assign(sources.begin(), sources.end());
    }
    checked(handle) = instance.trackers.add(tracker, quirks.reused_handles);
    return XR_SUCCESS;
}

XrResult xrDestroyHandTrackerEXT(XrHandTrackerEXT handle) {
    live_instance().trackers.remove(handle);
    return XR_SUCCESS;
}

XrResult xrLocateHandJointsEXT(XrHandTrackerEXT handle, const XrHandJointsLocateInfoEXT* info,
                               XrHandJointLocationsEXT* out) {
    const Instance& instance = live_instance();
    const Tracker& tracker = instance.trackers[handle];
    const Space& base_space = instance.spaces[checked(info, XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT).baseSpace];
    require(checked(out, XR_TYPE_HAND_JOINT_LOCATIONS_EXT).jointCount == tracker.joint_count);
    auto* velocities = find_in_chain<XrHandJointVelocitiesEXT>(out->next, XR_TYPE_HAND_JOINT_VELOCITIES_EXT);
    require(velocities == nullptr || velocities->jointCount == tracker.joint_count);
    require(info->time > 0, XR_ERROR_TIME_INVALID);

    const FramePair frames = instance.playhead.at(info->time);
    const trace::Hand& hand = frames.current.frame.hands[tracker.side];
    const Location base = locate_in_world(instance, base_space, info->time);
    const bool has_source = instance.session.is_focused() && accepts(tracker, hand);
    const bool is_active = has_source && hand.active && base.valid();

    auto* source = find_in_chain<XrHandTrackingDataSourceStateEXT>(
        out->next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT);
    if (source != nullptr && instance.has(XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME)) {
        require(!tracker.data_sources.empty());
        source->isActive = has_source;
        source->dataSource = data_source_of(hand);
    }

    out->isActive = is_active;
    const bool is_tracked = hand.tracked && !instance.quirks().never_tracked;
    const bool needs_conversion = !is_world_origin(base);
    const Pose world_in_base = inverse(base.pose);
    std::size_t index = 0;
    for (XrHandJointLocationEXT& location : checked_span(out->jointLocations, out->jointCount)) {
        const Joint joint = joint_of(hand, index++);
        location =
            is_active
                ? XrHandJointLocationEXT{kPoseValid | (is_tracked ? kPoseTracked : 0),
                                         to_xr(needs_conversion ? world_in_base * joint.pose : joint.pose),
                                         joint.radius_m}
                : XrHandJointLocationEXT{0, to_xr(Pose{}), 0};
        if (hand.orientation_only) {
            location.locationFlags &=
                XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
            location.pose.position = {};
        }
    }
    if (velocities != nullptr) {
        put_velocities(frames, tracker.side, base, is_active,
                       checked_span(velocities->jointVelocities, velocities->jointCount));
    }
    auto* aim = find_in_chain<XrHandTrackingAimStateFB>(out->next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB);
    if (aim != nullptr && instance.has(XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME)) {
        put_aim(hand, is_active, world_in_base, *aim);
    }
    return XR_SUCCESS;
}

}  // namespace barehand::replay
