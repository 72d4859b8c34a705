// When the layer takes part, and when it stays out of the way.
#include <gmock/gmock.h>

#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::HasSubstr;

bool a_fist_squeezes(TestApp& app) {
    XrAction grab = app.bind(kFloat, "squeeze/value");
    app.attach_bound();
    app.hold(kRight, sim::fist());
    return app.get_float(grab, kRight).currentState > 0.9F;
}

TEST(Loading, AnAppThatNeverAskedForHandsGetsThemAsControllers) {
    TestApp app({.extensions = {}});
    EXPECT_TRUE(a_fist_squeezes(app));
}

TEST(Loading, FunctionsOfExtensionsThatTheAppDidNotEnableStayUnsupported) {
    const TestApp app({.extensions = {}});
    ASSERT_TRUE(app.runtime().is_enabled(XR_EXT_HAND_TRACKING_EXTENSION_NAME));
    for (const char* name :
         {"xrCreateHandTrackerEXT", "xrDestroyHandTrackerEXT", "xrLocateHandJointsEXT",
          "xrConvertTimespecTimeToTimeKHR", "xrConvertTimeToTimespecTimeKHR", "xrLocateSpacesKHR"}) {
        PFN_xrVoidFunction function = [] {};
        EXPECT_EQ(xrGetInstanceProcAddr(app.instance, name, &function), XR_ERROR_FUNCTION_UNSUPPORTED)
            << name;
        EXPECT_EQ(function, nullptr) << name;
    }
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
    check(xrGetSystemProperties(app.instance, app.system, &properties));
    EXPECT_EQ(hands.supportsHandTracking, XR_FALSE);
}

TEST(Loading, SwitchedOffItAddsNothing) {
    using Variables = std::map<std::string, std::string>;
    for (const Variables& variables :
         {Variables{{"BAREHAND_ENABLE", "0"}}, Variables{{"BAREHAND_ENABLE", ""}},
          Variables{{"BAREHAND_DISABLE", "1"}}}) {
        TestApp app({.extensions = {}, .variables = variables});
        EXPECT_FALSE(a_fist_squeezes(app));
        EXPECT_FALSE(app.runtime().is_enabled(XR_EXT_HAND_TRACKING_EXTENSION_NAME));
        EXPECT_EQ(app.log(), "");
    }
}

TEST(Loading, WithoutHandTrackingTheAppRunsAsIfTheLayerWereAbsentAndTheLogSaysWhy) {
    for (const auto& [habit, reason] : {std::pair{"no_hand_tracking", "does not offer XR_EXT_hand_tracking"},
                                        {"system_without_hands", "does not support hand tracking"},
                                        {"tracker_creation_fails", "would not create hand trackers"}}) {
        TestApp app({.habits = {habit}, .extensions = {}});
        XrAction trigger = app.bind(kFloat, "trigger/value");
        EXPECT_FALSE(a_fist_squeezes(app)) << habit;
        EXPECT_EQ(app.profile(kRight), "") << habit;
        sim::Story story;
        story.left.pick_up().press("trigger/value", 0.7F).hold(0.1);
        app.play(story);
        EXPECT_EQ(app.get_float(trigger, kLeft).currentState, 0.7F) << habit;
        EXPECT_THAT(app.log(), HasSubstr(reason));
    }
}

TEST(Loading, EveryMixOfOptionalExtensionsIsFound) {
    const std::array<std::string, 3> optional{"XR_EXT_hand_tracking_data_source", "XR_FB_hand_tracking_aim",
                                              "XR_KHR_convert_timespec_time"};
    for (unsigned missing = 0; missing < 8; ++missing) {
        Options options{.extensions = {}};
        for (unsigned index = 0; index < 3; ++index) {
            if ((missing >> index & 1U) != 0) {
                options.habits.push_back("without:" + optional[index]);
            }
        }
        TestApp app(options);
        EXPECT_TRUE(a_fist_squeezes(app)) << missing;
        for (unsigned index = 0; index < 3; ++index) {
            EXPECT_EQ(app.runtime().is_enabled(optional[index]), (missing >> index & 1U) == 0) << missing;
        }
    }
}

TEST(Loading, ARuntimeWithoutAStageOrFrameTimesOrTrackedFlagsStillWorks) {
    for (const char* habit : {"no_stage", "no_display_time", "never_tracked", "sticky_profile"}) {
        TestApp app({.habits = {habit}});
        EXPECT_TRUE(a_fist_squeezes(app)) << habit;
    }
}

TEST(Loading, FoundTwiceItRunsOnce) {
    const std::string build = (build_tree().layer_data_dir()).string();
    TestApp app({.variables = {{"XDG_DATA_DIRS", build + ":" + build}}});
    EXPECT_TRUE(a_fist_squeezes(app));
    const std::string log = app.log();
    EXPECT_THAT(log, HasSubstr("layers below: none"));
    EXPECT_EQ(log.find("tracking hands"), log.rfind("tracking hands"));
}

TEST(Loading, AnAppsNameCannotForgeALogLine) {
    const TestApp app({.app_name = "game\nbarehand: error: forged"});
    EXPECT_THAT(app.log(), HasSubstr("game\\x0abarehand"));
}

}  // namespace
}  // namespace barehand::test
