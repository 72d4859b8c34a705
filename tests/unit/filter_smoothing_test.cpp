#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "unit/filter_run.h"

namespace barehand::filter_test {
namespace {

struct Tracker {
    const char* name;
    sim::Setup setup;
};

class AnyTracker : public testing::TestWithParam<Tracker> {};

INSTANTIATE_TEST_SUITE_P(Filter, AnyTracker,
                         testing::Values(Tracker{"at23Hz", {.rate_hz = 23, .noise_mm = 0.6F}},
                                         Tracker{"at90Hz", {.noise_mm = 0.6F}},
                                         Tracker{"at144Hz", {.rate_hz = 144, .noise_mm = 0.6F}},
                                         Tracker{"uneven", {.timing_jitter = 0.8, .noise_mm = 0.6F}},
                                         Tracker{"repeating30Hz", {.tracker_hz = 30, .noise_mm = 0.6F}},
                                         Tracker{"repeating60Hz", {.tracker_hz = 60, .noise_mm = 0.6F}},
                                         Tracker{"quiet", {.noise_mm = 0.2F}},
                                         Tracker{"noisy", {.noise_mm = 1.8F}}),
                         [](const auto& tracker) { return tracker.param.name; });

TEST_P(AnyTracker, LeavesUnderAThirdOfTheJitterSoonAfterAMove) {
    sim::Story story(GetParam().setup);
    story.right.hold(1).move_by({0.1F, 0.1F, 0}, 0.5).meanwhile().shape(sim::point(), 0.5).hold(3.5);
    const Steps rest = between(run(story), 2);
    EXPECT_TRUE(all_tracked(rest));
    EXPECT_LT(jitter_ratio(rest), 0.3F);
    EXPECT_LT(jitter_ratio(rest, kIndexTip), 0.3F);
}

TEST_P(AnyTracker, FollowsAReachAboutAsCloselyAsTheSamplesDo) {
    sim::Story story(GetParam().setup);
    story.right.hold(1).move_by({0.2F, 0.1F, 0}, 0.6).meanwhile().turn_to(sim::palm_inward(), 0.6);
    const Steps reach = between(run(story), 1);
    for (const JointId joint : {kWrist, kIndexTip}) {
        EXPECT_LT(mean(reach, [&](const Step& step) { return step.error_mm(joint); }),
                  0.5F + mean(reach, [&](const Step& step) { return step.raw_error_mm(joint); }));
    }
}

TEST_P(AnyTracker, NeverRejectsAThrow) {
    sim::Story story(GetParam().setup);
    story.right.shape(sim::fist()).hold(1).move_by({0, 0, 0.4F}, 0.4).move_by({0.1F, 0.2F, -0.8F}, 0.3);
    story.right.at(1.55).shape(sim::flat(), 0.06).meanwhile().turn_to(sim::palm_up(), 0.2).hold(0.3);
    EXPECT_TRUE(all_tracked(run(story)));
}

TEST(FilterSmoothing, FillsInBetweenASlowTrackersSamples) {
    for (const float noise_mm : {0.0F, 0.6F}) {
        sim::Story story({.tracker_hz = 30, .noise_mm = noise_mm});
        story.right.hold(1).move_by({0.5F, 0, 0}, 1, sim::Pace::kSteady);
        const Steps steady = between(run(story), 1.4);
        EXPECT_TRUE(all_tracked(steady));
        EXPECT_LT(longest_step_mm(steady), 10) << "the samples step by 17 mm";
    }
}

TEST(FilterSmoothing, AFastReversalOvershootsByUnderTenMillimetres) {
    for (const sim::Pace pace : {sim::Pace::kSmooth, sim::Pace::kSteady}) {
        sim::Story story({.noise_mm = 0.6F});
        story.right.hold(1).move_by({0.4F, 0, 0}, 0.2, pace);
        const float turn_m = story.right.place_of(kWrist).x();
        story.right.move_by({-0.4F, 0, 0}, 0.2, pace).hold(0.2);
        EXPECT_LT(maximum(run(story), [&](const Step& step) { return to_mm(step.position().x() - turn_m); }),
                  10);
    }
}

TEST(FilterSmoothing, APinchClosesOnTime) {
    for (const double closing_s : {0.06, 0.12, 0.35}) {
        sim::Story story({.noise_mm = 0.6F});
        story.right.hold(1).shape(sim::pinch(), closing_s).hold(0.2);
        const auto touches = [](const Joints& joints) {
            return (joints[kThumbTip].pose.position - joints[kIndexTip].pose.position).norm() < from_mm(28);
        };
        const Steps steps = run(story);
        const auto truly =
            std::find_if(steps.begin(), steps.end(), [&](const Step& s) { return touches(s.truth); });
        const auto seen =
            std::find_if(steps.begin(), steps.end(), [&](const Step& s) { return touches(s.hand.joints); });
        ASSERT_NE(seen, steps.end());
        ASSERT_NE(truly, steps.end());
        EXPECT_NEAR(seen->time_s, truly->time_s, 0.012);
    }
}

TEST(FilterSmoothing, MovingFingersDoNotShakeTheWrist) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(1).shape(sim::fist(), 0.4).shape(sim::flat(), 0.4).shape(sim::pinch(), 0.4);
    const Steps steps = between(run(story), 1);
    EXPECT_LT(jitter_ratio(steps), 0.25F);
    EXPECT_LT(jitter_ratio(steps, kPalm), 0.25F);
}

TEST(FilterSmoothing, SlowMovementIsCaughtUpWithAndNeverSlips) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.move_by({0.05F, 0, 0}, 10, sim::Pace::kSteady);
    const Steps creep = run(story);
    EXPECT_LT(worst_error_mm(between(creep, 1)), 4);
    EXPECT_LT(mean(between(creep, 5), [](const Step& step) { return step.error_mm(); }), 1.25F);
    EXPECT_LT(longest_step_mm(between(creep, 1)), 0.75F);
}

TEST(FilterSmoothing, ACorrectionIsFollowedPromptlyToWithinTheDeadZone) {
    for (const float size_mm : {4.0F, 10.0F, 30.0F}) {
        sim::Story story({.noise_mm = 0.6F});
        story.right.hold(3).move_by({from_mm(size_mm), 0, 0}, 0.2).hold(1);
        EXPECT_LT(worst_error_mm(between(run(story), 3.3)), 2.5F) << size_mm;
    }
}

TEST(FilterSmoothing, AdaptsWhenTheTrackerGetsNoisier) {
    sim::Story story({.noise_mm = 0.3F});
    std::mt19937 random(1);
    std::normal_distribution<float> noise(0, from_mm(1.5F));
    story.right.hold(2).edit(
        7, [&](trace::Hand& hand) { shift(Vec3{noise(random), noise(random), noise(random)})(hand); });
    EXPECT_LT(jitter_ratio(between(run(story), 7)), 0.25F);
}

TEST(FilterSmoothing, MoreStrengthCalmsATremor) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.move_by({0.006F, 0, 0}, 0.08);
    for (int swing = 0; swing < 40; ++swing) {
        story.right.move_by({swing % 2 == 0 ? -0.012F : 0.012F, 0, 0}, 0.08);
    }
    const float usual = jitter_ratio(between(run(story), 1.5));
    const float strong = jitter_ratio(between(run(story, {.smoothing = {.strength = 4}}), 1.5));
    EXPECT_LT(strong, 0.2F);
    EXPECT_LT(strong, usual / 2);
}

TEST(FilterStillness, ASetRadiusHoldsWanderButNotAReach) {
    sim::Story story({.noise_mm = 0.3F});
    story.right.hold(0.5).move_by({0.0025F, 0, 0}, 0.3).hold(0.5).move_by({0.1F, 0, 0}, 0.4).hold(0.3);
    const Steps steps = run(story, {.stillness = {.radius_m = from_mm(4)}});
    EXPECT_EQ(longest_step_mm(between(steps, 0, 1.3)), 0);
    EXPECT_LT(worst_error_mm(steps), worst_error_mm(run(story)) + 4);
}

TEST(FilterStillness, EachStageWorksWithoutTheOther) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(4);
    const auto jitter = [&](bool stillness, bool smoothing) {
        return jitter_ratio(between(
            run(story, {.stillness = {.enabled = stillness}, .smoothing = {.enabled = smoothing}}), 1));
    };
    EXPECT_NEAR(jitter(false, false), 1, 1e-3);
    EXPECT_LT(jitter(true, false), 0.4F);
    EXPECT_LT(jitter(false, true), 0.8F);
    EXPECT_LT(jitter(true, true), jitter(false, true));
}

}  // namespace
}  // namespace barehand::filter_test
