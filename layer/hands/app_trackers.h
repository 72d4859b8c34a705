#pragma once

#include <map>

#include "core/pipeline/pipeline.h"
#include "layer/actions/session_actions.h"
#include "layer/hands/joint_answer.h"
#include "layer/spaces/space_resolver.h"
#include "settings/settings.h"

namespace barehand::layer {

/// What a query for joints is answered from, as of the latest step.
struct HandState {
    const settings::Settings& settings;
    const Pipeline& pipeline;
    const RawFrame& raw;
    const SessionActions* actions = nullptr;  // null before the attach
    bool is_worn = true;
    /// The runtime gave the step a result that the app should see too, such as XR_SESSION_LOSS_PENDING.
    bool has_runtime_warning = false;
    /// The runtime has filled in XR_FB_hand_tracking_aim at least once, so the layer need not.
    bool has_runtime_aim = false;
};

/// The hand trackers that the app has created, and the answers to its queries for joints.
class AppTrackers {
public:
    AppTrackers(const Runtime& runtime, World& world, const PublishedFrame& published, SpaceResolver& spaces)
        : runtime_(runtime), world_(world), published_(published), spaces_(spaces) {}

    void add(XrHandTrackerEXT tracker, const XrHandTrackerCreateInfoEXT& info);
    void remove(XrHandTrackerEXT tracker) { trackers_.erase(tracker); }

    /// Answers with filtered joints, the runtime's own, joints modelled around a controller, or none.
    XrResult locate_joints(const HandState& state, XrHandTrackerEXT tracker,
                           const XrHandJointsLocateInfoEXT& info, XrHandJointLocationsEXT& locations);

private:
    struct Tracker {
        Side side = kLeft;
        uint32_t joint_count = 0;  // 0 for a joint set that only the runtime can supply
        // The data sources that it accepts.
        bool takes_modelled = false;
        bool takes_bare = false;
    };

    bool has_filtered_hand(const HandState& state, Side side);
    XrResult ask_runtime(XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT& info,
                         XrHandJointLocationsEXT& locations);
    void supply_aim(const HandState& state, Side side, const XrHandJointsLocateInfoEXT& info,
                    JointAnswer& answer);

    const Runtime& runtime_;
    World& world_;
    const PublishedFrame& published_;
    SpaceResolver& spaces_;
    std::map<XrHandTrackerEXT, Tracker> trackers_;
    MovingHand scratch_;
};

}  // namespace barehand::layer
