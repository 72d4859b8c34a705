#pragma once

#include <gmock/gmock.h>

#include <array>
#include <string>
#include <vector>

#include "support/test_app.h"

// Helpers that the tests of OpenXR's rules share.
namespace barehand::test {

using replay::from_xr;
using replay::kPoseTracked;
using replay::kPoseValid;
using replay::to_xr;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using RuntimeQuirks = std::vector<std::string>;

inline const std::string kHandTracking = XR_EXT_HAND_TRACKING_EXTENSION_NAME;
inline const std::string kDataSource = XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME;
inline const std::string kHandAim = XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME;
inline const std::string kHandInteraction = "/interaction_profiles/ext/hand_interaction_ext";
inline const Pose kSomeOffset{sim::yaw_pitch_roll(30, 10, -20), {0.1F, -0.2F, 0.3F}};

inline testing::AssertionResult same_pose(const Pose& seen, const Pose& expected, float within_mm = 0.1F) {
    const float apart_mm = to_mm((seen.position - expected.position).norm());
    const float apart_deg = to_degrees(seen.orientation.angularDistance(expected.orientation));
    return testing::AssertionResult(apart_mm <= within_mm && apart_deg <= within_mm)
           << apart_mm << " mm and " << apart_deg << " degrees apart";
}

inline void hide(trace::Hand& hand) { hand.active = hand.tracked = false; }

/// Both hands, relaxed and at rest.
inline sim::Story both_hands(double seconds = 0.3) {
    sim::Story story;
    story.left.hold(seconds);
    story.right.hold(seconds);
    return story;
}

/// The sequence of distinct states that a boolean action goes through: "inactive", "up", "press", "held" or
/// "release".
inline std::vector<std::string> states_through(TestApp& app, const sim::Story& story, XrAction action,
                                               app::Subaction hand) {
    std::vector<std::string> states;
    app.play(story, [&](const trace::Frame&) {
        const XrActionStateBoolean state = app.get_boolean(action, hand);
        const bool down = state.currentState != XR_FALSE;
        const std::string name = state.isActive == XR_FALSE               ? "inactive"
                                 : state.changedSinceLastSync != XR_FALSE ? (down ? "press" : "release")
                                                                          : (down ? "held" : "up");
        if (states.empty() || states.back() != name) {
            states.push_back(name);
        }
    });
    return states;
}

inline XrHandTrackerEXT tracker_for(const TestApp& app, Side side,
                                    std::vector<XrHandTrackingDataSourceEXT> sources) {
    const XrHandTrackingDataSourceInfoEXT info{XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT, nullptr,
                                               static_cast<uint32_t>(sources.size()), sources.data()};
    return app.make_tracker(side, &info);
}

}  // namespace barehand::test
