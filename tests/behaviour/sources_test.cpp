// Hand or controller, hand by hand.
#include <gmock/gmock.h>

#include "support/seen.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;

/// The layer must choose the right source whether or not the runtime reports where its joints come from.
class WithOrWithoutDataSource : public testing::TestWithParam<bool> {
protected:
    [[nodiscard]] static Options options() {
        return GetParam() ? Options{} : Options{.quirks = {"without:XR_EXT_hand_tracking_data_source"}};
    }
};

TEST_P(WithOrWithoutDataSource, AControllerInUseWinsItsOwnHandOnly) {
    TestApp app(options());
    XrAction grab = app.bind(kFloat, "squeeze/value");
    XrAction grip = app.bind(kPose, "grip/pose");
    XrSpace left_grip = app.make_space(grip, kLeft);
    app.attach_bound();
    sim::Story story;
    story.left.from_now([](trace::Hand& hand) { hand.data_source = trace::DataSource::kController; });
    story.left.pick_up().shape(sim::fist()).press("squeeze/value", 0.25F).hold(1.5);
    story.right.shape(sim::fist(), 0.3);
    app.play(story);
    EXPECT_EQ(app.get_float(grab, kLeft).currentState, 0.25F);
    EXPECT_GT(app.get_float(grab, kRight).currentState, 0.9F);
    EXPECT_GT(app.get_float(grab).currentState, 0.9F);
    EXPECT_TRUE(app.locate(left_grip).pose.position.isApprox(
        story.frames().back().hands[kLeft].device.grip->position));
}

TEST_P(WithOrWithoutDataSource, PuttingAControllerDownGivesHandsAndPickingItUpReturnsItAtOnce) {
    sim::Story story;
    story.right.pick_up().hold(0.5).put_down().move_by({0, 0.25F, 0}, 0.3).hold(0.7);
    story.right.shape(sim::fist(), 0.2).move_by({0, -0.25F, 0}, 0.3).pick_up();
    story.right.move_by({0, 0.1F, 0}, 0.1, sim::Pace::kSteady).press("a/click").hold(0.1);
    const Seen seen = watch(story, options());
    ASSERT_THAT(seen.pressed(), ElementsAre("right squeeze/value", "right a/click"));
    EXPECT_NEAR(seen.presses[1].from_s, 2.1, 0.012);
    // The fist lets go as it closes in on the controller.
    EXPECT_NEAR(seen.presses[0].to_s.value(), 1.92, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Sources, WithOrWithoutDataSource, testing::Bool());

TEST(Sources, AControllerIsSeenEvenWhereTheAppsSetsOutrankTheLayersOwn) {
    TestApp app({.quirks = {"without:XR_EXT_hand_tracking_data_source"}});
    XrActionSet set = app.make_set("urgent", 10);
    XrAction grab = app.bind(kFloat, "squeeze/value", kTouch, set);
    app.bind(kPose, "grip/pose", kTouch, set);
    app.attach_bound();
    sim::Story story;
    story.right.pick_up().shape(sim::fist()).hold(1.5);
    app.play(story);
    EXPECT_TRUE(app.get_float(grab, kRight).isActive);
    EXPECT_EQ(app.get_float(grab, kRight).currentState, 0);
}

}  // namespace
}  // namespace barehand::test
