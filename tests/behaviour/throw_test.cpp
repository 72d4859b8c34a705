// Drops and throws, on simulated hands.
#include <gmock/gmock.h>

#include "support/seen.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

constexpr double kSwingS = 0.3;
constexpr double kPeakS = 1.2;

/// A wind-up, then a smooth swing that peaks at `velocity`. The hand opens only after the peak.
sim::Story throwing(const Vec3& velocity, const sim::Shape& grasp, const sim::Setup& setup) {
    const Vec3 reach = velocity * (kSwingS / 1.875);
    sim::Story story(setup);
    story.right.hold(0.2)
        .shape(grasp, 0.2)
        .move_by(-0.4F * reach, 0.5)
        .at(kPeakS - kSwingS / 2)
        .move_by(reach, kSwingS);
    story.right.at(kPeakS + 0.05).shape(sim::flat(), 0.06).hold(1);
    return story;
}

struct Release {
    Vec3 reported;
    Vec3 differenced;  // over the last five frames, as many engines have it
    std::size_t frame;
};

Release release_in(const Seen& seen) {
    EXPECT_THAT(seen.presses, testing::SizeIs(1));
    const trace::Frame& last = seen.at(seen.presses.at(0).to_s.value() + 1e-6);
    const trace::Frame& first = *(&last - 5);
    const Vec3 travel =
        last.hands[kRight].controller.grip->position - first.hands[kRight].controller.grip->position;
    return {last.hands[kRight].controller.velocity.value(), travel / Seconds(last.t - first.t).count(),
            static_cast<std::size_t>(&last - seen.frames.data())};
}

float error_of(const Vec3& velocity, const Vec3& meant) { return (velocity - meant).norm() / meant.norm(); }

TEST(Throw, LeavesAtTheVelocityThatWasMeantHoweverTheEngineMeasuresIt) {
    for (const double rate_hz : {60, 72, 90, 144}) {
        for (const Vec3& meant : {Vec3(0, 1, -3), Vec3(1.5F, 2, -4), Vec3(0.5F, 2, -0.5F)}) {
            for (const sim::Shape& grasp : {sim::fist(), sim::pinch()}) {
                const Release release =
                    release_in(watch(throwing(meant, grasp, {.rate_hz = rate_hz, .noise_mm = 0.6F})));
                EXPECT_LT(error_of(release.reported, meant), 0.15) << rate_hz;
                EXPECT_LT(error_of(release.differenced, meant), 0.3) << rate_hz;
            }
        }
    }
}

TEST(Throw, WithoutAssistTheSameSwingFallsShort) {
    const Vec3 meant(0, 1, -3);
    const Seen seen = watch(throwing(meant, sim::fist(), {}), {.config = R"({"throw": {"enabled": false}})"});
    EXPECT_GT(error_of(release_in(seen).reported, meant), 0.4);
}

TEST(Throw, SurvivesLosingTheHandAtThePeak) {
    const Vec3 meant(0.5F, 1, -4);
    sim::Story story = throwing(meant, sim::fist(), {.noise_mm = 0.6F});
    story.right.at(kPeakS - 0.02).lose(0.18);
    const Release release = release_in(watch(story));
    EXPECT_LT(error_of(release.reported, meant), 0.3);
    EXPECT_LT(error_of(release.differenced, meant), 0.3);
}

TEST(Throw, AHandThatIsFoundAgainElsewhereThrowsNothingWhateverTheBlend) {
    for (const char* recovery :
         {"{}", R"({"enabled": false})", R"({"blend_ms": 20})", R"({"blend_ms": 400})"}) {
        const std::string config = std::string(R"({"filter": {"recovery": )") + recovery + "}}";
        for (const double gap_s : {0.0, 0.04, 0.1, 0.2, 0.5}) {
            for (const auto& [distance_m, opens_after_s] :
                 {std::pair{0.15F, 0.0}, {0.4F, 0.0}, {0.15F, 0.05}, {0.4F, 0.1}}) {
                sim::Story story({.noise_mm = 0.6F});
                story.right.hold(0.2).shape(sim::fist(), 0.2).hold(0.4).lose(gap_s);
                story.right.move_by({0, 0.05F, -distance_m}).hold(opens_after_s).shape(sim::flat()).hold(1);
                const Release release = release_in(watch(story, {.config = config}));
                EXPECT_LT(std::max(release.reported.norm(), release.differenced.norm()), 0.3)
                    << recovery << ", lost for " << gap_s << " s, " << distance_m << " m away, open after "
                    << opens_after_s;
            }
        }
    }
}

TEST(Throw, AHandThatIsFoundAgainElsewhereThrowsNothingUnderTheTremorFilter) {
    for (const double gap_s : {0.15, 0.3}) {
        sim::Story story({.noise_mm = 0.6F});
        story.right.hold(0.2).shape(sim::fist(), 0.2).hold(0.4).lose(gap_s);
        story.right.move_by({-0.4F, 0, 0}).shape(sim::flat()).hold(1.5);
        const Release release = release_in(watch(story, {.config = "tremor"}));
        EXPECT_LT(std::max(release.reported.norm(), release.differenced.norm()), 0.1) << gap_s;
    }
}

TEST(Throw, TheControllerIsBackOnTheHandSoonAfter) {
    const sim::Story story = throwing({0, 1, -4}, sim::fist(), {});
    const Seen unassisted = watch(story, {.config = R"({"throw": {"enabled": false}})"});
    EXPECT_LT((watch(story).controller(kRight, 1.8).grip->position -
               unassisted.controller(kRight, 1.8).grip->position)
                  .norm(),
              1e-5);
}

TEST(Throw, TheVelocityAtReleaseIsValidAndMatchesThePosesInARotatedBase) {
    TestApp app;
    XrAction grab = app.bind(kBoolean, "squeeze");
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight);
    const Quat turn = sim::yaw_pitch_roll(90, 20);
    XrSpace base = app.make_space(XR_REFERENCE_SPACE_TYPE_LOCAL, {turn, {1, 0, 0}});
    app.attach_bound();
    const Vec3 meant(0, 1, -3);
    int releases = 0;
    Vec3 before = Vec3::Zero();
    app.play(throwing(meant, sim::fist(), {}), [&](const trace::Frame&) {
        const Location now = app.locate(grip, base);
        if (const XrActionStateBoolean state = app.get_boolean(grab);
            state.changedSinceLastSync != XR_FALSE && state.currentState == XR_FALSE) {
            ++releases;
            EXPECT_EQ(now.velocity_flags, replay::kVelocityValid);
            EXPECT_LT(error_of(turn * now.velocity.linear, meant), 0.1);
            EXPECT_LT(error_of((now.pose.position - before) * 90, now.velocity.linear), 0.02);
        }
        before = now.pose.position;
    });
    EXPECT_EQ(releases, 1);
}

TEST(Throw, PuttingSomethingDownIsNeverOne) {
    struct Carry {
        Vec3 path;
        double seconds;
        double longest_gap_s;
    };
    // The last case peaks at throwing speed. With a longer dropout it could not be told from a throw.
    for (const auto& [path, seconds, longest_gap_s] :
         {Carry{{0, -0.1F, -0.2F}, 0.6, 0.4}, Carry{{0, -0.35F, -0.1F}, 0.4, 0.15},
          Carry{{0.2F, 0, -0.35F}, 0.4, 0.06}}) {
        for (const double gap_s : {0.0, 0.03, longest_gap_s}) {
            sim::Story story({.noise_mm = 0.6F});
            story.right.hold(0.2)
                .shape(sim::fist(), 0.2)
                .hold(0.2)
                .move_by(path, seconds)
                .shape(sim::relaxed(), 0.15)
                .hold(0.7);
            story.right.at(0.6 + seconds - gap_s).lose(gap_s);
            EXPECT_LT(release_in(watch(story)).reported.norm(), 0.2) << seconds << " s, lost for " << gap_s;
        }
    }
}

double release_delay_s(const sim::Story& story) {
    const auto released_at = [&](const std::string& config) {
        return watch(story, {.config = config}).presses.at(0).to_s.value();
    };
    return released_at(R"({"throw": {"enabled": false}})") -
           released_at(
               R"({"throw": {"enabled": false}, "gestures": {"fist": {"release_ms": 0, "release_in_swing_ms": 0, "release_after_loss_ms": 0}}})");
}

TEST(Drop, IsDelayedBrieflyLessInASwingAndMoreJustAfterTrackingReturns) {
    sim::Story calm;
    calm.right.shape(sim::fist(), 0.2).hold(0.5).shape(sim::flat(), 0.1).hold(0.6);
    EXPECT_NEAR(release_delay_s(calm), 0.05, 0.012);
    EXPECT_LT(release_delay_s(throwing({0, 1, -3}, sim::fist(), {})), 0.03);
    calm.right.at(0.65).lose(0.2);
    EXPECT_NEAR(release_delay_s(calm), 0.3, 0.012);
}

TEST(Drop, AHandThatComesBackOpenForAMomentKeepsItsGrip) {
    sim::Story story;
    story.right.shape(sim::fist(), 0.2)
        .hold(0.3)
        .lose(0.3)
        .shape(sim::flat())
        .hold(0.15)
        .shape(sim::fist(), 0.05)
        .hold(0.5);
    EXPECT_THAT(watch(story).presses, testing::SizeIs(1));
}

TEST(Drop, AGrabWaitsOutItsCooldown) {
    sim::Story story;
    story.right.shape(sim::fist(), 0.2)
        .hold(0.3)
        .shape(sim::flat(), 0.1)
        .hold(0.05)
        .shape(sim::fist(), 0.1)
        .hold(0.8);
    const Seen seen = watch(story, {.config = R"({"gestures": {"fist": {"cooldown_ms": 500}}})"});
    ASSERT_EQ(seen.presses.size(), 2);
    EXPECT_NEAR(seen.presses[1].from_s - seen.presses[0].to_s.value(), 0.5, 0.012);
}

}  // namespace
}  // namespace barehand::test
