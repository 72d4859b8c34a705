#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "unit/filter_run.h"

namespace barehand::filter_test {
namespace {

void flip_over(trace::Hand& hand) {
    const Pose wrist = hand.joints[kWrist].pose;
    const Pose flip = wrist * Pose{sim::palm_up()} * inverse(wrist);
    for (Joint& joint : hand.joints) {
        joint.pose = flip * joint.pose;
    }
}

struct Fault {
    const char* name;
    sim::HandActor::Edit edit;
    Quality quality;
};

class AnyFault : public testing::TestWithParam<Fault> {};

INSTANTIATE_TEST_SUITE_P(
    Filter, AnyFault,
    testing::Values(
        Fault{"missing", [](trace::Hand& hand) { hand.active = false; }, Quality::kMissing},
        Fault{"untracked", [](trace::Hand& hand) { hand.tracked = false; }, Quality::kUntracked},
        Fault{"nan", shift({std::numeric_limits<float>::quiet_NaN(), 0, 0}), Quality::kMalformed},
        Fault{"huge", shift({1e30F, 0, 0}), Quality::kMalformed},
        Fault{"zeroQuaternion",
              [](trace::Hand& hand) { hand.joints[kRingTip].pose.orientation.coeffs().setZero(); },
              Quality::kMalformed},
        Fault{"farSpike", shift({1, 0, 0}), Quality::kSpeed},
        Fault{"nearSpike", shift({0, 0.12F, 0}), Quality::kAcceleration},
        Fault{"flip", flip_over, Quality::kSpin},
        Fault{"longFinger", [](trace::Hand& hand) { hand.joints[kIndexTip].pose.position.z() -= 0.06F; },
              Quality::kBoneLength},
        Fault{"collapsed", [](trace::Hand& hand) { hand.joints.fill(Joint(hand.joints[kWrist])); },
              Quality::kBoneLength}),
    [](const auto& fault) { return fault.param.name; });

TEST_P(AnyFault, IsReportedAndCoastedOver) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.move_by({0.3F, 0, 0}, 1.5, sim::Pace::kSteady).at(1).edit(0.04, GetParam().edit);
    const Steps steps = run(story);
    EXPECT_TRUE(all_tracked(between(steps, 0, 1)));
    EXPECT_TRUE(all_coasting(between(steps, 1, 1.04), GetParam().quality));
    EXPECT_TRUE(all_tracked(between(steps, 1.04)));
    EXPECT_LT(worst_error_mm(steps, kIndexTip), 15);
}

TEST(FilterQuality, SwitchedOffLetsASpikeThrough) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(1).edit(0.02, shift({0.15F, 0, 0})).hold(0.2);
    const Steps steps = run(story, {.quality = {.enabled = false}});
    EXPECT_TRUE(all_tracked(steps));
    EXPECT_GT(worst_error_mm(steps), 140);
}

TEST(FilterQuality, ARealJumpIsAcceptedWithinATenthOfASecond) {
    for (const sim::Setup& setup : {sim::Setup{.rate_hz = 23}, {.rate_hz = 144}, {.tracker_hz = 30}, {}}) {
        for (const float noise_mm : {0.0F, 1.0F}) {
            for (const float jump_m : {0.12F, 0.5F, 30.0F}) {
                sim::Setup tracker = setup;
                tracker.noise_mm = noise_mm;
                sim::Story story(tracker);
                story.right.hold(1).move_by({jump_m, 0, 0}).hold(0.5);
                const Steps steps = run(story);
                EXPECT_TRUE(all_tracked(between(steps, 1.1))) << setup.rate_hz << " Hz, " << jump_m << " m";
                EXPECT_LT(worst_error_mm(between(steps, 1.2)), 10)
                    << setup.rate_hz << " Hz, " << jump_m << " m";
            }
        }
    }
}

TEST(FilterQuality, TheFirstSampleAfterAGapIsAcceptedAtOnce) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.shape(sim::fist()).hold(1).move_by({0, 0.2F, -0.8F}, 0.3).hold(0.3);
    story.right.at(1.13).lose(0.15).meanwhile().shape(sim::flat(), 0.06);
    EXPECT_TRUE(all_tracked(between(run(story), 1.28)));
}

TEST(FilterQuality, TheTrackedFlagCountsOnlyOnceTheRuntimeHasSetIt) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.untracked(2).hold(0.1).untracked(0.2);
    const Steps steps = run(story);
    EXPECT_TRUE(all_tracked(between(steps, 0, 2.1)));
    EXPECT_TRUE(all_coasting(between(steps, 2.1, 2.3), Quality::kUntracked));
}

TEST(FilterQuality, AHandParkedAtTheOriginOrInTheHeadIsLostAndNotFollowed) {
    for (const auto& [position, quality] :
         {std::pair{Vec3(0, 0, 0), Quality::kAtOrigin}, {Vec3(0, 1.6F, -0.03F), Quality::kInsideHead}}) {
        for (const float noise_mm : {0.0F, 0.6F}) {
            for (const JointId parked_joint : {kWrist, kPalm}) {
                sim::Story story({.noise_mm = noise_mm});
                story.right.hold(1).edit(2, [&, &to = position](trace::Hand& hand) {
                    shift(to - hand.joints[parked_joint].pose.position)(hand);
                });
                const Steps steps = run(story);
                EXPECT_TRUE(all_coasting(between(steps, 1, 2.4), quality));
                EXPECT_LT(worst_error_mm(between(steps, 1, 2.4)), 2);
                EXPECT_TRUE(all_inactive(between(steps, 2.6, 3)));
            }
        }
    }
}

TEST(FilterQuality, AHandThatJumpsWithTheHeadIsTakenAtOnce) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(1).move_by({3, 0, 1}).hold(0.5);
    story.head.hold(1).move_by({3, 0, 1});
    const Steps steps = run(story);
    EXPECT_TRUE(all_tracked(steps));
    EXPECT_LT(worst_error_mm(steps), 3);
    EXPECT_LT(maximum(steps, [](const Step& step) { return step.hand.velocities[kWrist].linear.norm(); }),
              0.2F);
}

TEST(FilterQuality, AStalledTrackersHandCoastsAndThenGoesInactive) {
    for (const CoastingParams coasting : {CoastingParams{}, {.timeout = from_ms(20)}, {.enabled = false}}) {
        sim::Story story({.noise_mm = 0.6F});
        std::optional<Joints> stuck;
        story.right.hold(0.5)
            .move_by({0.3F, 0, 0}, 0.5, sim::Pace::kSteady)
            .at(0.9)
            .edit(3, [&](trace::Hand& hand) { hand.joints = *(stuck = stuck.value_or(hand.joints)); });
        const Steps steps = run(story, {.coasting = coasting});
        EXPECT_EQ(all_coasting(between(steps, 0.98, 2.3), Quality::kFrozen), coasting.timeout > from_ms(20));
        for (const auto& step : between(steps, 2.6, 3.8)) {
            EXPECT_FALSE(step.hand.active);
        }
    }
}

TEST(FilterExactSource, StaysTrackedAndSettlesOnTheInputAnywhere) {
    for (const Vec3& position :
         {Vec3(0.2F, 1.3F, -0.4F), Vec3(0, 1.6F, -0.15F), Vec3(0.01F, 0, 0), Vec3(5, -3, 9)}) {
        sim::Story story;
        story.right.move_to(position).hold(2).move_by({0.02F, 0, 0}, 1.5).move_by({0.0003F, 0, 0}).hold(0.5);
        const Steps steps = run(story);
        EXPECT_TRUE(all_tracked(steps));
        EXPECT_LT(worst_error_mm(between(steps, 3.6), kIndexTip), 0.01F);
    }
}

TEST(FilterExactSource, MayStopDead) {
    sim::Story story;
    story.right.hold(0.2).move_by({0.6F, 0, 0}, 0.6, sim::Pace::kSteady).hold(2);
    const Steps steps = run(story);
    EXPECT_TRUE(all_tracked(steps));
    EXPECT_LT(worst_error_mm(between(steps, 0.8)), 1);
}

TEST(FilterExactSource, MayCurlItsFingersInOneStep) {
    sim::Story story;
    story.right.move_by({0.1F, 0, 0}, 0.5)
        .hold(0.5)
        .shape(sim::fist())
        .hold(0.5)
        .shape(sim::pinch())
        .hold(0.5);
    const Steps steps = run(story);
    EXPECT_TRUE(all_tracked(steps));
    EXPECT_LT(worst_error_mm(between(steps, 0.9), kMiddleTip), 2);
}

TEST(FilterQuality, EachQualityHasItsOwnName) {
    std::set<std::string_view> names;
    for (int quality = 0; quality <= static_cast<int>(Quality::kSpin); ++quality) {
        EXPECT_TRUE(names.insert(name_of(static_cast<Quality>(quality))).second);
    }
    EXPECT_EQ(name_of(Quality::kGood), "good");
}

}  // namespace
}  // namespace barehand::filter_test
