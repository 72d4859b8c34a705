#include "layer/calls.h"
#include "layer/joint_answer.h"
#include "layer/resolver.h"
#include "layer/xr_structs.h"

namespace barehand::layer {
namespace {

using JointOffer = settings::Offer::Joints;

uint32_t filtered_joint_count(const XrHandTrackerCreateInfoEXT& info) {
    const auto* pose_type = find_chained<XrHandPoseTypeInfoMSFT>(info.next, XR_TYPE_HAND_POSE_TYPE_INFO_MSFT);
    const auto* sources =
        find_chained<XrHandTrackingDataSourceInfoEXT>(info.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT);
    const bool is_reference_pose =
        pose_type != nullptr && pose_type->handPoseType != XR_HAND_POSE_TYPE_TRACKED_MSFT;
    const bool wants_only_controllers =
        sources != nullptr && sources->requestedDataSourceCount == 1 &&
        sources->requestedDataSources != nullptr &&
        sources->requestedDataSources[0] == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT;
    if (is_reference_pose || wants_only_controllers) {
        return 0;
    }
    return info.handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT ? XR_HAND_JOINT_COUNT_EXT
           : info.handJointSet == XR_HAND_JOINT_SET_HAND_WITH_FOREARM_ULTRALEAP
               ? XR_HAND_FOREARM_JOINT_COUNT_ULTRALEAP
               : 0;
}

/// Any other request, such as for unextrapolated poses, is for the runtime's own joints. So is a motion
/// range, while a controller is held; a bare hand's is unobstructed whatever is asked.
bool asks_for_the_usual_joints(const XrHandJointsLocateInfoEXT& info) {
    const auto* link = static_cast<const XrBaseInStructure*>(info.next);
    return link == nullptr ||
           (link->type == XR_TYPE_HAND_JOINTS_MOTION_RANGE_INFO_EXT && link->next == nullptr);
}

bool has_filtered_hand(Session& session, Side side) {
    if (!session.is_live() || session.pipeline().source(side) == Source::kController) {
        return false;
    }
    return session.raw().hands[side].origin != JointOrigin::kController ||
           session.pipeline().timeline().newest().hands[side].active;
}

XrResult ask_runtime(Call& call, XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT& info,
                     XrHandJointLocationsEXT& locations) {
    Session& session = *call.session;
    if (!emulation_of(session, info.baseSpace)) {
        return call.sent(call.xr.LocateHandJointsEXT(tracker, &info, &locations));
    }
    XrHandJointsLocateInfoEXT in_world = info;
    in_world.baseSpace = session.world().reference_space();
    const XrResult result = call.sent(call.xr.LocateHandJointsEXT(tracker, &in_world, &locations));
    if (XR_SUCCEEDED(result)) {
        JointAnswer(locations).move_into(reference_space_in(session, info.baseSpace, info.time));
    }
    return result;
}

}  // namespace

XrResult create_hand_tracker(Call& call, XrSession session, const XrHandTrackerCreateInfoEXT* info,
                             XrHandTrackerEXT* tracker) {
    const XrResult result = call.sent(call.xr.CreateHandTrackerEXT(session, info, tracker));
    if (XR_SUCCEEDED(result)) {
        const std::lock_guard lock(call.session->mutex);
        call.session->trackers[*tracker] = {info->hand == XR_HAND_LEFT_EXT ? kLeft : kRight,
                                            filtered_joint_count(*info)};
        registry::add(kHandTracker, handle_value(*tracker), {&call.instance, call.session});
    }
    return result;
}

XrResult destroy_hand_tracker(Call& call, XrHandTrackerEXT tracker) {
    {
        const std::lock_guard lock(call.session->mutex);
        call.session->trackers.erase(tracker);
        registry::remove(kHandTracker, handle_value(tracker));
    }
    return call.sent(call.xr.DestroyHandTrackerEXT(tracker));
}

XrResult locate_hand_joints(Call& call, XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT* info,
                            XrHandJointLocationsEXT* locations) {
    // Some engines ask with time 0 while they start up.
    if (!is_a(info, XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT) ||
        !is_a(locations, XR_TYPE_HAND_JOINT_LOCATIONS_EXT) || info->time <= 0) {
        return call.sent(call.xr.LocateHandJointsEXT(tracker, info, locations));
    }
    Session& session = *call.session;
    const std::lock_guard lock(session.mutex);
    session.step_for_joints(info->time);
    const TrackerRecord& record = session.trackers.at(tracker);
    const settings::Offer& offer = session.settings().offers[record.side];
    const JointOffer joints = offer.enabled ? offer.joints : JointOffer::kRaw;
    JointAnswer answer(*locations);
    const bool filtered = joints == JointOffer::kFiltered && record.joint_count != 0 &&
                          locations->jointCount == record.joint_count && asks_for_the_usual_joints(*info) &&
                          !answer.needs_raw_joints() && has_filtered_hand(session, record.side);

    // A call down is a round trip, and the step has already made it for the usual query.
    XrResult result = XR_SUCCESS;
    if (!filtered || !answer.is_plain(kJointCount) || !session.is_healthy()) {
        result = ask_runtime(call, tracker, *info, *locations);
    }
    if (XR_SUCCEEDED(result) && joints == JointOffer::kHidden) {
        answer.write_inactive();
    } else if (XR_SUCCEEDED(result) && filtered) {
        Located base;
        if (const XrResult located = locate_in_world(session, info->baseSpace, info->time, base);
            XR_FAILED(located)) {
            return located;
        }
        answer.write(
            session.pipeline().timeline().hand_at(record.side, Time(info->time), session.scratch_hand), base);
    }
    return result;
}

}  // namespace barehand::layer
