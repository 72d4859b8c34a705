// The layer reads the eyes for those who point with them, and the app notices nothing of it.
#include "contract/checks.h"

namespace barehand::test {
namespace {

const std::string kEyeProfile = "/interaction_profiles/ext/eye_gaze_interaction";
const std::string kGazePath = "/user/eyes_ext/input/gaze_ext/pose";
const std::string kGazeAim = R"({"aim": {"source": "gaze"}})";
const std::string kExtension = XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME;

/// Shows the right hand for a second, with the eyes 20 degrees to one side of the head. Returns the last
/// frame.
trace::Frame look_aside(TestApp& app) {
    sim::Story story;
    story.right.hold(1);
    trace::Frame last;
    for (const trace::Frame& frame : story.frames()) {
        last = frame;
        last.eyes = frame.head.value() * Pose{sim::yaw_pitch_roll(20)};
        app.step(last);
    }
    return last;
}

float degrees_off(const Location& ray, const Pose& gaze) {
    return to_degrees(angle_between(forward_of(ray.pose.orientation), forward_of(gaze.orientation)));
}

XrPath profile_of_eyes(const TestApp& app) {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    check(xrGetCurrentInteractionProfile(app.session, app.path("/user/eyes_ext"), &state));
    return state.interactionProfile;
}

TEST(EyeGaze, AimsInEverySessionOfAnAppThatKnowsNothingOfEyes) {
    TestApp app({.config = kGazeAim});
    XrActionSet set = app.make_set("game");
    XrAction aim = app.make_action(set, "aim", kPose);
    app.suggest(kTouch, {{aim, "aim/pose"}});
    for (int session = 0; session < 2; ++session) {
        app.attach({set});
        XrSpace ray = app.make_space(aim, kRight);
        const trace::Frame shown = look_aside(app);
        EXPECT_LT(degrees_off(app.locate(ray), shown.eyes.value()), 1) << session;
        app.destroy_session();
        app.start_session();
    }
}

TEST(EyeGaze, IsSharedWithAnAppThatUsesItWhateverItsPriority) {
    for (const std::uint32_t priority : {0U, 5U}) {
        TestApp app({.config = kGazeAim, .extensions = {kExtension}});
        XrActionSet set = app.make_set("game", priority);
        XrAction aim = app.make_action(set, "aim", kPose);
        XrAction gaze = app.make_action(set, "gaze", kPose, {});
        app.suggest(kEyeProfile, {{gaze, kGazePath}});
        app.suggest(kTouch, {{aim, "aim/pose"}});
        app.attach({set});
        const trace::Frame shown = look_aside(app);
        EXPECT_LT(degrees_off(app.locate(app.make_space(aim, kRight)), shown.eyes.value()), 1) << priority;
        EXPECT_TRUE(app.is_pose_active(gaze));
        EXPECT_LT(degrees_off(app.locate(app.make_space(gaze, kEitherHand)), shown.eyes.value()), 0.1);
        EXPECT_EQ(app.text(profile_of_eyes(app)), kEyeProfile);
    }
}

TEST(EyeGaze, TheHeadAimsWhereTheRuntimeHasNoEyes) {
    TestApp app({.config = kGazeAim, .quirks = {"without:" + kExtension}});
    XrSpace ray = app.make_space(app.bind(kPose, "aim/pose"), kRight);
    app.attach_bound();
    const trace::Frame shown = look_aside(app);
    EXPECT_LT(degrees_off(app.locate(ray), shown.head.value()), 1);
}

TEST(EyeGaze, StaysHiddenFromAnAppThatDidNotAskForIt) {
    TestApp app({.config = kGazeAim});
    XrAction aim = app.bind(kPose, "aim/pose");
    EXPECT_EQ(result_of([&] { app.suggest(kEyeProfile, {{aim, kGazePath}}); }), XR_ERROR_PATH_UNSUPPORTED);
    app.attach_bound();
    look_aside(app);
    EXPECT_EQ(profile_of_eyes(app), XR_NULL_PATH);

    XrSystemEyeGazeInteractionPropertiesEXT eyes{XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT, nullptr,
                                                 7};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &eyes};
    check(xrGetSystemProperties(app.instance, app.system, &properties));
    EXPECT_EQ(eyes.supportsEyeGazeInteraction, 7);
}

TEST(EyeGaze, IsRecordedOnlyForThoseWhoPointWithIt) {
    for (const std::string& config : {kGazeAim, std::string("{}")}) {
        const Sandbox outside;
        const std::filesystem::path path = outside.folder() / "seen.jsonl";
        {
            TestApp app({.config = config,
                         .extensions = {kExtension},
                         .variables = {{"BAREHAND_RECORD", path.string()}}});
            app.bind(kPose, "aim/pose");
            app.attach_bound();
            look_aside(app);
        }
        const std::string recorded = read_file(path);
        EXPECT_NE(recorded.find(R"("head":[)"), std::string::npos);
        EXPECT_EQ(recorded.find(R"("eyes":[)") != std::string::npos, config == kGazeAim);
    }
}

}  // namespace
}  // namespace barehand::test
