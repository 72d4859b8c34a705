// What a per-app file can say about what the app is given.
#include <gmock/gmock.h>

#include "support/seen.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kOwnFile = "config/barehand/apps/test.json";

sim::Story two_noisy_fists() {
    sim::Story story({.noise_mm = 1});
    for (const Side side : kSides) {
        story.hand(side).hold(0.5).shape(sim::fist(), 0.2).hold(0.5);
    }
    return story;
}

/// How far the right wrist that the app saw is from the tracker's.
float filter_offset_m(const Seen& seen) {
    return (seen.frames.back().hands[kRight].joints[kWrist].pose.position -
            two_noisy_fists().frames().back().hands[kRight].joints[kWrist].pose.position)
        .norm();
}

TEST(PerApp, ADamagedFileThatSaysOffPressesNothing) {
    const Options options{.files = {{"config/barehand/config.json", R"({"enabled": false,})"}}};
    const Seen seen = watch(two_noisy_fists(), options);
    EXPECT_THAT(seen.pressed(), IsEmpty());
    EXPECT_LT(filter_offset_m(seen), 1e-6);
}

TEST(PerApp, TheDebugLogSaysWhereSettingsCameFromAndWhatWasPressed) {
    Options options{.files = {{kOwnFile, R"({"left": {"aim": {"drag_deg": 9}}})"}}};
    EXPECT_THAT(watch(two_noisy_fists(), options).log, testing::Not(testing::HasSubstr("debug")));
    options.variables = {{"BAREHAND_LOG", "debug"}};
    // The last lines are written as the app ends.
    testing::internal::CaptureStderr();
    watch(two_noisy_fists(), options);
    const std::string log = testing::internal::GetCapturedStderr();
    for (const char* line :
         {"looked for .*config.json: No such file", "left.aim.drag_deg = 9, from .*test.json",
          " s: right: source hand; quality good; .*pressed squeeze"}) {
        EXPECT_THAT(log, testing::ContainsRegex(line));
    }
}

TEST(PerApp, EnabledLimitsAGlobalOptInToListedApps) {
    Options options{.files = {{"config/barehand/config.json", R"({"enabled": false})"},
                              {"config/barehand/apps/Listed.json", R"({"enabled": true})"}}};
    const Seen unlisted = watch(two_noisy_fists(), options);
    EXPECT_THAT(unlisted.pressed(), IsEmpty());
    EXPECT_LT(filter_offset_m(unlisted), 1e-6);

    options.extensions.clear();
    EXPECT_EQ(TestApp(options).runtime().calls("xrCreateHandTrackerEXT"), 0);
    Options disabled = options;
    disabled.files["config/barehand/switches/test.json"] = R"({"enabled": false})";
    EXPECT_FALSE(TestApp(disabled).runtime().is_enabled(XR_EXT_HAND_TRACKING_EXTENSION_NAME));

    options.app_name = "Listed";
    TestApp listed(options);
    XrAction grab = listed.bind(kBoolean, "squeeze");
    listed.attach_bound();
    listed.hold(kRight, sim::fist());
    EXPECT_TRUE(listed.get_boolean(grab).currentState);
}

TEST(PerApp, EnabledCanLeaveOneHandAlone) {
    const Seen seen = watch(two_noisy_fists(), {.config = R"({"right": {"enabled": false}})"});
    EXPECT_THAT(seen.pressed(), ElementsAre("left squeeze/value"));
    EXPECT_LT(filter_offset_m(seen), 1e-6);
}

TEST(PerApp, JointsAreFilteredRawOrHiddenWhileGesturesWorkAllTheSame) {
    for (const std::string joints : {"filtered", "raw", "hidden"}) {
        const Seen seen = watch(two_noisy_fists(), {.config = R"({"joints": ")" + joints + "\"}"});
        EXPECT_EQ(seen.presses.size(), 2) << joints;
        EXPECT_EQ(seen.frames.back().hands[kRight].active, joints != "hidden");
        if (joints != "hidden") {
            EXPECT_EQ(filter_offset_m(seen) > 1e-6, joints == "filtered");
        }
    }
}

TEST(PerApp, TheFirstListedProfileThatTheAppSuggestsIsPresented) {
    for (const auto& [listed, presented] :
         {std::pair{R"(["valve/index_controller", "khr/simple_controller", "htc/vive_controller"])", kSimple},
          {R"("htc/vive_controller")", kVive},
          {R"(["valve/index_controller"])", kTouch}}) {
        TestApp app({.files = {{kOwnFile, std::string(R"({"profiles": )") + listed + "}"}}});
        XrAction click = app.bind(kBoolean, "trigger", kTouch);
        app.bind(click, "trigger/click", kVive);
        app.bind(click, "select/click", kSimple);
        app.attach_bound();
        app.hold(kRight, sim::pinch());
        EXPECT_EQ(app.profile(kRight), presented);
        EXPECT_TRUE(app.get_boolean(click).currentState) << presented;
    }
}

TEST(PerApp, OfTwoSwitchesUnderItsTwoNamesTheLaterStands) {
    for (const std::string later : {"test", "config_tests"}) {
        const Sandbox home(
            {.files = {{"config/barehand/switches/test.json", R"({"enabled": true})"},
                       {"config/barehand/switches/config_tests.json", R"({"enabled": false})"}}});
        const auto file = home.folder() / "config/barehand/switches" / (later + ".json");
        std::filesystem::last_write_time(file,
                                         std::filesystem::last_write_time(file) + std::chrono::seconds(2));
        const app::App game("test", XR_API_VERSION_1_0, {});
        EXPECT_EQ(home.log().find("is false for this app") == std::string::npos, later == "test")
            << home.log();
    }
}

}  // namespace
}  // namespace barehand::test
