// The two parts that every decision of the intent stage rests on.
#include "core/intent/estimate.h"

#include <gtest/gtest.h>

#include <random>
#include <span>

#include "core/intent/stroke.h"

namespace barehand::test {
namespace {

constexpr Seconds kFrame{1.0F / 90};
constexpr float kLargestStep = 18;

Estimate after(std::initializer_list<float> samples) {
    Estimate estimate(kLargestStep);
    estimate.restart(*samples.begin());
    for (const float sample : samples) {
        estimate.update(sample, kFrame);
    }
    return estimate;
}

TEST(Estimate, FollowsACleanTrackerWithoutLag) {
    const Estimate estimate = after({60, 55, 40, 20, 5});
    EXPECT_NEAR(estimate.value(), 5, 1e-3);
    EXPECT_LT(estimate.rate(), -500);
}

TEST(Estimate, IgnoresAJumpThatGoesBack) {
    const Estimate doubting = after({60, 0, 0, 0});
    EXPECT_EQ(doubting.value(), 60);
    EXPECT_TRUE(doubting.is_in_doubt());
    EXPECT_FALSE(after({60, 0, 0, 0, 60}).is_in_doubt());
}

TEST(Estimate, BelievesAJumpThatLastsAndDatesItFromItsStart) {
    Estimate estimate = after({60, 0});
    Seconds waited{0};
    for (; estimate.is_in_doubt() && waited < Seconds(1); waited += kFrame) {
        estimate.update(0, kFrame);
    }
    EXPECT_NEAR(estimate.value(), 0, 1e-3);
    EXPECT_LT(waited, from_ms(100));
    EXPECT_NEAR(estimate.delay().count(), waited.count(), 1e-5);
}

TEST(Estimate, BelievesAtOnceAJumpThatGoesOn) { EXPECT_NEAR(after({60, 35, 10}).value(), 10, 1e-3); }

TEST(Estimate, LearnsNoiseAndSmoothsIt) {
    std::mt19937 random(1);
    std::normal_distribution<float> noise(20, 2);
    Estimate estimate = after({20});
    float squared_error = 0;
    constexpr int kSamples = 900;
    for (int sample = 0; sample < kSamples; ++sample) {
        estimate.update(noise(random), kFrame);
        squared_error += (estimate.value() - 20) * (estimate.value() - 20);
    }
    EXPECT_NEAR(estimate.noise(), 2, 0.8);
    EXPECT_LT(std::sqrt(squared_error / kSamples), 1.5);
}

TEST(Estimate, DoesNotTakeQuickTapsForNoise) {
    Estimate estimate = after({25});
    for (int sample = 0; sample < 300; ++sample) {
        estimate.update(25 + 25 * std::sin(2 * kPi * 5 * static_cast<float>(sample) / 60),
                        Seconds(1.0F / 60));
    }
    EXPECT_LT(estimate.noise(), 0.1);
}

/// Whether the stroke is closed at each level after the first, as in "0110".
std::string states_at(std::initializer_list<float> levels) {
    constexpr StrokeLimits kLimits{
        .on = 120, .off = 100, .least_travel = 20, .least_return = 40, .most_return = 180};
    Stroke stroke;
    stroke.restart(kLimits, *levels.begin());
    std::string states;
    for (const float level : std::span(levels).subspan(1)) {
        stroke.update(kLimits, level, kFrame);
        states += stroke.is_held_over() ? 'h' : stroke.is_closed() ? '1' : '0';
    }
    return states;
}

TEST(Stroke, HasHysteresis) { EXPECT_EQ(states_at({50, 119, 121, 101, 99, 119, 121}), "011001"); }

TEST(Stroke, EndsShortOfTheOffThresholdOnceItHasGoneMostOfTheWayBack) {
    EXPECT_EQ(states_at({110, 220, 150, 125, 130, 220}), "11001");
}

TEST(Stroke, AWobbleAcrossTheThresholdIsNone) { EXPECT_EQ(states_at({112, 123, 113, 124}), "000"); }

TEST(Stroke, OneThatIsFoundClosedIsHeldOverUntilItIsMadeAfresh) {
    EXPECT_EQ(states_at({200, 200, 90, 200}), "h01");
}

}  // namespace
}  // namespace barehand::test
