#include <gtest/gtest.h>

#include <algorithm>

#include "core/hand/shape.h"
#include "unit/filter_run.h"

namespace barehand::filter_test {
namespace {

/// Sweeps sideways at 0.5 m/s, and is lost from 1 s on.
sim::Story lost_mid_sweep(double gap_s, double rate_hz = 90) {
    sim::Story story({.rate_hz = rate_hz, .noise_mm = 0.3F});
    story.right.move_to({-0.4F, 1.3F, -0.3F}).move_by({0.6F, 0, 0}, 1.2, sim::Pace::kSteady);
    story.right.at(1).lose(gap_s).hold(0.4);
    return story;
}

float travel_mm(const Steps& steps) {
    return to_mm((steps.back().position() - steps.front().position()).norm());
}

TEST(FilterCoasting, BeatsHoldingStillAtAnyRate) {
    for (const double rate_hz : {23, 90, 144}) {
        const Steps steps = run(lost_mid_sweep(0.15, rate_hz));
        const Vec3 held = between(steps, 0, 1).back().position();
        const Steps gap = between(steps, 1, 1.15);
        EXPECT_TRUE(all_coasting(gap, Quality::kMissing));
        EXPECT_LT(mean(gap, [](const Step& step) { return step.error_mm(); }),
                  mean(gap, [&](const Step& step) {
                      return to_mm((step.truth[kWrist].pose.position - held).norm());
                  }) / 2);
    }
}

TEST(FilterCoasting, ComesToRestAndEndsAtTheTimeout) {
    const Steps steps = run(lost_mid_sweep(2), {.coasting = {.timeout = from_ms(1200)}});
    EXPECT_TRUE(all_coasting(between(steps, 1, 2.18), Quality::kMissing));
    EXPECT_LT(travel_mm(between(steps, 1.9, 2.18)), 1);
    EXPECT_TRUE(all_inactive(between(steps, 2.2, 3)));
    const Steps back = between(steps, 3);
    EXPECT_TRUE(all_tracked(back));
    EXPECT_LT(worst_error_mm(back), 2) << "a hand that was gone appears in place";
    EXPECT_TRUE(back.front().hand.velocities[kWrist].linear.isZero());
}

TEST(FilterCoasting, SwitchedOffLosesTheHandWithTheRuntime) {
    const Steps steps = run(lost_mid_sweep(0.1), {.coasting = {.enabled = false}});
    EXPECT_TRUE(all_inactive(between(steps, 1, 1.1)));
    EXPECT_TRUE(all_tracked(between(steps, 1.1)));
}

TEST(FilterCoasting, ARestingFistStaysPutAndClosed) {
    sim::Story story({.noise_mm = 1});
    story.right.shape(sim::fist()).hold(1).lose(1);
    const Steps gap = between(run(story), 1, 2);
    EXPECT_LT(worst_error_mm(gap), 2);
    EXPECT_LT(worst_error_mm(gap, kMiddleTip), 3);
}

TEST(FilterCoasting, ClosingFingersGoOnALittle) {
    sim::Story story({.noise_mm = 0.3F});
    story.right.shape(sim::flat()).hold(1).shape(sim::fist(), 0.4).at(1.2).lose(0.5);
    const Steps steps = between(run(story), 1.18, 1.7);
    const auto curl_deg = [](const Step& step) {
        return to_degrees(curls_of(step.hand.joints)[kMiddle].full_rad());
    };
    const float further_deg = curl_deg(steps.back()) - curl_deg(steps.front());
    EXPECT_GT(further_deg, 10);
    EXPECT_LT(further_deg, 50);
}

TEST(FilterCoasting, AGarbageLastFrameIsNotExtrapolated) {
    for (const float garbage_m : {0.015F, 0.05F, 0.3F}) {
        for (const double garbage_s : {0.01, 0.02}) {
            sim::Story story({.noise_mm = 0.6F});
            story.right.hold(1).edit(garbage_s, shift({garbage_m, 0, 0})).lose(1).hold(0.1);
            EXPECT_LT(worst_error_mm(run(story)), std::min(to_mm(garbage_m), 50.0F) + 8) << garbage_m;
        }
    }
}

TEST(FilterCoasting, StaysWithinReach) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.move_to({0.1F, 1.5F, -0.2F}).hold(1).move_by({0, 0, -0.9F}, 0.3).at(1.16).lose(1);
    const float farthest_m = maximum(between(run(story), 1, 2.1), [](const Step& step) {
        return (step.position() - Vec3(0, 1.6F, 0)).norm();
    });
    EXPECT_NEAR(farthest_m, 0.8F, 1e-3F);
}

TEST(FilterCoasting, DoesNotPullInAHandThatWasOutOfReach) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.move_to({0, 1, -2}).hold(1).lose(1);
    story.head.at(1.2).move_by({0, 0, 1}, 0.5);
    EXPECT_LT(worst_error_mm(between(run(story), 1, 2)), 2);
}

/// Moves 100 mm unseen, and is found again at 1.3 s.
Steps found_elsewhere(const RecoveryParams& recovery) {
    sim::Story story({.rate_hz = 100, .noise_mm = 0.3F});
    story.right.hold(1).move_by({0.1F, 0, 0}, 0.3).meanwhile().lose(0.3).hold(0.5);
    return run(story, {.recovery = recovery});
}

TEST(FilterRecovery, BlendsBackOverTheSetTime) {
    for (const float blend_ms : {100.0F, 250.0F}) {
        const Steps steps = found_elsewhere({.blend = from_ms(blend_ms)});
        EXPECT_TRUE(all_tracked(between(steps, 1.3)));
        EXPECT_NEAR(longest_step_mm(steps), 1000 / blend_ms, 1.5F);
        EXPECT_LT(worst_error_mm(between(steps, 1.3 + blend_ms / 1000)), 2);
    }
}

TEST(FilterRecovery, TheBlendIsLeftOutOfTheHandsVelocity) {
    for (const float blend_ms : {0.0F, 20.0F, 100.0F, 250.0F}) {
        EXPECT_LT(maximum(found_elsewhere({.blend = from_ms(blend_ms)}),
                          [](const Step& step) { return step.hand.velocities[kPalm].linear.norm(); }),
                  0.05F);
    }
}

TEST(FilterRecovery, SwitchedOffSnapsBack) {
    EXPECT_LT(worst_error_mm(between(found_elsewhere({.enabled = false}), 1.3)), 2);
    EXPECT_LT(worst_error_mm(between(found_elsewhere({.blend = Seconds(0)}), 1.3)), 2);
}

TEST(FilterRecovery, ASecondGapDuringTheBlendMakesNoJump) {
    sim::Story story({.rate_hz = 100, .noise_mm = 0.3F});
    story.right.hold(1).move_by({0.1F, 0, 0}, 0.3).meanwhile().lose(0.3).hold(0.03).lose(0.1).hold(0.3);
    EXPECT_LT(longest_step_mm(run(story)), 12);
}

}  // namespace
}  // namespace barehand::filter_test
