// The replay runtime by itself, through the loader.
#include <gmock/gmock.h>

#include <thread>

#include "support/seen.h"
#include "support/test_app.h"
#include "tools/replay_runtime/quirks.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;

TEST(ReplayRuntime, WithoutTheLayerAnAppSeesRawJointsAndOnlyRealControllers) {
    sim::Story story({.noise_mm = 1});
    story.right.shape(sim::fist(), 0.2).lose(0.1).hold(0.3);
    story.left.hold(0.1).pick_up().hold(0.1).press("x/click").hold(0.2).release("x/click");
    const auto raw = story.frames();
    const Seen seen = watch(raw, {.layer = false});
    for (std::size_t index = 0; index < raw.size(); ++index) {
        const trace::Hand& given = raw[index].hands[kRight];
        const trace::Hand& got = seen.frames[index].hands[kRight];
        ASSERT_EQ(got.active, given.active);
        EXPECT_TRUE(!got.active ||
                    got.joints[kIndexTip].pose.position == given.joints[kIndexTip].pose.position);
        EXPECT_FALSE(got.controller.active);
    }
    ASSERT_THAT(seen.pressed(), ElementsAre("left x/click"));
    EXPECT_NEAR(seen.presses[0].from_s, 0.2, 1e-6);
    EXPECT_NEAR(seen.presses[0].to_s.value(), 0.4, 1e-6);
    EXPECT_FALSE(seen.controller(kLeft, 0.05).active);
    EXPECT_EQ(seen.controller(kLeft, 0.6).aim->position, raw.back().hands[kLeft].device.aim->position);
}

std::vector<XrSessionState> states_of(TestApp& app) {
    std::vector<XrSessionState> states;
    for (const auto& event :
         app.take_events_of<XrEventDataSessionStateChanged>(XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED)) {
        states.push_back(event.state);
    }
    return states;
}

/// The head and the right wrist both move along x at 1 m/s.
trace::Frame gliding(double time_s) {
    trace::Frame frame{trace::from_seconds(time_s),
                       Pose{Quat::Identity(), Vec3(static_cast<float>(time_s), 0, 0)}};
    frame.hands[kRight].active = frame.hands[kRight].tracked = true;
    frame.hands[kRight].joints = sim::joints_of(sim::flat(), kRight, *frame.head);
    return frame;
}

TEST(ReplayRuntime, PlaysAFileAFrameAtATimeAndThenEndsTheSession) {
    const Sandbox files;
    const auto path =
        files.write("a.jsonl", R"({"format":"hand-trace","version":1,"runtime_habits":["no_stage"]}
        {"t":0,"head":[1,0,0,0,0,0,1]}
        {"t":500,"focused":false})");
    TestApp app({.layer = false, .variables = {{replay::kTraceVariable, path.string()}}});
    EXPECT_EQ(result_of([&] { app.make_space(XR_REFERENCE_SPACE_TYPE_STAGE); }),
              XR_ERROR_REFERENCE_SPACE_UNSUPPORTED);
    EXPECT_THAT(states_of(app),
                ElementsAre(XR_SESSION_STATE_IDLE, XR_SESSION_STATE_READY, XR_SESSION_STATE_SYNCHRONIZED,
                            XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_FOCUSED));
    const XrSpace view = app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW);
    app.next_frame();
    const XrTime first = app.time();
    EXPECT_EQ(app.locate(view).pose.position.x(), 1);
    app.next_frame();
    EXPECT_EQ(app.time(), first + 500);
    EXPECT_EQ(app.locate(view).flags, 0U);
    EXPECT_THAT(states_of(app), ElementsAre(XR_SESSION_STATE_VISIBLE));
    app.next_frame();
    EXPECT_EQ(xrEndSession(app.session), XR_SUCCESS);
    EXPECT_THAT(states_of(app), ElementsAre(XR_SESSION_STATE_SYNCHRONIZED, XR_SESSION_STATE_STOPPING,
                                            XR_SESSION_STATE_IDLE, XR_SESSION_STATE_EXITING));
}

TEST(ReplayRuntime, ServesHistoryAndNeverLooksAhead) {
    TestApp app({.layer = false});
    const XrSpace view = app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW, {Quat::Identity(), Vec3(0, 2, 0)});
    const XrHandTrackerEXT tracker = app.make_tracker(kRight);
    for (int index = 0; index <= 100; ++index) {
        app.next_frame(gliding(index * 0.01));
    }
    app.runtime().push(gliding(1.01));
    EXPECT_EQ(app.locate(view, app.local, app.time() + 1'000'000'000).pose.position, Vec3(1, 2, 0));
    EXPECT_FLOAT_EQ(app.locate(view, app.local, app.time() - 55'000'000).pose.position.x(), 0.94F);
    EXPECT_NEAR(app.locate(view).velocity.linear.x(), 1, 1e-4);
    EXPECT_NEAR(app.locate(app.local, view).velocity.linear.x(), -1, 1e-4);
    EXPECT_NEAR(app.locate_hand(tracker).velocities[kIndexTip].linear.x(), 1, 1e-4);
    const MovingHand from_head = app.locate_hand(tracker, view);
    EXPECT_TRUE(from_head.joints[kWrist].pose.position.isApprox(Vec3(0, -2, 0)));
    EXPECT_NEAR(from_head.velocities[kWrist].linear.norm(), 0, 1e-4);
    EXPECT_EQ(result_of([&] { app.locate_hand(tracker, view, 0); }), XR_ERROR_TIME_INVALID);

    const XrTime before = app.time();
    app.next_frame(gliding(0));
    EXPECT_EQ(app.time(), before + 10'000'000);
}

TEST(ReplayRuntime, LocatesManySpacesAndTheViews) {
    TestApp app({.layer = false, .extensions = {XR_KHR_LOCATE_SPACES_EXTENSION_NAME}});
    app.next_frame(gliding(3));
    EXPECT_EQ(app.xr.xrLocateHandJointsEXT, nullptr);
    const std::array spaces{app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW), app.local};
    std::array<XrSpaceLocationData, 2> places{};
    const XrSpacesLocateInfo info{
        XR_TYPE_SPACES_LOCATE_INFO, nullptr, app.local, app.time(), 2, spaces.data()};
    XrSpaceLocations locations{XR_TYPE_SPACE_LOCATIONS, nullptr, 2, places.data()};
    ASSERT_EQ(app.xr.xrLocateSpacesKHR(app.session, &info, &locations), XR_SUCCESS);
    EXPECT_EQ(places[0].pose.position.x, 3);
    EXPECT_EQ(places[1].pose.position.x, 0);
    locations.locationCount = 1;
    EXPECT_EQ(app.xr.xrLocateSpacesKHR(app.session, &info, &locations), XR_ERROR_VALIDATION_FAILURE);

    const XrViewLocateInfo wanted{XR_TYPE_VIEW_LOCATE_INFO, nullptr,
                                  XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, app.time(), app.local};
    XrViewState state{XR_TYPE_VIEW_STATE};
    std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
    std::uint32_t count = 0;
    EXPECT_EQ(xrLocateViews(app.session, &wanted, &state, 1, &count, views.data()),
              XR_ERROR_SIZE_INSUFFICIENT);
    ASSERT_EQ(xrLocateViews(app.session, &wanted, &state, count, &count, views.data()), XR_SUCCESS);
    EXPECT_FLOAT_EQ(views[1].pose.position.x, 3.032F);

    const XrCompositionLayerQuad quad{
        .type = XR_TYPE_COMPOSITION_LAYER_QUAD, .space = spaces[0], .pose = views[1].pose};
    app.end_frame({reinterpret_cast<const XrCompositionLayerBaseHeader*>(&quad)});
    EXPECT_EQ(app.runtime().layers().at(0).space_in_world.value().position.x(), 3);
    EXPECT_EQ(result_of([&] { app.end_frame(); }), XR_ERROR_CALL_ORDER_INVALID);
}

TEST(ReplayRuntime, ARecentreMovesLocalFromItsTimeOn) {
    TestApp app({.layer = false});
    const XrSpace stage = app.make_space(XR_REFERENCE_SPACE_TYPE_STAGE);
    for (const float x_m : {1.0F, 3.0F}) {
        app.take_events();
        app.next_frame({.recentre = Pose{Quat::Identity(), Vec3(x_m, 0, 0)}});
    }
    const auto events = app.take_events_of<XrEventDataReferenceSpaceChangePending>(
        XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(events[0].poseInPreviousSpace.position.x, 2);
    EXPECT_EQ(app.locate(app.local, stage, events[0].changeTime).pose.position.x(), 3);
    EXPECT_EQ(app.locate(app.local, stage, events[0].changeTime - 1).pose.position.x(), 1);
}

TEST(ReplayRuntime, TheObserverStaysInTheTracesWorldThroughARecentre) {
    sim::Story story;
    story.right.pick_up().hold(0.2);
    story.recentre(0.1, {sim::yaw_pitch_roll(90), Vec3(1, 0, 2)});
    const Seen seen = watch(story, {.layer = false});
    EXPECT_TRUE(seen.hand(kRight, 0.2).joints[kPalm].pose.position.isApprox(story.right.place_of(kPalm)));
    EXPECT_TRUE(
        seen.controller(kRight, 0.2).grip->position.isApprox(seen.controller(kRight, 0).grip->position));
}

TEST(ReplayRuntime, ReportsTheDataSourceAndItsOwnAim) {
    TestApp app(
        {.layer = false,
         .extensions = {XR_EXT_HAND_TRACKING_EXTENSION_NAME, XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME,
                        XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME}});
    std::array sources{XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT,
                       XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT};
    XrHandTrackingDataSourceInfoEXT wanted{XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT, nullptr, 2,
                                           sources.data()};
    const XrHandTrackerEXT any = app.make_tracker(kRight, &wanted);
    wanted.requestedDataSourceCount = 1;
    const XrHandTrackerEXT bare_only = app.make_tracker(kRight, &wanted);
    trace::Frame frame = gliding(2);
    frame.hands[kRight].data_source = trace::DataSource::kController;
    frame.hands[kRight].aim = frame.head;
    frame.hands[kRight].system_gesture = true;
    app.next_frame(frame);

    XrHandTrackingAimStateFB aim{XR_TYPE_HAND_TRACKING_AIM_STATE_FB};
    XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT, &aim};
    EXPECT_TRUE(app.locate_hand(any, app.local, {}, &source).active);
    EXPECT_EQ(source.dataSource, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT);
    EXPECT_EQ(aim.status, XR_HAND_TRACKING_AIM_COMPUTED_BIT_FB | XR_HAND_TRACKING_AIM_VALID_BIT_FB |
                              XR_HAND_TRACKING_AIM_SYSTEM_GESTURE_BIT_FB);
    EXPECT_EQ(aim.aimPose.position.x, 2);
    EXPECT_FALSE(app.locate_hand(bare_only).active);
    EXPECT_EQ(result_of([&] { app.locate_hand(app.make_tracker(kRight), app.local, {}, &source); }),
              XR_ERROR_VALIDATION_FAILURE);
}

TEST(ReplayRuntime, HandlesDieWithTheirParentAndAreReusedOnlyWithTheQuirk) {
    for (const bool reuses : {false, true}) {
        TestApp app({.layer = false, .quirks = {reuses ? "reused_handles" : "no_stage"}});
        const XrSession session = app.session;
        const XrHandTrackerEXT tracker = app.make_tracker(kLeft);
        app.destroy_session();
        app.start_session();
        EXPECT_EQ(app.xr.xrDestroyHandTrackerEXT(tracker), XR_ERROR_HANDLE_INVALID);
        EXPECT_EQ(app.session == session, reuses);
        EXPECT_EQ(app.make_tracker(kLeft) == tracker, reuses);
    }
}

TEST(ReplayRuntime, QuirksTakeHandTrackingAwayAtEachStage) {
    const auto result_with = [](const std::string& quirk) {
        return result_of([&] { TestApp({.layer = false, .quirks = {quirk}}).make_tracker(kLeft); });
    };
    EXPECT_EQ(result_with("no_hand_tracking"), XR_ERROR_EXTENSION_NOT_PRESENT);
    EXPECT_EQ(result_with("without:XR_EXT_hand_tracking"), XR_ERROR_EXTENSION_NOT_PRESENT);
    EXPECT_EQ(result_with("without:XR_FB_hand_tracking_aim"), XR_SUCCESS);
    EXPECT_EQ(result_with("system_without_hands"), XR_ERROR_FEATURE_UNSUPPORTED);
    EXPECT_EQ(result_with("tracker_creation_fails"), XR_ERROR_FEATURE_UNSUPPORTED);
    EXPECT_THROW(replay::Quirks().add("without:XR_EXT_typo"), std::invalid_argument);
}

TEST(ReplayRuntime, QuirksWithholdTheDisplayTimeAndTrackedFlags) {
    TestApp app({.layer = false, .quirks = {"no_display_time", "never_tracked"}});
    app.runtime().push(gliding(1));
    XrFrameState state{XR_TYPE_FRAME_STATE};
    ASSERT_EQ(xrWaitFrame(app.session, nullptr, &state), XR_SUCCESS);
    EXPECT_EQ(state.predictedDisplayTime, 0);
    const MovingHand hand = app.locate_hand(app.make_tracker(kRight), app.local, app.runtime().now());
    EXPECT_TRUE(hand.active && !hand.tracked);
}

TEST(ReplayRuntime, CountsCallsFromManyThreadsAndInjectsFailures) {
    TestApp app({.layer = false});
    const XrHandTrackerEXT tracker = app.make_tracker(kRight);
    const XrTime time = app.time();
    std::thread other([&] {
        for (int call = 0; call < 200; ++call) {
            app.locate_hand(tracker, app.local, time);
        }
    });
    for (int call = 0; call < 200; ++call) {
        app.next_frame(gliding(call));
        app.locate_hand(tracker);
    }
    other.join();
    EXPECT_EQ(app.runtime().calls("xrLocateHandJointsEXT"), 400U);
    app.runtime().fail("xrLocateHandJointsEXT", XR_ERROR_SESSION_LOST);
    EXPECT_EQ(result_of([&] { app.locate_hand(tracker); }), XR_ERROR_SESSION_LOST);
    EXPECT_TRUE(app.locate_hand(tracker).active);
}

}  // namespace
}  // namespace barehand::test
