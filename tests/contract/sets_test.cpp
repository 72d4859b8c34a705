// Action sets: which are active, for which hand, and which outranks which.
#include "contract/checks.h"

namespace barehand::test {
namespace {

class Sets : public testing::Test {
protected:
    /// "left", "right", both or neither, after checking that the query without a hand agrees.
    std::string hands_of(XrAction action) const {
        const bool on_left = app.get_boolean(action, kLeft).isActive != XR_FALSE;
        const bool on_right = app.get_boolean(action, kRight).isActive != XR_FALSE;
        EXPECT_EQ(app.get_boolean(action).isActive != XR_FALSE, on_left || on_right);
        return on_left && on_right ? "both" : on_left ? "left" : on_right ? "right" : "neither";
    }

    void start() {
        app.attach_bound();
        app.play(both_hands());
    }

    TestApp app{
        {.quirks = {"reused_handles"}, .extensions = {XR_EXT_ACTIVE_ACTION_SET_PRIORITY_EXTENSION_NAME}}};
    XrActionSet high = app.make_set("high", 3);
    XrActionSet low = app.make_set("low", 2);
    XrAction high_pull = app.bind(kBoolean, "trigger/value", kTouch, high);
    XrAction low_touch = app.bind(kBoolean, "trigger/touch", kTouch, low);
    XrAction low_grab = app.bind(kBoolean, "squeeze/value", kTouch, low);
    XrPath left = app.path(kLeft);
    XrPath right = app.path(kRight);
};

TEST_F(Sets, EachSyncReplacesTheActiveListAndEntriesForOneHandAddUp) {
    start();
    app.sync({{low, left}});
    EXPECT_EQ(hands_of(low_grab), "left");
    EXPECT_EQ(hands_of(high_pull), "neither");
    app.sync({{low, right}, {low, left}});
    EXPECT_EQ(hands_of(low_grab), "both");
    app.sync({});
    EXPECT_EQ(hands_of(low_grab), "neither");
    EXPECT_EQ(app.profile(kLeft), kTouch);
}

TEST_F(Sets, AHigherPriorityTakesAWholeControlOfOneHandAndNothingElse) {
    XrAction low_either = app.bind(kBoolean, "trigger/value", kTouch, low);
    app.bind(low_either, "squeeze/value");
    start();
    EXPECT_EQ(hands_of(high_pull), "both");
    EXPECT_EQ(hands_of(low_touch), "neither");
    EXPECT_EQ(hands_of(low_grab), "both");
    app.sync({{low}, {high, right}});
    EXPECT_EQ(hands_of(low_touch), "left");

    app.hold(kRight, sim::pinch());
    EXPECT_TRUE(app.get_boolean(high_pull).currentState);
    EXPECT_EQ(hands_of(low_either), "both");
    EXPECT_FALSE(app.get_boolean(low_either).currentState);
}

TEST_F(Sets, AnOverrideLastsOneSyncTiesShareAndAnInactiveSetsIsIgnored) {
    start();
    XrActiveActionSetPriorityEXT raised{low, 4};
    const XrActiveActionSetPrioritiesEXT overrides{XR_TYPE_ACTIVE_ACTION_SET_PRIORITIES_EXT, nullptr, 1,
                                                   &raised};
    const auto winners = [&] { return hands_of(high_pull) + ", " + hands_of(low_touch); };
    app.sync({{high}, {low}}, &overrides);
    EXPECT_EQ(winners(), "neither, both");
    app.sync({{high}}, &overrides);
    EXPECT_EQ(winners(), "both, neither");
    raised.priorityOverride = 3;
    app.sync({{high}, {low}}, &overrides);
    EXPECT_EQ(winners(), "both, both");
    app.sync({{high}, {low}});
    EXPECT_EQ(winners(), "both, neither");
}

TEST_F(Sets, ADestroyedActionStillOutranksAndKeepsItsSpacesEvenIfItsHandleIsReused) {
    XrAction early = app.make_action(high, "early", kPose);
    XrAction late = app.make_action(high, "late", kPose);
    const std::array spaces{app.make_space(early, kLeft), app.make_space(late, kEitherHand)};
    app.suggest(kTouch,
                {{high_pull, "trigger/value"}, {low_touch, "trigger/touch"}, {early, "aim"}, {late, "grip"}});
    check(xrDestroyAction(high_pull));
    check(xrDestroyAction(early));
    XrAction unbound = app.make_action(low, "unbound", kBoolean);
    ASSERT_EQ(unbound, high_pull);
    app.attach({high, low});
    check(xrDestroyAction(late));
    app.play(both_hands());
    EXPECT_EQ(hands_of(low_touch), "neither");
    EXPECT_EQ(hands_of(unbound), "neither");
    check(xrDestroyActionSet(high));
    for (XrSpace space : spaces) {
        EXPECT_TRUE(app.locate(space).valid());
    }
}

TEST_F(Sets, ASuggestionReplacesTheLastUnlessItFails) {
    app.suggest(kTouch, {{low_touch, "trigger/touch"}});
    app.suggest(kTouch, {{low_grab, "squeeze/value"}, {low_grab, "squeeze/value"}});
    EXPECT_EQ(
        result_of([&] { app.suggest(kTouch, {{high_pull, "trigger/value"}, {high_pull, "/nowhere"}}); }),
        XR_ERROR_PATH_UNSUPPORTED);
    app.attach({high, low});
    app.play(both_hands());
    EXPECT_EQ(hands_of(low_grab), "both");
    EXPECT_EQ(hands_of(low_touch), "neither");
    EXPECT_EQ(hands_of(high_pull), "neither");
    EXPECT_EQ(app.bound_sources(low_grab).size(), 2);
}

TEST_F(Sets, StateChangesOnlyInASyncThatSucceeds) {
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose", kTouch, low), kRight);
    start();
    sim::Story story;
    story.right.hold(0.3).shape(sim::fist(), 0.2).hold(0.3);
    story.play([&](const trace::Frame& frame) {
        app.next_frame(frame);
        EXPECT_TRUE(app.locate(grip).valid());
        app.runtime().fail("xrSyncActions", XR_ERROR_RUNTIME_FAILURE);
        EXPECT_EQ(result_of([&] { app.sync({}); }), XR_ERROR_RUNTIME_FAILURE);
        EXPECT_EQ(hands_of(low_grab), "both");
        EXPECT_FALSE(app.get_boolean(low_grab).currentState);
    });
    app.sync();
    EXPECT_TRUE(app.get_boolean(low_grab).currentState);
    EXPECT_TRUE(app.get_boolean(low_grab).changedSinceLastSync);
}

TEST_F(Sets, ActivatingOrDeactivatingGivesNoEdgeAndInactiveStateIsAllZero) {
    start();
    app.hold(kRight, sim::fist());
    app.sync({{high}});
    const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, low_grab};
    XrActionStateBoolean state{XR_TYPE_ACTION_STATE_BOOLEAN, nullptr, 7, 7, 7, 7};
    check(xrGetActionStateBoolean(app.session, &info, &state));
    EXPECT_THAT((std::array<XrTime, 4>{state.isActive, state.currentState, state.changedSinceLastSync,
                                       state.lastChangeTime}),
                testing::Each(0));
    app.sync();
    EXPECT_TRUE(app.get_boolean(low_grab).currentState);
    EXPECT_FALSE(app.get_boolean(low_grab).changedSinceLastSync);
}

TEST_F(Sets, AnActionTakesItsHandsFromItsSubactionPathsOrElseFromItsBindings) {
    XrAction left_only = app.make_action(low, "left_only", kBoolean, {kLeft});
    XrAction pathless = app.make_action(low, "pathless", kBoolean, {});
    app.bind(left_only, "squeeze/value");
    app.bind(pathless, "/user/hand/right/input/squeeze/value");
    start();
    app.hold(kRight, sim::fist());
    EXPECT_FALSE(app.get_boolean(left_only).currentState);
    EXPECT_TRUE(app.get_boolean(pathless).currentState);
    app.sync({{low, left}});
    EXPECT_FALSE(app.get_boolean(pathless).isActive);
}

TEST_F(Sets, ALaterSessionTakesLaterSuggestionsAndStillSeesControllers) {
    start();
    XrActionSet later = app.make_set("later");
    XrAction select = app.make_action(later, "select", kBoolean);
    app.suggest(kVive, {{select, "trigger/click"}});
    app.play(both_hands());
    EXPECT_EQ(app.profile(kLeft), kTouch);
    app.destroy_session();
    app.start_session();
    app.attach({later});
    sim::Story story = both_hands();
    story.left.shape(sim::pinch(), 0.2).hold(0.2);
    story.right.pick_up(kVive).press("trigger/click");
    app.play(story);
    EXPECT_EQ(app.profile(kLeft), kVive);
    EXPECT_TRUE(app.get_boolean(select, kLeft).currentState);
    EXPECT_TRUE(app.get_boolean(select, kRight).currentState);
}

}  // namespace
}  // namespace barehand::test
