// Actions on emulated controllers, profile by profile.
#include <gmock/gmock.h>

#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct ProfileCase {
    std::string profile;
    std::string trigger;
    std::string squeeze;
    std::string stick;
};

void PrintTo(const ProfileCase& tested, std::ostream* out) {
    *out << tested.profile.substr(tested.profile.rfind('/') + 1);
}

class EachProfile : public testing::TestWithParam<ProfileCase> {};

TEST_P(EachProfile, IsAnnouncedAndGivesEveryTypeOfAction) {
    const auto& [profile, trigger_path, squeeze_path, stick_path] = GetParam();
    TestApp app;
    XrAction click = app.bind(kBoolean, trigger_path, profile);
    XrAction pull = app.bind(kFloat, trigger_path, profile);
    XrAction pose = app.bind(kPose, "grip/pose", profile);
    XrAction grab = squeeze_path.empty() ? XR_NULL_HANDLE : app.bind(kFloat, squeeze_path, profile);
    XrAction stick = stick_path.empty() ? XR_NULL_HANDLE : app.bind(kVector, stick_path, profile);
    app.attach_bound();
    EXPECT_EQ(app.profile(kRight), "");

    app.hold(kRight, sim::relaxed(), 0.02);
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 1);
    EXPECT_EQ(app.profile(kRight), profile);
    EXPECT_EQ(app.profile(kLeft), "");
    EXPECT_TRUE(app.is_pose_active(pose, kRight));
    EXPECT_FALSE(app.is_pose_active(pose, kLeft));
    EXPECT_THAT(app.bound_sources(pose), ElementsAre("/user/hand/right/input/grip/pose"));

    app.hold(kRight, sim::pinch());
    EXPECT_TRUE(app.get_boolean(click, kRight).currentState);
    EXPECT_GE(app.get_float(pull).currentState, 0.9F);
    EXPECT_FALSE(app.get_boolean(click, kLeft).isActive);
    if (grab != XR_NULL_HANDLE) {
        app.hold(kRight, sim::relaxed());
        app.hold(kRight, sim::fist());
        EXPECT_GE(app.get_float(grab, kRight).currentState, 0.9F);
        EXPECT_EQ(app.get_float(pull, kRight).currentState, 0);
    }
    if (stick != XR_NULL_HANDLE) {
        sim::Story story;
        story.right.hold(0.4).shape(sim::pinch(kMiddle), 0.2).hold(0.2).move_by({0, 0, -0.1F}, 0.3).hold(0.2);
        app.play(story);
        EXPECT_NEAR(app.get_vector(stick, kRight).currentState.y, 1, 0.01);
        EXPECT_NEAR(app.get_vector(stick, kRight).currentState.x, 0, 0.05);
    }
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 0);
}

INSTANTIATE_TEST_SUITE_P(Actions, EachProfile,
                         testing::Values(ProfileCase{kTouch, "trigger/value", "squeeze/value", "thumbstick"},
                                         ProfileCase{kValveIndex, "trigger", "squeeze/force", "thumbstick"},
                                         ProfileCase{kVive, "trigger/click", "squeeze/click", "trackpad"},
                                         ProfileCase{kMicrosoftMotion, "trigger", "squeeze", "thumbstick"},
                                         ProfileCase{kSimple, "select/click", "", ""}));

TEST(Actions, TouchIsChosenWhateverTheOrderAndOtherProfilesActionsStayInactive) {
    for (const auto& order : {std::array{kSimple, kVive, kTouch}, std::array{kTouch, kVive, kSimple}}) {
        TestApp app;
        XrActionSet set = app.make_set("all");
        std::map<std::string, XrAction> poses;
        for (const std::string& profile : order) {
            poses[profile] = app.make_action(set, "pose" + std::to_string(poses.size()), kPose);
            app.suggest(profile, {{poses[profile], "grip/pose"}});
        }
        app.attach({set});
        app.hold(kLeft, sim::relaxed());
        EXPECT_EQ(app.profile(kLeft), kTouch);
        EXPECT_TRUE(app.is_pose_active(poses[kTouch]));
        EXPECT_FALSE(app.is_pose_active(poses[kVive]));
        EXPECT_THAT(app.bound_sources(poses[kVive]), IsEmpty());
    }
}

TEST(Actions, EachPressAndReleaseIsOneEdgeWithItsTime) {
    TestApp app;
    XrAction click = app.bind(kBoolean, "trigger");
    app.attach_bound();
    sim::Story story({.noise_mm = 0.5F});
    story.right.hold(0.3).shape(sim::pinch(), 0.2).hold(0.3).shape(sim::relaxed(), 0.2).hold(0.3);
    std::vector<bool> edges;
    XrTime changed_at = 0;
    app.play(story, [&](const trace::Frame&) {
        const XrActionStateBoolean state = app.get_boolean(click, kRight);
        if (state.changedSinceLastSync != XR_FALSE) {
            edges.push_back(state.currentState != XR_FALSE);
            changed_at = app.time();
        }
        EXPECT_TRUE(changed_at == 0 || state.lastChangeTime == changed_at);
        app.sync();
        EXPECT_FALSE(app.get_boolean(click, kRight).changedSinceLastSync);
    });
    EXPECT_THAT(edges, ElementsAre(true, false));
}

TEST(Actions, AHandThatAppearsClosedPressesOnlyOnceItHasClosedAfresh) {
    TestApp app;
    XrAction grab = app.bind(kBoolean, "squeeze");
    app.attach_bound();
    sim::Story story;
    story.right.shape(sim::fist()).hold(0.5).shape(sim::relaxed(), 0.2).shape(sim::fist(), 0.2).hold(0.2);
    int presses = 0;
    app.play(story, [&](const trace::Frame&) {
        presses += static_cast<int>(app.get_boolean(grab).changedSinceLastSync);
    });
    EXPECT_EQ(presses, 1);
    EXPECT_TRUE(app.get_boolean(grab).currentState);
}

TEST(Actions, AHandThatStaysAwayGivesOneReleaseEdgeThenGoesInactiveAndKeepsItsProfile) {
    TestApp app;
    XrAction grab = app.bind(kBoolean, "squeeze");
    app.attach_bound();
    app.hold(kRight, sim::fist());
    sim::Story story;
    story.right.from_now([](trace::Hand& hand) { hand.active = false; }).hold(2);
    std::vector<std::string> states;
    app.play(story, [&](const trace::Frame&) {
        const XrActionStateBoolean state = app.get_boolean(grab, kRight);
        const std::string name = state.isActive == XR_FALSE               ? "inactive"
                                 : state.changedSinceLastSync != XR_FALSE ? "edge"
                                 : state.currentState != XR_FALSE         ? "held"
                                                                          : "up";
        if (states.empty() || states.back() != name) {
            states.push_back(name);
        }
    });
    EXPECT_THAT(states, ElementsAre("held", "edge", "inactive"));
    EXPECT_EQ(app.profile(kRight), kTouch);
}

TEST(Actions, SourcesAreFullPathsWithNames) {
    TestApp app;
    XrAction click = app.bind(kBoolean, "trigger");
    app.attach_bound();
    app.hold(kLeft, sim::relaxed());
    app.hold(kRight, sim::relaxed());
    EXPECT_THAT(app.bound_sources(click), UnorderedElementsAre("/user/hand/left/input/trigger/value",
                                                               "/user/hand/right/input/trigger/value"));
    EXPECT_EQ(app.source_name("/user/hand/left/input/trigger/value"),
              "Left Hand Oculus Touch Controller Trigger");
    EXPECT_EQ(
        app.source_name("/user/hand/right/input/trigger/value", XR_INPUT_SOURCE_LOCALIZED_NAME_USER_PATH_BIT),
        "Right Hand");
}

TEST(Actions, WithoutFocusEverythingIsInactive) {
    TestApp app;
    XrAction grab = app.bind(kFloat, "squeeze/value");
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    app.attach_bound();
    sim::Story story;
    story.right.hold(0.2).shape(sim::fist(), 0.2).hold(1);
    story.unfocus(0.6, 0.8);
    app.play(story, [&](const trace::Frame& frame) {
        EXPECT_EQ(app.get_float(grab).isActive != XR_FALSE, frame.focused);
        EXPECT_EQ(app.locate_hand(tracker).active, frame.focused);
    });
    EXPECT_EQ(app.get_float(grab).currentState, 0);
    app.hold(kRight, sim::fist());
    EXPECT_EQ(app.get_float(grab).currentState, 1);
}

}  // namespace
}  // namespace barehand::test
