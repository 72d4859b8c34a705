// The choice between hand and controller, on runtimes whose quirks make the two hard to tell apart.
#include "contract/checks.h"

namespace barehand::test {
namespace {

const std::string kWithoutDataSource = "without:" + kDataSource;

/// An app that can tell whether the hand or the controller drives it, by comparing its grip pose with the
/// real controller's.
struct SourceWatcher : TestApp {
    explicit SourceWatcher(const Options& options) : TestApp(options) {
        bind(click, "select/click", kSimple);
        bind(grip, "grip/pose", kSimple);
        attach_bound();
    }

    [[nodiscard]] std::string source() const {
        const Location seen = locate(space);
        const trace::Device device = runtime().frame().hands[kRight].device;
        return !seen.valid()                                         ? "none"
               : device.active && same_pose(seen.pose, *device.grip) ? "controller"
                                                                     : "hand";
    }

    /// Each source in turn, and when it began.
    std::vector<std::pair<std::string, double>> sources_through(const sim::Story& story) {
        std::vector<std::pair<std::string, double>> sources;
        play(story, [&](const trace::Frame& frame) {
            if (const std::string now = source(); sources.empty() || sources.back().first != now) {
                sources.emplace_back(now, trace::to_seconds(frame.t));
            }
        });
        return sources;
    }

    XrAction click = bind(kBoolean, "trigger");
    XrAction grab = bind(kBoolean, "squeeze");
    XrAction grip = bind(kPose, "grip/pose");
    XrSpace space = make_space(grip, kRight);
};

auto begins(const std::string& source, double from_s, double by_s) {
    return testing::Pair(source, testing::AllOf(testing::Ge(from_s - 0.001), testing::Le(by_s + 0.001)));
}

class ParkedController : public testing::TestWithParam<RuntimeQuirks> {
protected:
    /// A controller is used and put down. At 2 s the hand is 25 cm above it.
    static sim::Story put_down() {
        sim::Story story({.noise_mm = 1});
        story.right.pick_up().press("a/click").hold(0.5).put_down().move_by({0, 0.25F, 0}, 0.3).hold(1.2);
        return story;
    }

    SourceWatcher app{{.quirks = GetParam()}};
};

TEST_P(ParkedController, GivesWayWithinASecondAndReturnsWhenPickedUp) {
    sim::Story story = put_down();
    story.right.move_by({0, -0.25F, 0}, 0.4).pick_up().move_by({0.2F, 0, 0}, 0.3).hold(2);
    EXPECT_THAT(app.sources_through(story), ElementsAre(begins("controller", 0, 0), begins("hand", 0.5, 1.5),
                                                        begins("controller", 2.4, 2.5)));
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 1);
}

TEST_P(ParkedController, DoesNotTakeTheHandInADropout) {
    sim::Story story = put_down();
    story.right.shape(sim::fist(), 0.2).hold(0.2).lose(0.1).hold(0.2).lose(1).hold(0.3);
    EXPECT_THAT(app.sources_through(story),
                ElementsAre(begins("controller", 0, 0), begins("hand", 0.5, 1.5)));
    EXPECT_TRUE(app.get_boolean(app.grab, kRight).currentState);
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 1);
}

TEST_P(ParkedController, PressesNothingWhileTheHandIsSeenElsewhere) {
    sim::Story story = put_down();
    story.right.press("trigger/value").hold(0.5).release("trigger/value").press("a/click").hold(0.5);
    EXPECT_THAT(states_through(app, story, app.click, kRight), ElementsAre("up"));
    EXPECT_EQ(app.source(), "hand");
}

TEST_P(ParkedController, ReturnsAtTheSyncOfAPressOutOfSightAndWhatTheHandHeldIsReleased) {
    sim::Story story = put_down();
    story.right.shape(sim::fist(), 0.2).hold(0.3).from_now(hide).hold(0.6).press("trigger/value").hold(0.1);
    int releases = 0;
    app.play(story, [&](const trace::Frame& frame) {
        const XrActionStateBoolean grab = app.get_boolean(app.grab, kRight);
        const XrActionStateBoolean click = app.get_boolean(app.click, kRight);
        EXPECT_EQ(click.currentState, frame.hands[kRight].device.inputs["trigger/value"]);
        if (grab.changedSinceLastSync != XR_FALSE && grab.currentState == XR_FALSE) {
            ++releases;
            EXPECT_TRUE(click.changedSinceLastSync);
        }
    });
    EXPECT_EQ(releases, 1);
}

INSTANTIATE_TEST_SUITE_P(Quirks, ParkedController,
                         testing::Values(RuntimeQuirks{}, RuntimeQuirks{kWithoutDataSource},
                                         RuntimeQuirks{"joints_from_controllers"}));

TEST(Quirks, ControllersThatNeverSleepLeaveTheAppToHands) {
    for (const RuntimeQuirks& quirks :
         {RuntimeQuirks{"controllers_stay_on"}, {"controllers_stay_on", kWithoutDataSource}}) {
        SourceWatcher app({.quirks = quirks});
        app.play(both_hands(0.8));
        EXPECT_THAT(app.sources_through(both_hands(3)), ElementsAre(begins("hand", 0, 0)));
    }
}

TEST(Quirks, JointsSynthesizedFromAControllerPressNothingHoweverLongItIsHeldStill) {
    for (const RuntimeQuirks& quirks :
         {RuntimeQuirks{"joints_from_controllers"}, {"joints_from_controllers", kWithoutDataSource}}) {
        SourceWatcher app({.quirks = quirks});
        sim::Story story;
        story.right.pick_up().hold(3);
        EXPECT_THAT(states_through(app, story, app.grab, kRight), ElementsAre("up"));
        EXPECT_EQ(app.source(), "controller");
    }
}

TEST(Quirks, AnAppWithOnlyTheSimpleControllerGetsAHeldOneWithUnlabelledSynthesizedJoints) {
    TestApp app({.quirks = {"joints_from_controllers", kWithoutDataSource}});
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose", kSimple), kRight);
    app.attach_bound();
    sim::Story story;
    story.right.pick_up().hold(1).move_by({0.1F, 0, 0}, 0.3).hold(1);
    app.play(story, [&](const trace::Frame& frame) {
        ASSERT_TRUE(same_pose(app.locate(grip).pose, *frame.hands[kRight].device.grip));
    });
    EXPECT_EQ(app.profile(kRight), kSimple);
}

TEST(Quirks, AHandReportedAsAControllerIsAHandAndItsPinchPressesOnce) {
    for (const RuntimeQuirks& quirks : {RuntimeQuirks{"hands_as_simple_controller"},
                                        {"hands_as_simple_controller", kWithoutDataSource},
                                        {"hands_as_touch_controller"}}) {
        SourceWatcher app({.quirks = quirks});
        sim::Story story({.noise_mm = 0.5F});
        story.right.hold(1).shape(sim::pinch(), 0.2).move_by({0.2F, 0, 0}, 0.3).lose(0.2).hold(0.2);
        story.right.shape(sim::relaxed(), 0.2).hold(0.3);
        EXPECT_THAT(states_through(app, story, app.click, kEitherHand),
                    ElementsAre("up", "press", "held", "release", "up"));
        EXPECT_EQ(app.profile(kRight), kTouch);
        EXPECT_THAT(app.sources_through(story), ElementsAre(begins("hand", 0, 0)));
    }
}

TEST(Quirks, AProfileThatTheRuntimeAlwaysReportsIsKeptAndIsNoSignOfAController) {
    TestApp app({.quirks = {"sticky_profile"}});
    XrAction grab = app.bind(kBoolean, "squeeze");
    app.bind(grab, "squeeze", kValveIndex);
    app.attach_bound();
    sim::Story story;
    story.right.pick_up(kValveIndex).lose(0.2).switch_off().hold(0.3).shape(sim::fist(), 0.2).hold(0.2);
    app.play(story);
    EXPECT_EQ(app.profile(kRight), kValveIndex);
    EXPECT_TRUE(app.get_boolean(grab).currentState);
}

TEST(Switching, ToAnotherProfileReleasesFirstAndIsAnnounced) {
    TestApp app;
    XrAction grab = app.bind(kBoolean, "squeeze");
    XrAction vive_click = app.bind(kBoolean, "trigger", kVive);
    app.attach_bound();
    app.hold(kRight, sim::fist());
    app.take_events();
    sim::Story story;
    story.right.shape(sim::fist()).hold(0.1).pick_up(kVive).press("trigger/click");
    story.right.from_now(hide).hold(0.1);
    EXPECT_THAT(states_through(app, story, grab, kRight), ElementsAre("held", "release", "inactive"));
    EXPECT_EQ(app.profile(kRight), kVive);
    EXPECT_TRUE(app.get_boolean(vive_click).currentState);
    EXPECT_GE(app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED), 1);
}

TEST(Switching, ControllerThatDiesWhilePressedIsReleasedByTheHand) {
    SourceWatcher app({.quirks = {"joints_from_controllers"}});
    sim::Story story;
    story.right.pick_up().hold(0.1).press("squeeze/value").hold(0.2).switch_off().hold(0.3);
    EXPECT_THAT(states_through(app, story, app.grab, kRight),
                ElementsAre("up", "press", "held", "release", "up"));
}

TEST(Switching, JointsThatGoWithTheirControllerAreNotBridged) {
    TestApp app({.quirks = {kWithoutDataSource}});
    app.bind(kPose, "grip/pose");
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    app.attach_bound();
    sim::Story story;
    story.right.pick_up().hold(0.5).switch_off().lose(0.5).hold(0.2);
    app.play(story, [&](const trace::Frame& frame) {
        EXPECT_EQ(app.locate_hand(tracker).active, frame.hands[kRight].active);
    });
}

/// An app with a set of higher priority than the layer's own, which holds an action without subaction paths.
struct HighPriorityApp : TestApp {
    HighPriorityApp(XrActionType type, const std::string& input) : TestApp({.quirks = {kWithoutDataSource}}) {
        XrActionSet urgent = make_set("urgent", 1);
        bind(kBoolean, "thumbstick/click", kTouch, urgent);
        bind(make_action(urgent, "shared", type, {}), input);
        attach_bound();
    }

    XrAction grab = bind(kBoolean, "squeeze");
};

TEST(Outranked, ByAPoseOfEitherHandEachControllerIsStillToldApart) {
    for (const char* pose : {"grip/pose", "aim/pose"}) {
        for (const PerHand<bool> holds : {PerHand<bool>{true, true}, {true, false}, {false, true}}) {
            HighPriorityApp app(kPose, pose);
            sim::Story story;
            for (const Side side : kSides) {
                if (holds[side]) {
                    story.hand(side).pick_up();
                }
                story.hand(side).hold(0.3).shape(sim::fist(), 0.2).hold(0.3);
            }
            app.play(story);
            for (const Side side : kSides) {
                EXPECT_EQ(app.get_boolean(app.grab, side).currentState == XR_FALSE, holds[side]) << pose;
            }
        }
    }
}

TEST(Outranked, ByAButtonOfEitherHandAPressDoesNotWakeTheOtherHandsParkedController) {
    HighPriorityApp app(kBoolean, "trigger");
    sim::Story story;
    story.left.pick_up().hold(2).press("trigger/value").hold(0.1);
    story.right.pick_up().put_down().move_by({0, 0.25F, 0}, 0.3).hold(1).shape(sim::fist(), 0.2);
    app.play(story);
    EXPECT_TRUE(app.get_boolean(app.grab, kRight).currentState);
}

TEST(Switching, ForcingTheHandOverridesTheRuntimesDataSource) {
    SourceWatcher app({.config = R"({"source": {"use": "hand"}})"});
    sim::Story story;
    story.right.from_now([](trace::Hand& hand) { hand.data_source = trace::DataSource::kController; });
    story.right.pick_up().hold(0.5).shape(sim::fist(), 0.2).hold(0.3);
    EXPECT_THAT(states_through(app, story, app.grab, kRight), ElementsAre("up", "press", "held"));
}

TEST(Switching, TheUserCanForceEitherSource) {
    sim::Story story;
    story.right.pick_up().press("squeeze/value").hold(0.3).put_down().move_by({0, 0.3F, 0}, 0.2).hold(1);
    for (const std::string source : {"hand", "controller"}) {
        SourceWatcher app({.config = R"({"source": {"use": ")" + source + "\"}}"});
        EXPECT_THAT(app.sources_through(story), ElementsAre(begins(source, 0, 0)));
    }
}

}  // namespace
}  // namespace barehand::test
