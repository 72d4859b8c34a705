#include "layer/hands/own_trackers.h"

#include <fmt/format.h>

#include <utility>

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

using XrJoints = std::array<XrHandJointLocationEXT, kJointCount>;

void take_joints(const XrJoints& given, const Pose& origin, RawHand& hand) {
    XrSpaceLocationFlags common_flags = ~XrSpaceLocationFlags{0};
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        common_flags &= given[joint].locationFlags;
        hand.sample.joints[joint] = {from_xr(given[joint].pose), given[joint].radius};
    }
    if (!origin.position.isZero(0) || origin.orientation.w() != 1) {
        for (Joint& joint : hand.sample.joints) {
            joint.pose = origin * joint.pose;
        }
    }
    // A hidden finger may be untracked while the hand is seen well, so only the wrist's and the palm's flags
    // count.
    const XrSpaceLocationFlags wrist_or_palm_flags = given[kWrist].locationFlags | given[kPalm].locationFlags;
    hand.sample.active = has_all(common_flags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
    hand.orientation_only = !has_all(wrist_or_palm_flags, XR_SPACE_LOCATION_POSITION_VALID_BIT);
    hand.sample.active = hand.sample.active && (hand.orientation_only || has_all(common_flags, kPoseValid));
    hand.sample.tracked =
        hand.sample.active &&
        has_all(wrist_or_palm_flags,
                hand.orientation_only ? XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT : kPoseTracked);
}

}  // namespace

std::string OwnTrackers::start() {
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
    if (XR_FAILED(runtime_.xr.GetSystemProperties(runtime_.instance, system_, &properties)) ||
        hands.supportsHandTracking == XR_FALSE) {
        return "the headset does not support hand tracking, or it is switched off";
    }
    // Joints synthesized from a controller are asked for too: they are the best sign that one has been picked
    // up.
    std::array sources{XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT,
                       XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT};
    const XrHandTrackingDataSourceInfoEXT source_info{XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT, nullptr,
                                                      static_cast<uint32_t>(sources.size()), sources.data()};
    for (const Side side : kSides) {
        const XrHandTrackerCreateInfoEXT info{
            XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, runtime_.enabled.data_source ? &source_info : nullptr,
            side == kLeft ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT, XR_HAND_JOINT_SET_DEFAULT_EXT};
        if (const XrResult result = runtime_.xr.CreateHandTrackerEXT(session_, &info, &trackers_[side]);
            XR_FAILED(result)) {
            trackers_[side] = XR_NULL_HANDLE;
            destroy_handles();
            return fmt::format("the runtime would not create hand trackers (XrResult {})",
                               static_cast<int>(result));
        }
    }
    return "";
}

void OwnTrackers::destroy_handles() {
    for (XrHandTrackerEXT tracker : std::exchange(trackers_, {})) {
        if (tracker != XR_NULL_HANDLE) {
            runtime_.xr.DestroyHandTrackerEXT(tracker);
        }
    }
}

XrResult OwnTrackers::read(World& world, XrTime time, RawFrame& frame) const {
    frame.head = world.locate_head(time);
    frame.room = world.origin().at(time);
    const XrResult left = read_hand(kLeft, world, time, frame.hands[kLeft]);
    const XrResult right = read_hand(kRight, world, time, frame.hands[kRight]);
    return left != XR_SUCCESS ? left : right;
}

XrResult OwnTrackers::read_hand(Side side, const World& world, XrTime time, RawHand& hand) const {
    XrJoints joints{};
    XrHandJointLocationsEXT locations{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, nullptr, XR_FALSE, kJointCount,
                                      joints.data()};
    // Khronos's validation layer checks these outputs on the way down, and refuses the call for a zero.
    XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT, nullptr, XR_FALSE,
                                            XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT};
    XrHandTrackingAimStateFB aim{XR_TYPE_HAND_TRACKING_AIM_STATE_FB, nullptr,
                                 XR_HAND_TRACKING_AIM_COMPUTED_BIT_FB};
    if (runtime_.enabled.data_source) {
        source.next = std::exchange(locations.next, &source);
    }
    if (runtime_.enabled.aim) {
        aim.next = std::exchange(locations.next, &aim);
    }
    const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr,
                                         world.reference_space(), time};
    const XrResult result = runtime_.xr.LocateHandJointsEXT(trackers_[side], &info, &locations);

    hand.sample.active = hand.sample.tracked = hand.orientation_only = hand.system_gesture =
        hand.menu_pressed = false;
    hand.origin = JointOrigin::kUnstated;
    hand.aim.reset();
    if (XR_FAILED(result) || locations.isActive == XR_FALSE) {
        return result;
    }
    const Pose& origin = world.origin().at(time);
    take_joints(joints, origin, hand);
    if (source.isActive != XR_FALSE) {
        hand.origin = source.dataSource == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                          ? JointOrigin::kController
                          : JointOrigin::kBareHand;
    }
    hand.system_gesture = has_all(aim.status, XR_HAND_TRACKING_AIM_SYSTEM_GESTURE_BIT_FB);
    hand.menu_pressed = has_all(aim.status, XR_HAND_TRACKING_AIM_MENU_PRESSED_BIT_FB);
    if (const Pose ray = from_xr(aim.aimPose);
        has_all(aim.status, XR_HAND_TRACKING_AIM_VALID_BIT_FB) && is_well_formed_pose(ray)) {
        hand.aim = origin * Pose{ray.orientation.normalized(), ray.position};
    }
    return result;
}

}  // namespace barehand::layer
