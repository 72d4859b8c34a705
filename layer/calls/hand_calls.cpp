#include "layer/calls/calls.h"
#include "layer/hands/joint_answer.h"
#include "layer/runtime/hidden_extensions.h"
#include "layer/runtime/xr_structs.h"
#include "layer/session/resolver.h"

namespace barehand::layer {
namespace {

using JointOffer = settings::Offer::Joints;

TrackerRecord record_of_tracker(const Runtime& runtime, const XrHandTrackerCreateInfoEXT& info) {
    const auto* sources =
        find_chained<XrHandTrackingDataSourceInfoEXT>(info.next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT);
    const auto takes = [&](XrHandTrackingDataSourceEXT source) {
        return sources == nullptr || !runtime.asked.data_source ||
               std::count(sources->requestedDataSources,
                          sources->requestedDataSources + sources->requestedDataSourceCount, source) > 0;
    };
    TrackerRecord record{info.hand == XR_HAND_LEFT_EXT ? kLeft : kRight, 0,
                         takes(XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT),
                         takes(XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT)};
    const auto* pose_type = find_chained<XrHandPoseTypeInfoMSFT>(info.next, XR_TYPE_HAND_POSE_TYPE_INFO_MSFT);
    if (pose_type == nullptr || pose_type->handPoseType == XR_HAND_POSE_TYPE_TRACKED_MSFT) {
        record.joint_count = info.handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT ? XR_HAND_JOINT_COUNT_EXT
                             : info.handJointSet == XR_HAND_JOINT_SET_HAND_WITH_FOREARM_ULTRALEAP
                                 ? XR_HAND_FOREARM_JOINT_COUNT_ULTRALEAP
                                 : 0;
    }
    return record;
}

/// Any other request, such as for unextrapolated poses, is for the runtime's own joints. So is a motion
/// range, while a controller is held; a bare hand's is unobstructed whatever is asked.
bool asks_for_the_usual_joints(const XrHandJointsLocateInfoEXT& info) {
    const auto* link = static_cast<const XrBaseInStructure*>(info.next);
    return link == nullptr ||
           (link->type == XR_TYPE_HAND_JOINTS_MOTION_RANGE_INFO_EXT && link->next == nullptr);
}

bool has_filtered_hand(Session& session, Side side) {
    if (!session.is_live() || !session.is_worn() || session.pipeline().source(side) == Source::kController) {
        return false;
    }
    // Joints that are made up from a parked controller would show the hand on the desk.
    const bool overrules_device = session.pipeline().source(side) == Source::kHand &&
                                  session.pipeline().device_role(side) != Role::kNone;
    return session.raw().hands[side].origin != JointOrigin::kController || overrules_device ||
           session.pipeline().hand_at(side, session.raw().time, session.scratch_hand).active;
}

XrResult ask_runtime(Call& call, XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT& info,
                     XrHandJointLocationsEXT& locations) {
    Session& session = *call.session;
    if (!is_placed_by_layer(session, info.baseSpace)) {
        return call.sent(locate_joints_as_asked(session.runtime, tracker, &info, &locations));
    }
    XrHandJointsLocateInfoEXT in_world = info;
    in_world.baseSpace = session.world().reference_space();
    const XrResult result =
        call.sent(locate_joints_as_asked(session.runtime, tracker, &in_world, &locations));
    if (XR_SUCCEEDED(result)) {
        JointAnswer(locations).move_into(reference_space_in(session, info.baseSpace, info.time));
    }
    return result;
}

const MovingHand* modelled_hand(Session& session, Side side, XrTime time) {
    return session.actions && session.actions->real_controller(side).model_hand(side, session.world(), time,
                                                                                session.scratch_hand)
               ? &session.scratch_hand
               : nullptr;
}

void supply_aim(Session& session, Side side, const XrHandJointsLocateInfoEXT& info, JointAnswer& answer) {
    const Timeline& timeline = session.pipeline().timeline();
    const Side held = session.pipeline().paired_with(side);
    if (!has_filtered_hand(session, side) || !timeline.newest().controllers[held].active) {
        return;
    }
    Located base;
    locate_in_world(session, info.baseSpace, info.time, base);
    if (has_all(base.flags, kPoseValid)) {
        const Pose ray = timeline.pose_at(held, kAimPose, Time(info.time)).motion.pose;
        answer.write_aim(side, inverse(base.motion.pose) * ray, timeline.newest().controllers[held]);
    }
}

}  // namespace

XrResult create_hand_tracker(Call& call, XrSession session, const XrHandTrackerCreateInfoEXT* info,
                             XrHandTrackerEXT* tracker) {
    const XrResult result = call.sent(call.xr.CreateHandTrackerEXT(session, info, tracker));
    if (XR_SUCCEEDED(result)) {
        const std::lock_guard lock(call.session->mutex);
        call.session->trackers[*tracker] = record_of_tracker(call.instance.runtime(), *info);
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
        return call.sent(locate_joints_as_asked(call.instance.runtime(), tracker, info, locations));
    }
    Session& session = *call.session;
    const std::lock_guard lock(session.mutex);
    session.step_for_query(info->time);
    const TrackerRecord& record = session.trackers.at(tracker);
    const settings::Offer& offer = session.settings().offers[record.side];
    const JointOffer joints = offer.enabled ? offer.joints : JointOffer::kRaw;
    const Unlinked unasked_aim(locations->next, XR_TYPE_HAND_TRACKING_AIM_STATE_FB,
                               !session.runtime.asked.aim);
    const Unlinked unasked_source(locations->next, XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT,
                                  !session.runtime.asked.data_source);
    JointAnswer answer(*locations);
    const bool can_give = record.joint_count != 0 && locations->jointCount == record.joint_count &&
                          asks_for_the_usual_joints(*info) && !answer.needs_raw_joints();
    const bool filtered = joints == JointOffer::kFiltered && can_give && record.takes_bare &&
                          has_filtered_hand(session, record.side);

    // A call down is a round trip, and the step has already made it for the usual query.
    XrResult result = XR_SUCCESS;
    if (!filtered || !answer.is_plain(kJointCount) || !session.is_healthy()) {
        result = ask_runtime(call, tracker, *info, *locations);
    }
    if (XR_FAILED(result)) {
        return result;
    }
    if (joints == JointOffer::kHidden) {
        answer.write_inactive();
        return result;
    }
    const MovingHand* hand = nullptr;
    if (filtered) {
        hand = &session.pipeline().hand_at(record.side, Time(info->time), session.scratch_hand);
    } else if (can_give && record.takes_modelled && locations->isActive == XR_FALSE) {
        hand = modelled_hand(session, record.side, info->time);
    }
    if (hand != nullptr) {
        Located base;
        if (const XrResult located = locate_in_world(session, info->baseSpace, info->time, base);
            XR_FAILED(located)) {
            return located;
        }
        answer.write(*hand, base, filtered ? JointOrigin::kBareHand : JointOrigin::kController);
    }
    if (offer.enabled && session.supplies_aim() && answer.lacks_aim()) {
        supply_aim(session, record.side, *info, answer);
    }
    return result;
}

}  // namespace barehand::layer
