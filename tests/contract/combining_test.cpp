// Several sources on one action: bindings, both hands, and one real hand beside an emulated one.
#include "contract/checks.h"

namespace barehand::test {
namespace {

/// Makes the hand pick up a controller, and the runtime report that its joints come from that controller.
sim::HandActor& with_controller(sim::HandActor& hand, std::string_view profile = trace::kTouchProfile) {
    return hand.pick_up(profile).from_now(
        [](trace::Hand& seen) { seen.data_source = trace::DataSource::kController; });
}

TEST(Combining, EdgesAreThoseOfTheCombinedValueWhetherTheLeftIsRealOrEmulated) {
    for (const bool left_is_real : {false, true}) {
        for (const std::vector<Side>& declared : {std::vector{kLeft, kRight}, std::vector<Side>{}}) {
            TestApp app;
            XrActionSet set = app.make_set("game");
            XrAction grab = app.make_action(set, "grab", kBoolean, declared);
            app.suggest(kTouch, {{grab, "squeeze"}});
            app.attach({set});
            sim::Story story;
            if (left_is_real) {
                with_controller(story.left)
                    .hold(0.3)
                    .press("squeeze/value")
                    .hold(0.7)
                    .release("squeeze/value");
            } else {
                story.left.hold(0.2).shape(sim::fist(), 0.2).hold(0.5).shape(sim::relaxed(), 0.2);
            }
            story.right.hold(0.6).shape(sim::fist(), 0.2).hold(0.7).shape(sim::relaxed(), 0.2).hold(0.3);
            EXPECT_THAT(states_through(app, story, grab, kEitherHand),
                        ElementsAre("up", "press", "held", "release", "up"));
        }
    }
}

TEST(Combining, TheGreatestMagnitudeAndTheLongestVectorWin) {
    TestApp app({.config = R"({"bindings": {"stick_x": {"gesture": "fist", "value": -0.6},
                                            "squeeze": {"gesture": "fist", "value": 0.5}}})"});
    XrAction axis = app.bind(kFloat, "thumbstick/x");
    app.bind(axis, "squeeze/value");
    XrAction stick = app.bind(kVector, "thumbstick");
    app.attach_bound();
    for (const float real : {0.5F, 0.7F}) {
        sim::Story story;
        with_controller(story.left).press("thumbstick/x", real).press("thumbstick/y", 0.1F);
        story.right.hold(0.4).shape(sim::fist(), 0.2).hold(0.3);
        app.play(story);
        EXPECT_EQ(app.get_float(axis, kRight).currentState, -0.6F);
        EXPECT_EQ(app.get_float(axis).currentState, real > 0.6F ? real : -0.6F);
        EXPECT_EQ(app.get_vector(stick).currentState.x, real > 0.6F ? real : -0.6F);
        EXPECT_EQ(app.get_vector(stick).currentState.y, real > 0.6F ? 0.1F : 0);
    }
}

TEST(Combining, AVectorChangesWhenAndOnlyWhenAnAxisDoes) {
    TestApp app;
    XrAction stick = app.bind(kVector, "thumbstick");
    const std::array axes{app.bind(kFloat, "thumbstick/x"), app.bind(kFloat, "thumbstick/y")};
    app.attach_bound();
    sim::Story story;
    story.right.hold(0.3)
        .shape(sim::pinch(kMiddle), 0.2)
        .hold(0.2)
        .move_by({0.05F, 0, -0.03F}, 0.3)
        .hold(0.5);
    int changes = 0;
    app.play(story, [&](const trace::Frame&) {
        const XrActionStateVector2f both = app.get_vector(stick);
        const XrActionStateFloat x = app.get_float(axes[0]);
        const XrActionStateFloat y = app.get_float(axes[1]);
        EXPECT_EQ(Vec2(both.currentState.x, both.currentState.y), Vec2(x.currentState, y.currentState));
        EXPECT_EQ(both.changedSinceLastSync, x.changedSinceLastSync | y.changedSinceLastSync);
        EXPECT_EQ(both.lastChangeTime, std::max(x.lastChangeTime, y.lastChangeTime));
        changes += static_cast<int>(both.changedSinceLastSync);
    });
    EXPECT_GT(changes, 5);
    EXPECT_LT(app.get_vector(stick).lastChangeTime, app.time());
}

TEST(Combining, EachHandHasItsOwnSourceProfileAndBoundSources) {
    TestApp app;
    XrAction grab = app.bind(kFloat, "squeeze/value");
    app.bind(grab, "squeeze/click", kVive);
    app.attach_bound();
    sim::Story story = both_hands();
    with_controller(story.left.at(0), kVive);
    app.play(story);
    EXPECT_EQ(app.profile(kLeft), kVive);
    EXPECT_EQ(app.profile(kRight), kTouch);
    EXPECT_THAT(app.bound_sources(grab), UnorderedElementsAre("/user/hand/left/input/squeeze/click",
                                                              "/user/hand/right/input/squeeze/value"));
    EXPECT_EQ(app.source_name("/user/hand/left/input/squeeze/click"),
              "left hand vive_controller squeeze/click");
}

class PoseOfEitherHand : public testing::Test {
protected:
    std::string follows() const {
        const Location seen = app.locate(either);
        for (const Side side : kSides) {
            if (seen.valid() && same_pose(seen.pose, app.locate(spaces[side]).pose)) {
                return std::string(name_of(side));
            }
        }
        return seen.flags == 0 ? "nothing" : "something else";
    }

    TestApp app;
    XrAction grip = app.bind(kPose, "grip/pose");
    XrSpace either = app.make_space(grip, kEitherHand);
    PerHand<XrSpace> spaces{app.make_space(grip, kLeft), app.make_space(grip, kRight)};
};

TEST_F(PoseOfEitherHand, StaysWithOneHandUntilItIsGoneAndTheOtherIsUsed) {
    app.bind(kBoolean, "trigger");
    app.attach_bound();
    app.hold(kRight, sim::relaxed());
    app.play(both_hands());
    EXPECT_EQ(follows(), "right");
    sim::Story left_alone;
    left_alone.left.hold(2);
    app.play(left_alone);
    EXPECT_EQ(follows(), "nothing");
    left_alone.left.shape(sim::pinch(), 0.2).hold(0.2);
    app.play(left_alone);
    EXPECT_EQ(follows(), "left");
}

TEST_F(PoseOfEitherHand, LeavesAControllerThatIsPutDown) {
    app.attach_bound();
    sim::Story story = both_hands(1);
    with_controller(story.right.at(0));
    with_controller(story.left.at(0)).hold(0.3).put_down().move_by({0, 0.3F, 0}, 0.2);
    story.left.from_now([](trace::Hand& hand) { hand.data_source = trace::DataSource::kUnobstructed; });
    app.play(story);
    EXPECT_EQ(follows(), "left");
}

}  // namespace
}  // namespace barehand::test
