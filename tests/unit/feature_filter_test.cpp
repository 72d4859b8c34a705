// The feature filter and the hysteresis, on which every detector of the intent stage is built.
#include "core/intent/feature_filter.h"

#include <gtest/gtest.h>

#include <random>
#include <span>

#include "core/intent/adaptive_hysteresis.h"

namespace barehand::test {
namespace {

constexpr Seconds kFrame{1.0F / 90};
constexpr float kMaxStep = 18;

FeatureFilter after(std::initializer_list<float> samples) {
    FeatureFilter filter(kMaxStep);
    filter.restart(*samples.begin());
    for (const float sample : samples) {
        filter.update(sample, kFrame);
    }
    return filter;
}

TEST(FeatureFilter, FollowsACleanTrackerWithoutLag) {
    const FeatureFilter filter = after({60, 55, 40, 20, 5});
    EXPECT_NEAR(filter.value(), 5, 1e-3);
    EXPECT_LT(filter.rate(), -500);
}

TEST(FeatureFilter, IgnoresAJumpThatGoesBack) {
    const FeatureFilter pending = after({60, 0, 0, 0});
    EXPECT_EQ(pending.value(), 60);
    EXPECT_TRUE(pending.has_pending_jump());
    EXPECT_FALSE(after({60, 0, 0, 0, 60}).has_pending_jump());
}

TEST(FeatureFilter, AcceptsAJumpThatLastsAndDatesItFromItsStart) {
    FeatureFilter filter = after({60, 0});
    Seconds waited{0};
    for (; filter.has_pending_jump() && waited < Seconds(1); waited += kFrame) {
        filter.update(0, kFrame);
    }
    EXPECT_NEAR(filter.value(), 0, 1e-3);
    EXPECT_LT(waited, from_ms(100));
    EXPECT_NEAR(filter.confirmation_delay().count(), waited.count(), 1e-5);
}

TEST(FeatureFilter, AcceptsAtOnceAJumpThatContinues) { EXPECT_NEAR(after({60, 35, 10}).value(), 10, 1e-3); }

TEST(FeatureFilter, LearnsNoiseAndSmoothsIt) {
    std::mt19937 random(1);
    std::normal_distribution<float> noise(20, 2);
    FeatureFilter filter = after({20});
    float squared_error = 0;
    constexpr int kSamples = 900;
    for (int sample = 0; sample < kSamples; ++sample) {
        filter.update(noise(random), kFrame);
        squared_error += (filter.value() - 20) * (filter.value() - 20);
    }
    EXPECT_NEAR(filter.noise(), 2, 0.8);
    EXPECT_LT(std::sqrt(squared_error / kSamples), 1.5);
}

TEST(FeatureFilter, DoesNotTakeQuickTapsForNoise) {
    FeatureFilter filter = after({25});
    for (int sample = 0; sample < 300; ++sample) {
        filter.update(25 + 25 * std::sin(2 * kPi * 5 * static_cast<float>(sample) / 60), Seconds(1.0F / 60));
    }
    EXPECT_LT(filter.noise(), 0.1);
}

/// The state at each level after the first: '0' for open, '1' for closed and 'h' for held over.
std::string states_at(std::initializer_list<float> levels) {
    constexpr HysteresisLimits kLimits{
        .on = 120, .off = 100, .min_rise = 20, .min_fall = 40, .max_fall = 180};
    AdaptiveHysteresis hysteresis;
    hysteresis.restart(kLimits, *levels.begin());
    std::string states;
    for (const float level : std::span(levels).subspan(1)) {
        hysteresis.update(kLimits, level, kFrame);
        states += hysteresis.is_held_over() ? 'h' : hysteresis.is_closed() ? '1' : '0';
    }
    return states;
}

TEST(AdaptiveHysteresis, HasHysteresis) { EXPECT_EQ(states_at({50, 119, 121, 101, 99, 119, 121}), "011001"); }

TEST(AdaptiveHysteresis, EndsShortOfTheOffThresholdOnceItHasGoneMostOfTheWayBack) {
    EXPECT_EQ(states_at({110, 220, 150, 125, 130, 220}), "11001");
}

TEST(AdaptiveHysteresis, ASmallRiseAcrossTheThresholdDoesNotClose) {
    EXPECT_EQ(states_at({112, 123, 113, 124}), "000");
}

TEST(AdaptiveHysteresis, RestartedClosedIsHeldOverUntilItReopens) {
    EXPECT_EQ(states_at({200, 200, 90, 200}), "h01");
}

}  // namespace
}  // namespace barehand::test
