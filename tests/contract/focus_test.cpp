// Focus, the headset taken off, sessions that start again, and apps that pause their frames or syncs.
#include "contract/checks.h"

namespace barehand::test {
namespace {

struct Grabber : TestApp {
    explicit Grabber(const Options& options = {}) : TestApp(options) { attach_bound(); }

    XrAction grab = bind(kBoolean, "squeeze");
    XrSpace grip = make_space(bind(kPose, "grip/pose"), kRight);
};

sim::Story right_hand_gone(double seconds) {
    sim::Story story;
    story.right.from_now(hide).hold(seconds);
    return story;
}

TEST(Focus, ItsLossShowsWithoutASyncAndIsNeverBridged) {
    Grabber app;
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    app.hold(kRight, sim::fist());
    app.next_frame({.focused = false});
    EXPECT_FALSE(app.get_boolean(app.grab).isActive);
    EXPECT_EQ(app.locate(app.grip).flags, 0);
    EXPECT_FALSE(app.locate_hand(tracker).active);
    EXPECT_EQ(app.sync(), XR_SESSION_NOT_FOCUSED);
    EXPECT_EQ(app.profile(kRight), kTouch);
    EXPECT_THAT(states_through(app, right_hand_gone(0.1), app.grab, kRight), ElementsAre("inactive"));
}

TEST(Focus, EventsFromBeforeASyncDoNotUndoIt) {
    TestApp app({.start_session = false});
    const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, nullptr, 0, app.system};
    check(xrCreateSession(app.instance, &info, &app.session));
    const XrSessionBeginInfo begin{XR_TYPE_SESSION_BEGIN_INFO, nullptr,
                                   XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    check(xrBeginSession(app.session, &begin));
    XrAction grab = app.bind(kBoolean, "squeeze");
    app.attach_bound();
    app.runtime().push(both_hands().frames().back());
    app.runtime().advance();
    app.sync();
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 1);
    EXPECT_TRUE(app.get_boolean(grab).isActive);
}

TEST(Presence, TakingTheHeadsetOffLetsGoAtOnceAndOnlyAnAppThatAskedIsTold) {
    for (const bool asked : {false, true}) {
        Grabber app(asked ? Options{.extensions = {XR_EXT_USER_PRESENCE_EXTENSION_NAME}} : Options{});
        app.hold(kRight, sim::fist());
        sim::Story story;
        story.right.shape(sim::fist()).hold(0.6).shape(sim::relaxed(), 0.2).shape(sim::fist(), 0.2).hold(0.1);
        story.take_off(0.1, 0.3);
        EXPECT_THAT(states_through(app, story, app.grab, kRight),
                    ElementsAre("held", "release", "inactive", "up", "press", "held"));
        EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT), asked ? 3 : 0);

        XrSystemUserPresencePropertiesEXT presence{XR_TYPE_SYSTEM_USER_PRESENCE_PROPERTIES_EXT, nullptr, 7};
        XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &presence};
        check(xrGetSystemProperties(app.instance, app.system, &properties));
        EXPECT_EQ(presence.supportsUserPresence, asked ? XR_TRUE : 7);
        EXPECT_EQ(properties.next, &presence);
    }
}

TEST(Presence, TheRuntimesOtherEventsArriveAsWithoutTheLayer) {
    const auto events_with = [](bool layer) {
        Grabber app({.layer = layer});
        sim::Story story;
        story.left.pick_up().press("a/click").hold(0.5);
        app.play(story.take_off(0.1, 0.3).unfocus(0.1, 0.3).recentre(0.3, kSomeOffset));
        std::vector<XrStructureType> types;
        for (const XrEventDataBuffer& event : app.take_events()) {
            types.push_back(event.type);
        }
        return types;
    };
    EXPECT_EQ(events_with(true), events_with(false));
}

TEST(Sessions, OneThatEndsAndBeginsAgainHoldsNothingAndNeedsNoNewAttach) {
    Grabber app({.quirks = {"restarts_session"}});
    app.hold(kRight, sim::fist());
    app.end_frame();
    check(xrRequestExitSession(app.session));
    app.take_events();
    check(xrEndSession(app.session));
    const XrSessionBeginInfo begin{XR_TYPE_SESSION_BEGIN_INFO, nullptr,
                                   XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    check(xrBeginSession(app.session, &begin));
    sim::Story story;
    story.right.lose(0.1).hold(0.3).shape(sim::fist(), 0.2).hold(0.2);
    EXPECT_THAT(states_through(app, story, app.grab, kRight), ElementsAre("inactive", "up", "press", "held"));
    EXPECT_TRUE(app.locate(app.grip).valid());
}

TEST(Sessions, TheProfileEventNamesTheSessionAtTheFirstSyncWithHandsAndGoesWithIt) {
    Grabber app;
    const trace::Frame hands = both_hands().frames().back();
    app.next_frame(hands);
    EXPECT_EQ(app.profile(kLeft), "");
    app.sync({});
    const auto events = app.take_events_of<XrEventDataInteractionProfileChanged>(
        XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED);
    ASSERT_EQ(events.size(), 1);
    EXPECT_EQ(events[0].session, app.session);
    EXPECT_EQ(events[0].next, nullptr);
    EXPECT_EQ(app.profile(kLeft), kTouch);

    app.destroy_session();
    app.start_session();
    app.attach_bound();
    app.step(hands);
    app.destroy_session();
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 0);
}

TEST(Pauses, AnAppThatStopsItsFramesButSyncsStillGetsInput) {
    Grabber app;
    app.hold(kRight, sim::fist());
    sim::Story story;
    story.right.shape(sim::fist()).shape(sim::relaxed(), 0.2).hold(0.3);
    story.play([&](const trace::Frame& frame) {
        app.runtime().push(frame);
        app.runtime().advance();
        app.sync();
    });
    EXPECT_TRUE(app.get_boolean(app.grab).isActive);
    EXPECT_FALSE(app.get_boolean(app.grab).currentState);
}

TEST(Pauses, AnAppThatNeitherShowsFramesNorSyncsStillSeesItsHandMove) {
    for (const RuntimeQuirks& quirks : {RuntimeQuirks{}, {"no_display_time"}}) {
        for (const bool asks_for_joints : {false, true}) {
            Grabber app({.quirks = quirks});
            XrHandTrackerEXT tracker = app.make_tracker(kRight);
            const auto height_m = [&] {
                const XrTime now = app.runtime().now();
                return asks_for_joints
                           ? app.locate_hand(tracker, app.local, now).joints[kWrist].pose.position.y()
                           : app.locate(app.grip, app.local, now).pose.position.y();
            };
            app.play(both_hands());
            const float before_m = height_m();
            float after_m = 0;
            sim::Story story;
            story.right.move_by({0, 0.2F, 0}, 0.5).hold(0.3);
            story.play([&](const trace::Frame& frame) {
                app.runtime().push(frame);
                app.runtime().advance();
                after_m = height_m();
            });
            EXPECT_NEAR(after_m - before_m, 0.2, 0.005);
        }
    }
}

TEST(Pauses, WithoutSyncsStateStaysButAHandThatGoesCannotBeLocated) {
    for (const double pause_s : {3, 20}) {
        Grabber app;
        app.hold(kRight, sim::fist());
        right_hand_gone(pause_s).play([&](const trace::Frame& frame) { app.next_frame(frame); });
        EXPECT_EQ(app.locate(app.grip).flags, 0);
        EXPECT_TRUE(app.get_boolean(app.grab).currentState);
        // After a long pause the conformance suite expects a device that was switched off to be inactive.
        app.sync();
        EXPECT_EQ(app.get_boolean(app.grab).changedSinceLastSync != XR_FALSE, pause_s < 10);
        app.sync();
        both_hands().play([&](const trace::Frame& frame) { app.next_frame(frame); });
        EXPECT_EQ(app.locate(app.grip).flags, 0);
    }
}

TEST(Pauses, AHandThatHasGoneIsStillInPlaceForItsRelease) {
    Grabber app;
    app.hold(kRight, sim::fist());
    const Pose held = app.locate(app.grip).pose;
    right_hand_gone(2).play([&](const trace::Frame& frame) {
        app.next_frame(frame);
        EXPECT_EQ(app.locate(app.grip).valid(), app.get_boolean(app.grab).isActive != XR_FALSE);
        app.sync();
        const Location seen = app.locate(app.grip);
        EXPECT_EQ(seen.flags, app.get_boolean(app.grab).isActive != XR_FALSE ? kPoseValid : 0);
        EXPECT_TRUE(same_pose(seen.pose, seen.valid() ? held : Pose{}, 5));
    });
}

}  // namespace
}  // namespace barehand::test
