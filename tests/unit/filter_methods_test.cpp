#include <gtest/gtest.h>

#include "unit/filter_run.h"

namespace barehand::filter_test {
namespace {

Steps sweep(float speed_mps, double rate_hz, const FilterParams& params, double gap_s = 0) {
    sim::Story story({.rate_hz = rate_hz});
    story.right.move_by({3 * speed_mps, 0, 0}, 3, sim::Pace::kSteady).lose(gap_s);
    return run(story, params);
}

constexpr FilterParams kFirstStepsParams{.method = FilterMethod::kFirstSteps};

// The expected figures follow from Meta's constants: a steady lag of seven steps, and at most 10 mm.
TEST(FilterFirstSteps, LagsAsTheOriginalDoes) {
    EXPECT_NEAR(sweep(0.05F, 72, kFirstStepsParams).back().error_mm(), 4.9F, 0.1F);
    EXPECT_NEAR(sweep(0.05F, 120, kFirstStepsParams).back().error_mm(), 2.9F, 0.1F);
    EXPECT_NEAR(sweep(0.1F, 90, kFirstStepsParams).back().error_mm(), 7.8F, 0.1F);
    EXPECT_NEAR(sweep(1, 90, kFirstStepsParams).back().error_mm(), 10, 0.1F);
}

TEST(FilterFirstSteps, HardlyCoasts) {
    const Steps steps = between(sweep(1, 90, kFirstStepsParams, 1.4), 2.98, 4.4);
    EXPECT_TRUE(all_coasting(between(steps, 3), Quality::kMissing));
    EXPECT_NEAR(to_mm((steps.back().position() - steps.front().position()).norm()), 2.1F, 0.1F);
}

TEST(FilterFirstSteps, FreezesSmallTurnsAndPassesLargeOnes) {
    const auto left_behind_deg = [](float turn_deg) {
        sim::Story story;
        story.right.hold(0.1).turn_by(sim::yaw_pitch_roll(turn_deg)).move_by({0.001F, 0, 0}).hold(0.1);
        const Step last = run(story, kFirstStepsParams).back();
        return to_degrees(
            last.hand.joints[kWrist].pose.orientation.angularDistance(last.truth[kWrist].pose.orientation));
    };
    EXPECT_NEAR(left_behind_deg(0.9F), 0.9F, 0.01F);
    EXPECT_NEAR(left_behind_deg(3), 3 * 0.75F * 27 / 35, 0.02F);
    EXPECT_NEAR(left_behind_deg(7), 0, 0.01F);
}

TEST(FilterFirstSteps, FadesAFingersJumpIn) {
    sim::Story story;
    story.right.shape(sim::flat()).hold(0.5).shape(sim::fist()).hold(0.5);
    const Steps steps = run(story, kFirstStepsParams);
    EXPECT_GT(between(steps, 0.5).front().error_mm(kMiddleTip), 50);
    EXPECT_LT(steps.back().error_mm(kMiddleTip), 3);
}

TEST(FilterFirstSteps, RejectsOnlySamplesOfLowConfidence) {
    sim::Story story({.noise_mm = 0.3F});
    story.right.hold(0.5).edit(0.01, shift({0.5F, 0, 0})).hold(0.49);
    story.right.edit(0.01, shift({0.5F, 0, 0})).meanwhile().untracked(0.01).hold(0.1);
    const Steps steps = run(story, kFirstStepsParams);
    EXPECT_EQ(between(steps, 0.5).front().quality, Quality::kGood);
    EXPECT_EQ(between(steps, 1).front().quality, Quality::kSpeed);
}

TEST(FilterOneEuro, WithoutBetaIsAPlainLowPass) {
    const FilterParams params{.method = FilterMethod::kOneEuro, .one_euro = {.min_cutoff_hz = 2, .beta = 0}};
    EXPECT_NEAR(sweep(0.1F, 90, params).back().error_mm(), 100 / (2 * kPi * 2), 0.02F);
}

TEST(FilterOneEuro, RaisesItsCutoffWithSpeed) {
    const FilterParams params{.method = FilterMethod::kOneEuro, .one_euro = {.min_cutoff_hz = 1, .beta = 10}};
    const float lag_m = from_mm(sweep(0.5F, 90, params).back().error_mm());
    // It measures speed from its own last output, so the lag counts toward it.
    const float cutoff_hz = 1 + 10 * (0.5F + lag_m * 90);
    EXPECT_NEAR(lag_m, 0.5F / (2 * kPi * cutoff_hz), 2e-5F);
}

TEST(FilterOneEuro, IsSteadyByDefault) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(4);
    EXPECT_LT(jitter_ratio(between(run(story, {.method = FilterMethod::kOneEuro}), 2)), 0.3F);
}

TEST(FilterOff, PassesSamplesThroughBitForBit) {
    sim::Story story({.noise_mm = 1});
    story.right.move_by({0.1F, 0, 0}, 0.2).edit(0.05, shift({1, 0, 0})).untracked(0.05).lose(0.05).hold(0.05);
    for (const Step& step : run(story, {.enabled = false})) {
        ASSERT_EQ(step.hand.active, step.raw.active);
        ASSERT_EQ(step.hand.tracked, step.raw.tracked);
        for (std::size_t joint = 0; step.raw.active && joint < kJointCount; ++joint) {
            const Joint& given = step.raw.joints[joint];
            const Joint& seen = step.hand.joints[joint];
            ASSERT_TRUE(seen.pose.position == given.pose.position && seen.radius_m == given.radius_m &&
                        seen.pose.orientation.coeffs() == given.pose.orientation.coeffs());
        }
    }
}

}  // namespace
}  // namespace barehand::filter_test
