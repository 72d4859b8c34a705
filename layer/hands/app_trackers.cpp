#include "layer/hands/app_trackers.h"

#include "layer/runtime/hidden_extensions.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

using JointOffer = settings::HandExposure::Joints;

/// Any other request, such as for unextrapolated poses, is for the runtime's own joints. So is a motion
/// range, while a controller is held; a bare hand's is unobstructed whatever is asked.
bool asks_for_the_usual_joints(const XrHandJointsLocateInfoEXT& info) {
    const auto* link = static_cast<const XrBaseInStructure*>(info.next);
    return link == nullptr ||
           (link->type == XR_TYPE_HAND_JOINTS_MOTION_RANGE_INFO_EXT && link->next == nullptr);
}

}  // namespace

void AppTrackers::add(XrHandTrackerEXT tracker, const XrHandTrackerCreateInfoEXT& info) {
    const auto* sources =
        find_chained<XrHandTrackingDataSourceInfoEXT>(info.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT);
    const auto takes = [&](XrHandTrackingDataSourceEXT source) {
        return sources == nullptr || !runtime_.asked.data_source ||
               std::count(sources->requestedDataSources,
                          sources->requestedDataSources + sources->requestedDataSourceCount, source) > 0;
    };
    Tracker record{info.hand == XR_HAND_LEFT_EXT ? kLeft : kRight, 0,
                   takes(XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT),
                   takes(XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT)};
    const auto* pose_type = find_chained<XrHandPoseTypeInfoMSFT>(info.next, XR_TYPE_HAND_POSE_TYPE_INFO_MSFT);
    if (pose_type == nullptr || pose_type->handPoseType == XR_HAND_POSE_TYPE_TRACKED_MSFT) {
        record.joint_count = info.handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT ? XR_HAND_JOINT_COUNT_EXT
                             : info.handJointSet == XR_HAND_JOINT_SET_HAND_WITH_FOREARM_ULTRALEAP
                                 ? XR_HAND_FOREARM_JOINT_COUNT_ULTRALEAP
                                 : 0;
    }
    trackers_[tracker] = record;
}

bool AppTrackers::has_filtered_hand(const HandState& state, Side side) {
    const Pipeline& pipeline = state.pipeline;
    if (pipeline.timeline().empty() || !state.is_worn || pipeline.source(side) == Source::kController) {
        return false;
    }
    // Joints that are synthesized from a controller that was put down would show the hand on the desk.
    const bool overrules_device =
        pipeline.source(side) == Source::kHand && pipeline.device_role(side) != Role::kNone;
    return state.raw.hands[side].origin != JointOrigin::kController || overrules_device ||
           pipeline.hand_at(side, state.raw.time, scratch_).active;
}

XrResult AppTrackers::ask_runtime(XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT& info,
                                  XrHandJointLocationsEXT& locations) {
    if (!spaces_.find(info.baseSpace).placement.is_by_layer()) {
        return locate_joints_as_asked(runtime_, tracker, &info, &locations);
    }
    XrHandJointsLocateInfoEXT in_world = info;
    in_world.baseSpace = world_.reference_space();
    const XrResult result = locate_joints_as_asked(runtime_, tracker, &in_world, &locations);
    if (XR_SUCCEEDED(result)) {
        JointAnswer(locations).move_into(
            published_.locate_reference_space(world_, info.baseSpace, info.time));
    }
    return result;
}

void AppTrackers::supply_aim(const HandState& state, Side side, const XrHandJointsLocateInfoEXT& info,
                             JointAnswer& answer) {
    if (!has_filtered_hand(state, side)) {
        return;
    }
    const Side held = state.pipeline.paired_with(side);
    const VirtualController& controller = state.pipeline.timeline().newest().controllers[held];
    if (!controller.active) {
        return;
    }
    Located base;
    spaces_.locate_in_world(info.baseSpace, info.time, base);
    if (has_all(base.flags, kPoseValid)) {
        const Pose ray = published_.for_writer().poses.pose_at(held, kAimPose, Time(info.time)).motion.pose;
        answer.write_aim(side, inverse(base.motion.pose) * ray, controller);
    }
}

XrResult AppTrackers::locate_joints(const HandState& state, XrHandTrackerEXT tracker,
                                    const XrHandJointsLocateInfoEXT& info,
                                    XrHandJointLocationsEXT& locations) {
    const Tracker& record = trackers_.at(tracker);
    const settings::HandExposure& offer = state.settings.exposures[record.side];
    const JointOffer joints = offer.enabled ? offer.joints : JointOffer::kRaw;
    const ScopedUnlink unasked_aim(locations.next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB, !runtime_.asked.aim);
    const ScopedUnlink unasked_source(locations.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT,
                                      !runtime_.asked.data_source);
    JointAnswer answer(locations);
    const bool can_supply = record.joint_count != 0 && locations.jointCount == record.joint_count &&
                            asks_for_the_usual_joints(info) && !answer.needs_raw_joints();
    const bool is_filtered = joints == JointOffer::kFiltered && can_supply && record.takes_bare &&
                             has_filtered_hand(state, record.side);

    // A call to the runtime may be a round trip, and the step has already made it for the usual query.
    XrResult result = XR_SUCCESS;
    if (!is_filtered || !answer.is_plain(kJointCount) || state.has_runtime_warning) {
        result = ask_runtime(tracker, info, locations);
    }
    if (XR_FAILED(result)) {
        return result;
    }
    // An app that reads raw joints would otherwise see each click in the menu as a pinch.
    if (joints == JointOffer::kHidden || (offer.enabled && state.pipeline.is_menu_open())) {
        answer.write_inactive();
        return result;
    }

    const MovingHand* hand = nullptr;
    if (is_filtered) {
        hand = &state.pipeline.hand_at(record.side, Time(info.time), scratch_);
    } else if (can_supply && record.takes_modelled && locations.isActive == XR_FALSE &&
               state.actions != nullptr &&
               state.actions->real_controller(record.side)
                   .model_hand(record.side, world_, info.time, scratch_)) {
        hand = &scratch_;
    }
    if (hand != nullptr) {
        Located base;
        if (const XrResult located = spaces_.locate_in_world(info.baseSpace, info.time, base);
            XR_FAILED(located)) {
            return located;
        }
        answer.write(*hand, base, is_filtered ? JointOrigin::kBareHand : JointOrigin::kController);
    }
    if (offer.enabled && runtime_.asked.aim && !state.has_runtime_aim && answer.lacks_aim()) {
        supply_aim(state, record.side, info, answer);
    }
    return result;
}

}  // namespace barehand::layer
