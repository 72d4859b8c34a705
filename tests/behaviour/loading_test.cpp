// When the layer takes part, and when it stays out of the way.
#include <gmock/gmock.h>

#include <sstream>

#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::SizeIs;

/// Puts layer_below.cpp between Barehand and the runtime.
class LayerBelow {
public:
    [[nodiscard]] Options added_to(Options options) const {
        options.files["data/openxr/1/api_layers/implicit.d/below.json"] =
            R"({"file_format_version": "1.0.0", "api_layer": {"name": "XR_APILAYER_TEST_below",
                "api_version": "1.0", "implementation_version": "1", "disable_environment": "NO_BELOW",
                "library_path": ")" LAYER_BELOW R"("}})";
        options.variables["LAYER_BELOW_LOG"] = folder_.path() / "lists";
        return options;
    }

    /// The extensions of each xrCreateInstance that has reached it.
    [[nodiscard]] std::vector<std::string> lists() const {
        std::istringstream text(read_file(folder_.path() / "lists"));
        std::vector<std::string> lines;
        for (std::string line; std::getline(text, line);) {
            lines.push_back(line);
        }
        return lines;
    }

private:
    platform::TemporaryFolder folder_;
};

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
    for (const auto& [quirk, reason] : {std::pair{"no_hand_tracking", "does not offer XR_EXT_hand_tracking"},
                                        {"system_without_hands", "does not support hand tracking"},
                                        {"tracker_creation_fails", "would not create hand trackers"}}) {
        TestApp app({.quirks = {quirk}, .extensions = {}});
        XrAction trigger = app.bind(kFloat, "trigger/value");
        EXPECT_FALSE(a_fist_squeezes(app)) << quirk;
        EXPECT_EQ(app.profile(kRight), "") << quirk;
        sim::Story story;
        story.left.pick_up().press("trigger/value", 0.7F).hold(0.1);
        app.play(story);
        EXPECT_EQ(app.get_float(trigger, kLeft).currentState, 0.7F) << quirk;
        EXPECT_THAT(app.log(), HasSubstr(reason));
    }
}

TEST(Loading, EveryMixOfOptionalExtensionsIsFoundWithoutARefusal) {
    const std::array<std::string, 3> optional{"XR_EXT_hand_tracking_data_source", "XR_FB_hand_tracking_aim",
                                              "XR_KHR_convert_timespec_time"};
    for (unsigned missing = 0; missing < 8; ++missing) {
        Options options{.extensions = {}};
        for (unsigned index = 0; index < 3; ++index) {
            if ((missing >> index & 1U) != 0) {
                options.quirks.push_back("without:" + optional[index]);
            }
        }
        const LayerBelow below;
        TestApp app(below.added_to(options));
        EXPECT_THAT(below.lists(), SizeIs(1)) << missing;
        EXPECT_TRUE(a_fist_squeezes(app)) << missing;
        for (unsigned index = 0; index < 3; ++index) {
            EXPECT_EQ(app.runtime().is_enabled(optional[index]), (missing >> index & 1U) == 0) << missing;
        }
    }
}

TEST(Loading, AnAppThatTakesTheOfferOfAimStartsOnARuntimeWithoutIt) {
    for (const char* wish : {"1", "0"}) {
        const Options options{.quirks = {"without:XR_FB_hand_tracking_aim"},
                              .extensions = {"XR_EXT_hand_tracking", "XR_FB_hand_tracking_aim"},
                              .variables = {{"BAREHAND_ENABLE", wish}}};
        EXPECT_TRUE(TestApp(options).runtime().is_enabled("XR_EXT_hand_tracking"));
        const LayerBelow below;
        EXPECT_TRUE(TestApp(below.added_to(options)).runtime().is_enabled("XR_EXT_hand_tracking"));
    }
}

TEST(Loading, ALayerBelowIsAskedForTheHandsThatTheRuntimeLacks) {
    const LayerBelow below;
    const TestApp app(below.added_to({.quirks = {"no_hand_tracking"},
                                      .extensions = {},
                                      .variables = {{"LAYER_BELOW_KEEPS", "XR_EXT_hand_tracking"}}}));
    EXPECT_THAT(below.lists().back(), HasSubstr("XR_EXT_hand_tracking "));
    EXPECT_TRUE(app.runtime().is_enabled("XR_KHR_convert_timespec_time"));
}

TEST(Loading, TheAppsOwnListIsTheLastResort) {
    const LayerBelow below;
    const TestApp app(below.added_to({.quirks = {"no_hand_tracking"}, .extensions = {}}));
    EXPECT_EQ(below.lists().back(), "XR_MND_headless ");
}

TEST(Loading, SwitchedOffItSendsTheAppsOwnListOnce) {
    const LayerBelow below;
    const TestApp app(
        below.added_to({.extensions = {"XR_FB_hand_tracking_aim"}, .variables = {{"BAREHAND_ENABLE", "0"}}}));
    EXPECT_THAT(below.lists(), ElementsAre(AllOf(HasSubstr("aim"), Not(HasSubstr("XR_EXT")))));
}

TEST(Loading, WhereTheLayerWillNotOpenTheShimStartsTheAppWithOrWithoutAim) {
    namespace fs = std::filesystem;
    const platform::TemporaryFolder folder;
    const app::Installation copy{folder.path()};
    fs::create_directories(copy.private_dir());
    for (const char* part : {"shim", "xdg"}) {
        fs::copy(build_tree().private_dir() / part, copy.private_dir() / part,
                 fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    }
    const std::string listed_twice = copy.layer_data_dir().string() + ":" + copy.layer_data_dir().string();
    for (const bool has_aim : {true, false}) {
        Options options{.extensions = {"XR_EXT_hand_tracking", "XR_FB_hand_tracking_aim"},
                        .variables = {{"XDG_DATA_DIRS", listed_twice}}};
        if (!has_aim) {
            options.quirks = {"without:XR_FB_hand_tracking_aim"};
        }
        const LayerBelow below;
        TestApp app(below.added_to(options));
        EXPECT_FALSE(a_fist_squeezes(app));
        EXPECT_EQ(app.runtime().is_enabled("XR_FB_hand_tracking_aim"), has_aim);
        EXPECT_THAT(below.lists().back(), HasSubstr("XR_EXT_hand_tracking "));
    }
}

TEST(Loading, AShimThatIsReachedThroughALinkFindsTheLayer) {
    const platform::TemporaryFolder folder;
    const std::filesystem::path link = folder.path() / "shim.so";
    std::filesystem::create_symlink(build_tree().private_dir() / SHIM_FILE, link);
    const std::string manifest = R"({"file_format_version": "1.0.0", "api_layer": {
        "name": "XR_APILAYER_NOVENDOR_barehand", "api_version": "1.1", "implementation_version": "1",
        "disable_environment": "BAREHAND_DISABLE", "library_path": ")" +
                                 link.string() + R"("}})";
    TestApp app({.files = {{"data/openxr/1/api_layers/implicit.d/linked.json", manifest}},
                 .variables = {{"XDG_DATA_DIRS", folder.path()}}});
    EXPECT_TRUE(a_fist_squeezes(app));
}

TEST(Loading, ARuntimeWithoutAStageOrFrameTimesOrTrackedFlagsStillWorks) {
    for (const char* quirk : {"no_stage", "no_display_time", "never_tracked", "sticky_profile"}) {
        TestApp app({.quirks = {quirk}});
        EXPECT_TRUE(a_fist_squeezes(app)) << quirk;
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
