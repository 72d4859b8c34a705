// Commands on gestures, and sleep, on simulated hands.
#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

sim::HandActor& make_briefly(sim::HandActor& hand, const sim::Shape& shape) {
    return hand.shape(shape, 0.2).hold(0.4).shape(sim::relaxed(), 0.2).hold(0.3);
}

TEST(Pause, ADiamondHeldForASecondPausesAndResumes) {
    sim::Story story(kNoisy);
    frame_a_diamond(story, 0.6);
    make_briefly(story.right, sim::pinch());
    frame_a_diamond(story, 1.3);
    const double paused_s = make_briefly(story.right, sim::fist()).now();
    frame_a_diamond(story, 1.3);
    make_briefly(story.left, sim::pinch());
    const Seen seen = watch(story);
    EXPECT_THAT(seen.pressed(), ElementsAre("right trigger/value", "left trigger/value"));
    EXPECT_TRUE(seen.hand(kRight, paused_s).active);
}

TEST(Pause, ReleasesEverythingAndResumingPressesNothing) {
    sim::Story story(kNoisy);
    story.right.hold(0.2).shape(sim::closed_pinch(), 0.25).hold(4).shape(sim::relaxed(), 0.2).hold(0.3);
    make_briefly(story.right, sim::fist());
    make_briefly(story.left.at(1), sim::peace());
    const double paused_s = story.left.now();
    make_briefly(story.left.hold(0.5), sim::peace());
    const Seen seen = watch(story, {.config = R"({"commands": {"pause": "peace"}})"});
    ASSERT_THAT(seen.pressed(),
                ElementsAre("right squeeze/value", "right trigger/value", "right squeeze/value"));
    EXPECT_LT(seen.presses[0].to_s, 1.5);
    EXPECT_GT(seen.presses[2].from_s, 4.9);
    for (const auto& [path, value] : seen.controller(kRight, paused_s).inputs.entries()) {
        EXPECT_EQ(value, 0) << path;
    }
}

TEST(Command, SwitchesTheFilterOffAndOnAgain) {
    sim::Story story({.noise_mm = 1});
    make_briefly(make_briefly(story.left.hold(1.5), sim::peace()), sim::peace()).hold(1);
    story.right.hold(0);
    const std::vector<trace::Frame> raw = story.frames();
    const Seen seen = watch(raw, {.config = R"({"commands": {"toggle_filter": "peace"}})"});
    const auto is_raw = [&](double time_s) {
        const auto index = static_cast<std::size_t>(&seen.at(time_s) - seen.frames.data());
        return seen.hand(kRight, time_s)
            .joints[kWrist]
            .pose.position.isApprox(raw[index].hands[kRight].joints[kWrist].pose.position, 1e-6F);
    };
    EXPECT_FALSE(is_raw(1.4));
    EXPECT_TRUE(is_raw(2.5));
    EXPECT_FALSE(is_raw(4.5));
}

TEST(Command, SwitchesThrowAssistOffAndOnAgain) {
    sim::Story story(kNoisy);
    for (int round = 0; round < 3; ++round) {
        sim::HandActor& hand = story.right.at(story.left.now());
        hand.hold(0.2).shape(sim::fist(), 0.2).move_by({0, 0, 0.2F}, 0.5).move_by({0, 0, -0.5F}, 0.3);
        hand.at(hand.now() - 0.1).shape(sim::flat(), 0.06).hold(0.3).move_by({0, 0, 0.3F}, 0.5);
        make_briefly(story.left.at(hand.now()), sim::peace());
    }
    const Seen seen = watch(story, {.config = R"({"commands": {"toggle_throw_assist": "peace"}})"});
    std::vector<bool> flew;
    flew.reserve(seen.presses.size());
    for (const app::Press& grab : seen.presses) {
        flew.push_back(seen.controller(kRight, grab.to_s.value() + 1e-6).velocity.value().norm() > 2.6F);
    }
    EXPECT_THAT(flew, ElementsAre(true, false, true));
}

TEST(Command, GoesThroughThePresetsAndBackWithNothingStuck) {
    sim::Story story(kNoisy);
    story.right.reach(kPalm, {0.1F, 1.5F, -0.45F});
    story.left.reach(kPalm, {-0.1F, 1.5F, -0.45F});
    for (int round = 0; round < 4; ++round) {
        story.right.at(story.left.now()).hold(0.2).shape(sim::pinch(), 0.2).hold(0.3);
        story.right.shape(round < 2 ? sim::pinch() : sim::relaxed(), 0.1);
        make_briefly(story.left.at(story.right.now()), sim::peace());
        story.left.at(story.right.at(story.left.now()).shape(sim::relaxed(), 0.2).now());
    }
    const Seen seen = watch(
        story, {.config = R"({"commands": {"next_preset": "peace"}, "preset_cycle": ["dcs", "filter-only"],
                       "while_present": null})"});
    EXPECT_THAT(seen.pressed(),
                ElementsAre("right trigger/value", "right thumbstick/y", "right trigger/value"));
    for (const app::Press& press : seen.presses) {
        EXPECT_LT(press.to_s.value() - press.from_s, 1) << "it ends with its preset";
    }
}

const Options& sleep_options() {
    static const Options options{.config = R"({"awake": "raised", "start_gate": null})"};
    return options;
}

TEST(Sleep, AHandIsWithdrawnPoseAndAllUntilItIsRaisedNearTheGazeOrOverhead) {
    for (const Vec3& place : {Vec3(0.1F, 1.5F, -0.45F), Vec3(0.2F, 1.9F, -0.1F)}) {
        sim::Story story(kNoisy);
        make_briefly(story.right.move_to({0.2F, 1.1F, -0.3F}).hold(0.2), sim::pinch());
        const double low_s = story.right.now();
        make_briefly(story.right.reach(kPalm, place, 0.5).hold(0.3), sim::pinch());
        const double raised_s = story.right.now();
        story.right.move_to({0.2F, 1.1F, -0.3F}, 0.5).hold(0.8);
        const Seen seen = watch(story, sleep_options());
        for (const double time_s : {low_s, story.right.now()}) {
            EXPECT_FALSE(seen.controller(kRight, time_s).active);
            EXPECT_FALSE(seen.controller(kRight, time_s).grip);
            EXPECT_FALSE(seen.controller(kRight, time_s).aim);
            EXPECT_FALSE(seen.hand(kRight, time_s).active);
        }
        EXPECT_TRUE(seen.controller(kRight, raised_s).grip);
        EXPECT_THAT(seen.pressed(), ElementsAre("right trigger/value"));
    }
}

TEST(Sleep, AClickThatHasBegunKeepsTheHandAwakeAndOneHeldOnWakingIsNoClick) {
    sim::Story story(kNoisy);
    story.right.reach(kPalm, {0.1F, 1.5F, -0.45F}).hold(0.4).shape(sim::pinch(), 0.2);
    story.right.move_to({0.2F, 1.1F, -0.3F}, 0.5).hold(1.4).shape(sim::relaxed(), 0.1).hold(0.5);
    story.right.shape(sim::pinch(), 0.2).hold(0.2).reach(kPalm, {0.1F, 1.5F, -0.45F}, 0.5).hold(0.6);
    const Seen seen = watch(story, sleep_options());
    EXPECT_THAT(seen.presses, ElementsAre(Lasts(0.55, 2.55, 0.05)));
    EXPECT_FALSE(seen.controller(kRight, 3).active);
    EXPECT_TRUE(seen.controller(kRight, story.right.now()).active);
}

TEST(Sleep, LookingDownAtAHandOnTheRealStickDoesNotWakeIt) {
    sim::Story story(kNoisy);
    story.right.move_to({0.1F, 1.1F, -0.3F}).shape(sim::fist()).hold(2);
    story.head.hold(0.3).turn_to(sim::yaw_pitch_roll(0, -50), 0.5);
    const Seen seen = watch(story, sleep_options());
    EXPECT_FALSE(seen.controller(kRight, 2).active);
    EXPECT_THAT(seen.presses, IsEmpty());
}

}  // namespace
}  // namespace barehand::test
