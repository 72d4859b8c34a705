// What the default gestures press, on simulated hands.
#include <gmock/gmock.h>

#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Seen watch_shape(const sim::Shape& shape, const Options& options = {}, Side side = kRight) {
    sim::Story story({.noise_mm = 0.5F});
    story.hand(side).hold(0.3).shape(shape, 0.25).hold(0.45);
    return watch(story, options);
}

TEST(DefaultMap, EachShapePressesItsOwnControlAndNoOther) {
    EXPECT_THAT(watch_shape(sim::fist()).pressed(), ElementsAre("right squeeze/value"));
    EXPECT_THAT(watch_shape(sim::point()).pressed(), ElementsAre("right squeeze/value"));
    EXPECT_THAT(watch_shape(sim::pinch()).pressed(), ElementsAre("right trigger/value"));
    EXPECT_THAT(watch_shape(sim::closed_pinch()).pressed(),
                ElementsAre("right squeeze/value", "right trigger/value"));
    EXPECT_THAT(watch_shape(sim::pinch(kRing)).pressed(), ElementsAre("right a/click"));
    EXPECT_THAT(watch_shape(sim::pinch(kLittle)).pressed(), ElementsAre("right b/click"));
    EXPECT_THAT(watch_shape(sim::pinch(kRing), {}, kLeft).pressed(), ElementsAre("left x/click"));
    EXPECT_THAT(watch_shape(sim::pinch(kLittle), {}, kLeft).pressed(), ElementsAre("left y/click"));
    EXPECT_THAT(watch_shape(sim::flat()).pressed(), IsEmpty());
    EXPECT_THAT(watch_shape(sim::peace()).pressed(), IsEmpty());
}

TEST(DefaultMap, ARelaxedHandGivesExactlyZero) {
    for (const trace::Frame& frame : watch_shape(sim::relaxed()).frames) {
        ASSERT_TRUE(frame.hands[kRight].controller.active);
        for (const auto& [path, value] : frame.hands[kRight].controller.inputs.entries()) {
            ASSERT_EQ(value, 0) << path;
        }
    }
}

TEST(DefaultMap, APinchStartsAt12MmAndEndsBy30) {
    sim::Story story;
    for (const float gap_mm : {40.0F, 14.0F, 10.0F, 20.0F, 31.0F}) {
        story.right.shape(sim::pinch(kIndex, gap_mm), 0.3).hold(0.7);
    }
    const Seen seen = watch(story);
    const auto trigger = [&](double time_s) { return seen.input(kRight, "trigger/value", time_s); };
    EXPECT_EQ(trigger(0.95), 0);
    EXPECT_THAT(trigger(1.95), testing::AllOf(testing::Gt(0), testing::Le(0.1F)));
    EXPECT_EQ(trigger(2.95), 1);
    EXPECT_EQ(trigger(3.95), 1);
    EXPECT_EQ(trigger(4.95), 0);
}

TEST(DefaultMap, AFistIsAnalogAndOpensLaterThanItCloses) {
    sim::Story story;
    story.right.shape(sim::fist(), 3, sim::Pace::kSteady).shape(sim::relaxed(), 3, sim::Pace::kSteady);
    const Seen seen = watch(story);
    const auto presses = seen.presses_of(kRight, "squeeze/value");
    ASSERT_EQ(presses.size(), 1);
    EXPECT_GT(presses[0].to_s.value() - 3, 3 - presses[0].from_s + 0.05);
    EXPECT_THAT(seen.input(kRight, "squeeze/value", presses[0].from_s - 0.2),
                testing::AllOf(testing::Gt(0), testing::Le(0.1F)));
    EXPECT_EQ(seen.input(kRight, "squeeze/value", 3), 1);
}

TEST(DefaultMap, AnyFingerCanBeMaskedOutOfTheFist) {
    // The peace sign closes only the ring and little fingers.
    const Options masked{
        .config =
            R"({"gestures": {"fist": {"curl": {"fingers": ["ring", "little"], "on_deg": 120, "off_deg": 100}}}})"};
    EXPECT_THAT(watch_shape(sim::peace(), masked).pressed(), ElementsAre("right squeeze/value"));
}

TEST(DefaultMap, LosingSightOfAHandDoesNotDropWhatItHolds) {
    for (const double gap_s : {0.1, 0.5, 1.0}) {
        for (const sim::Shape& shape : {sim::fist(), sim::pinch()}) {
            sim::Story story({.noise_mm = 0.5F});
            story.right.hold(0.2)
                .shape(shape, 0.2)
                .hold(0.2)
                .lose(gap_s)
                .meanwhile()
                .move_by({0.1F, 0, 0}, gap_s)
                .hold(0.6);
            const Seen seen = watch(story);
            ASSERT_EQ(seen.presses.size(), 1) << gap_s;
            EXPECT_FALSE(seen.presses[0].to_s) << gap_s;
            EXPECT_FALSE(seen.controller(kRight, 0.6 + gap_s / 2).tracked);
        }
    }
}

TEST(DefaultMap, WhileSqueezingAnIndexHeldOutArmsTheTrigger) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.shape(sim::finger_gun(), 0.2).hold(0.5);
    story.right.shape(sim::finger_gun(1), 0.15)
        .hold(0.2)
        .shape(sim::finger_gun(), 0.15)
        .hold(0.1)
        .shape(sim::finger_gun(1), 0.15)
        .hold(0.2);
    story.right.shape(sim::relaxed(), 0.2).hold(0.4).shape(sim::fist(), 0.2).hold(0.5);
    EXPECT_THAT(watch(story).pressed(), ElementsAre("right squeeze/value", "right trigger/value",
                                                    "right trigger/value", "right squeeze/value"));
}

TEST(DefaultMap, AShortArmThatHangsDownPressesNothing) {
    sim::Story story({.noise_mm = 0.5F, .hand_scale = 0.8F});
    story.right.turn_to(sim::yaw_pitch_roll(0, -85)).move_to({0.2F, 1.05F, -0.06F}).hold(0.5);
    story.right.shape(sim::fist(), 0.2)
        .hold(0.5)
        .shape(sim::flat(), 0.3)
        .hold(0.5)
        .shape(sim::pinch(), 0.2)
        .hold(0.5);
    EXPECT_THAT(watch(story).presses, testing::IsEmpty());
}

TEST(DefaultMap, AnIndexThatClosesLateWithoutHavingBeenHeldOutDoesNotFire) {
    sim::Shape lagging = sim::fist();
    sim::Shape relaxed = sim::relaxed();
    sim::angles_of(lagging, kIndex) = sim::angles_of(relaxed, kIndex);
    sim::Story story(kNoisy);
    story.right.hold(0.5).shape(lagging, 0.2).hold(0.1);
    story.right.shape(sim::fist(), 0.2).hold(0.5);
    EXPECT_THAT(watch(story).pressed(), testing::ElementsAre("right squeeze/value"));
}

TEST(DefaultMap, AFaceButtonWorksWhenTheNextFingerFollows) {
    for (const auto& [finger, follower, input] :
         {std::tuple(kRing, kLittle, "right a/click"), {kLittle, kRing, "right b/click"}}) {
        sim::Shape shape = sim::pinch(finger);
        const auto bends = [&](Finger which) {
            return sim::angles_of(shape, which).segment<3>(sim::kBaseBend);
        };
        bends(follower) = 0.93F * bends(finger);
        sim::Story story(kNoisy);
        story.right.hold(0.5).shape(shape, 0.2).hold(0.5);
        EXPECT_THAT(watch(story).pressed(), testing::ElementsAre(input));
    }
}

TEST(DefaultMap, APinchThatGoesSlackLetsGoAtOnce) {
    sim::Story story;
    story.right.hold(0.5).shape(sim::pinch(), 0.1).hold(0.4).shape(sim::pinch(kIndex, 26), 0.1).hold(3);
    EXPECT_THAT(pulls_in(story, {}), testing::ElementsAre(Lasts(0.6, 1.1, 0.05)));
}

}  // namespace
}  // namespace barehand::test
