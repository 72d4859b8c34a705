// Actions without subaction paths, bound to both hands, with one controller in use and one parked.
#include "contract/checks.h"

namespace barehand::test {
namespace {

class SharedAction : public testing::TestWithParam<std::tuple<Side, unsigned>> {
protected:
    SharedAction() {
        app.suggest(kTouch,
                    {{fire, "trigger/value"}, {grip, "grip/pose"}, {aim, "aim/pose"}, {buzz, "haptic"}});
        app.attach({set});
        story.hand(held).pick_up().hold(2);
        story.hand(parked).pick_up().put_down().move_by({0, 0.3F, 0}, 0.3).hold(1.7);
    }

    const Side held = std::get<0>(GetParam());
    const Side parked = other(held);
    TestApp app{{.quirks = {"joints_from_controllers"}}};
    XrActionSet set = app.make_set("game", std::get<1>(GetParam()));
    XrAction fire = app.make_action(set, "fire", kFloat, {});
    XrAction grip = app.make_action(set, "grip", kPose, {});
    XrAction aim = app.make_action(set, "aim", kPose, {});
    XrAction buzz = app.make_action(set, "buzz", kHaptic, {});
    sim::Story story;
};

INSTANTIATE_TEST_SUITE_P(Priorities, SharedAction,
                         testing::Combine(testing::Values(kLeft, kRight), testing::Values(0U, 3U)));

TEST_P(SharedAction, TakesTheHeldControllersInputAndTheBareHandsButNotTheParkedOnes) {
    story.hand(parked).press("trigger/value", 0.9F).hold(0.5);
    story.hand(held).press("trigger/value", 0.4F);
    app.play(story);
    EXPECT_EQ(app.get_float(fire).currentState, 0.4F);
    story.hand(parked).shape(sim::pinch(), 0.2).hold(0.2);
    app.play(story);
    EXPECT_EQ(app.get_float(fire).currentState, 1);
}

TEST_P(SharedAction, BuzzesOnlyTheHeldController) {
    app.play(story);
    EXPECT_EQ(app.vibrate(buzz, kEitherHand), XR_SUCCESS);
    PerHand<bool> felt{};
    for (const replay::HapticPulse& pulse : app.runtime().pulses()) {
        for (const Side side : kSides) {
            felt[side] = felt[side] || (!pulse.is_stop && pulse.felt[side]);
        }
    }
    EXPECT_TRUE(felt[held]);
    EXPECT_FALSE(felt[parked]);
}

TEST_P(SharedAction, ItsPoseNeverGoesToTheDesk) {
    XrSpace space = app.make_space(grip, kEitherHand, kSomeOffset);
    story.hand(parked).from_now(hide).hold(3);
    app.play(story);
    EXPECT_TRUE(
        same_pose(app.locate(space).pose, *app.runtime().frame().hands[held].device.grip * kSomeOffset));
}

TEST_P(SharedAction, StillRefusesASubactionPathAndMayBeDestroyed) {
    app.play(story);
    EXPECT_EQ(result_of([&] { std::ignore = app.get_float(fire, held); }), XR_ERROR_PATH_UNSUPPORTED);
    for (XrAction action : {fire, grip, buzz}) {
        EXPECT_EQ(xrDestroyAction(action), XR_SUCCESS);
    }
    app.play(story);
    EXPECT_TRUE(app.is_pose_active(aim));
}

}  // namespace
}  // namespace barehand::test
