// Postures and tracker faults, on either hand and at several rates, as an app sees them through the loader.
#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Meant : public testing::TestWithParam<std::tuple<Side, double>> {
protected:
    [[nodiscard]] std::string named(const std::string& input) const {
        return std::string(name_of(side)) + " " + input;
    }

    const Side side = std::get<0>(GetParam());
    sim::Story story{{.rate_hz = std::get<1>(GetParam()), .noise_mm = 0.5F}};
    sim::HandActor& hand = story.hand(side);
};

INSTANTIATE_TEST_SUITE_P(Layer, Meant,
                         testing::Combine(testing::Values(kLeft, kRight), testing::Values(30, 72, 144)));

TEST_P(Meant, APressStartsWhilePointingAtTheFloor) {
    story.head.turn_to(sim::yaw_pitch_roll(0, -60));
    hand.turn_to(sim::yaw_pitch_roll(0, -65)).reach(kPalm, mirrored(side, {0.15F, 0.85F, -0.25F}));
    hand.hold(0.5).shape(sim::pinch(), 0.2).hold(0.3);
    EXPECT_THAT(watch(story).pressed(), ElementsAre(named("trigger/value")));
}

TEST_P(Meant, APressStartsWhileLyingOnTheBack) {
    story.head.turn_to(sim::yaw_pitch_roll(0, 90));
    hand.turn_to(sim::yaw_pitch_roll(0, 100, -45)).reach(kPalm, mirrored(side, {0.15F, 2, 0.1F}));
    hand.hold(0.5).shape(sim::pinch(kRing), 0.2).hold(0.4);
    EXPECT_THAT(watch(story).pressed(), ElementsAre(named(side == kLeft ? "x/click" : "a/click")));
}

TEST_P(Meant, OnlyTheShooterDrawsFromTheHipAndTheShoulder) {
    for (const Vec3& holster : {Vec3(0.25F, 0.85F, 0.05F), Vec3(0.2F, 1.55F, 0.15F)}) {
        hand.reach(kPalm, mirrored(side, holster), 1).hold(0.3);
        hand.shape(sim::fist(), 0.2).hold(0.4).shape(sim::flat(), 0.2).hold(0.3);
    }
    EXPECT_THAT(watch(story).pressed(), IsEmpty());
    EXPECT_THAT(watch(story, {.config = "shooter"}).pressed(),
                ElementsAre(named("squeeze/value"), named("squeeze/value")));
}

TEST_P(Meant, AKnobAndARepeatRestAtALossAndAGripDoesNot) {
    hand.hold(0.5).shape(sim::fist(), 0.2).hold(0.6);
    const double resting_s = hand.now() + 0.3;
    hand.lose(1);
    const Seen seen = watch(story, with_bindings(R"("stick_x": {"gesture": "fist", "value": 1},
                                                    "stick_click": {"gesture": "fist", "repeat_ms": 200})"));
    for (const std::string input : {"thumbstick/x", "thumbstick/click"}) {
        ASSERT_THAT(seen.presses_of(side, input), testing::Not(IsEmpty())) << input;
        EXPECT_LE(seen.presses_of(side, input).back().to_s.value_or(sim::kForever), resting_s) << input;
    }
    EXPECT_EQ(seen.input(side, "squeeze/value", resting_s + 0.6), 1);
}

TEST_P(Meant, AFrozenHandStopsWalking) {
    hand.hold(0.5).shape(sim::pinch(kMiddle), 0.2).hold(0.3).move_by({0, 0, -0.08F}, 0.3);
    hand.move_by({0, 0.05F, 0}, 0.3, sim::Pace::kSteady);
    const double frozen_s = hand.now();
    std::optional<Joints> stuck;
    hand.edit(1, [&](trace::Hand& seen) { seen.joints = *(stuck = stuck.value_or(seen.joints)); }).hold(1);
    const Seen seen = watch(story);
    EXPECT_GT(stick_of(seen, side, frozen_s).y(), 0.9F);
    EXPECT_EQ(stick_of(seen, side, frozen_s + 0.31), Vec2::Zero());
}

TEST_P(Meant, AGlimpsedHandPressesNothing) {
    hand.lose(1).at(1).hold(0.04).shape(sim::pinch(), 0.08).hold(0.03).lose(1).hold(0.01);
    EXPECT_THAT(watch(story).pressed(), IsEmpty());
}

TEST_P(Meant, ADoubleClickSurvivesAFrameMissedAtItsReleaseInEachPresetThatClicksAtOnce) {
    hand.hold(0.5).shape(sim::pinch(), 0.1).hold(0.12);
    const double releasing_s = hand.now();
    hand.shape(sim::relaxed(), 0.1).hold(0.08).shape(sim::pinch(), 0.1).hold(0.2);
    hand.at(releasing_s - 0.02).lose(0.034);
    for (const std::string preset : {"default", "shooter", "finger-gun", "seated"}) {
        EXPECT_EQ(pulls_in(story, {.config = preset}, side).size(), 2) << preset;
    }
}

TEST_P(Meant, SocialScrollsWithEitherStickAndUsesWhatIsHeld) {
    hand.hold(0.5).shape(sim::pinch(kMiddle), 0.2).hold(0.5).move_by({0, 0, -0.07F}, 0.4).hold(0.3);
    hand.shape(sim::flat(), 0.2).hold(0.5).shape(sim::fist(), 0.2).hold(0.8);
    hand.shape(sim::finger_gun(), 0.2).hold(0.6).shape(sim::finger_gun(1), 0.15).hold(0.3);
    EXPECT_THAT(watch(story, {.config = "social"}).pressed(),
                ElementsAre(named("thumbstick/y"), named("squeeze/value"), named("trigger/value")));
}

}  // namespace
}  // namespace barehand::test
