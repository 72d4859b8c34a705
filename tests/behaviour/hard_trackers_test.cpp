// Clicks, grips and throws on simulated trackers that are slow, noisy or prone to glitches.
#include <gmock/gmock.h>

#include "support/seen.h"

namespace barehand::test {
namespace {

struct NamedTracker {
    const char* name;
    sim::Setup setup;
};

void PrintTo(const NamedTracker& tracker, std::ostream* out) { *out << tracker.name; }

class HardTracker : public testing::TestWithParam<NamedTracker> {};

INSTANTIATE_TEST_SUITE_P(Layer, HardTracker,
                         testing::Values(NamedTracker{"usual", {.noise_mm = 0.6F}},
                                         NamedTracker{"at30Hz", {.rate_hz = 30, .noise_mm = 0.6F}},
                                         NamedTracker{"at45Hz", {.rate_hz = 45, .noise_mm = 0.6F}},
                                         NamedTracker{"at144Hz", {.rate_hz = 144, .noise_mm = 0.6F}},
                                         NamedTracker{"uneven", {.timing_jitter = 0.6, .noise_mm = 0.6F}},
                                         NamedTracker{"repeating30Hz", {.tracker_hz = 30, .noise_mm = 0.6F}},
                                         NamedTracker{"repeating60Hz", {.tracker_hz = 60, .noise_mm = 0.6F}},
                                         NamedTracker{"noisy", {.noise_mm = 1.8F}}),
                         [](const auto& tracker) { return tracker.param.name; });

sim::HandActor::Edit displaced_by(const Vec3& offset) {
    return [offset](trace::Hand& hand) {
        for (Joint& joint : hand.joints) {
            joint.pose.position += offset;
        }
    };
}

/// The grip's velocity as the only press ends: as reported, and over the last five frames.
std::array<Vec3, 2> velocities_at_release(const Seen& seen) {
    EXPECT_THAT(seen.presses, testing::SizeIs(1));
    const trace::Frame& last = seen.at(seen.presses.at(0).to_s.value() + 1e-6);
    const trace::Frame& first = *(&last - 5);
    const trace::SeenController& controller = last.hands[kRight].controller;
    return {controller.velocity.value(),
            (controller.grip->position - first.hands[kRight].controller.grip->position) /
                Seconds(last.t - first.t).count()};
}

TEST_P(HardTracker, AThrowIsWithin30PercentHoweverTheEngineMeasuresIt) {
    for (const Vec3& meant : {Vec3(0, 1, -3), Vec3(1.5F, 2, -4)}) {
        for (const double start_s : {1.5, 1.511, 1.522}) {
            const Vec3 reach = meant * (0.3 / 1.875);
            sim::Story story(GetParam().setup);
            story.right.hold(0.5).shape(sim::fist(), 0.2).move_by(-0.4F * reach, 0.5);
            story.right.at(start_s).move_by(reach, 0.3).at(start_s + 0.2).shape(sim::flat(), 0.06).hold(1);
            const auto [reported, differenced] = velocities_at_release(watch(story));
            EXPECT_LT((reported - meant).norm() / meant.norm(), 0.3) << start_s;
            EXPECT_LT((differenced - meant).norm() / meant.norm(), 0.3) << start_s;
        }
    }
}

TEST_P(HardTracker, AGlitchAsTheHandOpensIsNoThrow) {
    // The glitch is too small for the outlier gate, yet amounts to metres per second within its frame.
    for (const float size_m : {0.02F, 0.035F, 0.05F}) {
        for (const double lasts_s : {0.034, 1.0}) {
            sim::Story story(GetParam().setup);
            story.right.hold(0.5).shape(sim::fist(), 0.2).move_by({0, -0.1F, -0.2F}, 0.6);
            story.right.shape(sim::relaxed(), 0.15)
                .hold(0.7)
                .at(1.36)
                .edit(lasts_s, displaced_by({0, 0, -size_m}));
            EXPECT_LT(velocities_at_release(watch(story))[0].norm(), 0.75) << size_m << " m for " << lasts_s;
        }
    }
}

TEST_P(HardTracker, AGripSurvivesGapsOfUpToASecond) {
    for (const double gap_s : {0.1, 0.3, 1.0}) {
        sim::Story story(GetParam().setup);
        story.right.hold(0.5).shape(sim::fist(), 0.2).move_by({-0.3F, 0.1F, 0}, 2).at(1.2).lose(gap_s);
        const Seen seen = watch(story);
        ASSERT_THAT(seen.pressed(), testing::ElementsAre("right squeeze/value")) << gap_s;
        EXPECT_FALSE(seen.presses[0].to_s) << gap_s;
    }
}

TEST_P(HardTracker, FingersThatCoastShutPressNothingAsTheyBlendBack) {
    // The tracker loses them at some point on their way, and next sees them open.
    for (const sim::Shape& closed : {sim::pinch(), sim::fist()}) {
        sim::Story story(GetParam().setup);
        sim::HandActor& hand = story.right.shape(sim::flat()).hold(0.5);
        std::vector<double> losses_s;
        for (int percent = 30; percent < 100; percent += 4) {
            const float share = static_cast<float>(percent) / 100;
            hand.shape(sim::blend(sim::flat(), closed, share), 0.15 * share, sim::Pace::kSteady);
            losses_s.push_back(hand.now());
            hand.lose(0.15).meanwhile().shape(sim::flat()).hold(0.6);
        }
        for (const app::Press& press : watch(story).presses) {
            for (const double lost_s : losses_s) {
                EXPECT_FALSE(press.from_s > lost_s && press.from_s < lost_s + 0.5) << describe(press);
            }
        }
    }
}

TEST_P(HardTracker, ASwingDoesNotStutter) {
    sim::Story story(GetParam().setup);
    story.right.hold(1).move_by({0, 0.2F, -0.6F}, 0.3);
    const float peak_m_per_s = 1.875F * Vec3(0, 0.2F, -0.6F).norm() / 0.3F;
    for (const trace::Frame& frame : watch(story).frames) {
        if (const double time_s = trace::to_seconds(frame.t); time_s > 1.11 && time_s < 1.22) {
            EXPECT_THAT(frame.hands[kRight].controller.velocity->norm() / peak_m_per_s,
                        testing::AllOf(testing::Gt(0.35), testing::Lt(1.7)))
                << time_s;
        }
    }
}

TEST_P(HardTracker, ARealJumpIsAcceptedWithin100Ms) {
    sim::Story story(GetParam().setup);
    story.right.hold(1).move_by({-0.4F, 0, 0}).hold(0.5);
    const Seen seen = watch(story);
    const auto miss_m = [&](double time_s) {
        return (seen.hand(kRight, time_s).joints[kWrist].pose.position - story.right.place_of(kWrist)).norm();
    };
    EXPECT_FALSE(seen.hand(kRight, 1.04).tracked);
    EXPECT_TRUE(seen.hand(kRight, 1.1).tracked);
    EXPECT_LT(miss_m(1.1), 0.37);
    EXPECT_LT(miss_m(1.21), 0.01);
}

TEST_P(HardTracker, APinchLeavesTheRayWhereItWas) {
    sim::Story story(GetParam().setup);
    story.right.hold(2).shape(sim::pinch(), 0.2).meanwhile().move_by({0, -0.004F, 0}, 0.2);
    story.right.meanwhile().turn_by(sim::yaw_pitch_roll(0, -3), 0.2).hold(0.4);
    const Seen seen = watch(story);
    ASSERT_THAT(seen.pressed(), testing::ElementsAre("right trigger/value"));
    EXPECT_LT(to_degrees(angle_between(forward_of(seen.controller(kRight, 2).aim->orientation),
                                       forward_of(seen.controller(kRight, 2.6).aim->orientation))),
              0.25);
}

}  // namespace
}  // namespace barehand::test
