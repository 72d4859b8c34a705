// Pointing with simulated eyes, which jitter by a degree and blink.
#include <random>

#include "unit/pointing_run.h"

namespace barehand::test {
namespace {

class GazeAim : public testing::Test {
protected:
    inline static const std::string kConfig = R"({"aim": {"source": "gaze"}})";
    inline static const Quat kButton = sim::yaw_pitch_roll(15, -8);
    inline static const Quat kElsewhere = sim::yaw_pitch_roll(-5, 5);

    GazeAim() { story.right.move_to({0.2F, 0.85F, -0.25F}).turn_to(sim::palm_inward()); }  // in the lap

    /// Later calls win.
    void look(double from_s, const Quat& way) {
        story.edit(from_s, 60, [way](trace::Frame& frame) {
            std::mt19937 random(static_cast<std::uint32_t>(frame.t.count()));
            std::normal_distribution<float> jitter_deg(0, 0.7F);
            const float yaw_deg = jitter_deg(random);
            frame.eyes = {way * sim::yaw_pitch_roll(yaw_deg, jitter_deg(random)), frame.head->position};
        });
    }
    /// The lids drag the samples down on either side.
    void blink(double from_s, double seconds) {
        story.edit(from_s - 0.025, from_s + seconds + 0.025,
                   [](trace::Frame& frame) { frame.eyes->orientation *= sim::yaw_pitch_roll(0, -12); });
        story.edit(from_s, from_s + seconds, [](trace::Frame& frame) { frame.eyes.reset(); });
    }
    [[nodiscard]] PointingRun play(const std::string& config = kConfig) const {
        return PointingRun(story.frames(), config);
    }
    static float worst_miss_deg(const PointingRun& run, double from_s, double to_s, const Quat& way) {
        return run.worst(from_s, to_s,
                         [&](double time_s) { return run.ray_off_deg(time_s, forward_of(way)); });
    }

    sim::Story story{{.noise_mm = 0.5F}};
};

TEST_F(GazeAim, IsSteadierThanTheEyesAndKeepsUpWithThem) {
    story.right.hold(4);
    look(0, kButton);
    look(2, kElsewhere);
    const PointingRun run = play();
    EXPECT_LT(worst_miss_deg(run, 0.5, 2, kButton), 0.5);
    EXPECT_LT(worst_miss_deg(run, 2.08, 4, kElsewhere), 1);
}

TEST_F(GazeAim, StaysPutThroughBlinksAndGoesToTheHeadOnlyWhenTheEyesAreGone) {
    story.right.hold(7);
    look(0, kButton);
    blink(1, 0.1);
    blink(2, 0.4);
    blink(4, 2);
    const PointingRun run = play();
    EXPECT_LT(worst_miss_deg(run, 0.5, 4.5, kButton), 0.5);
    EXPECT_LT(worst_miss_deg(run, 5, 5.95, Quat::Identity()), 0.01);
    EXPECT_LT(worst_miss_deg(run, 6.3, 7, kButton), 0.6);
}

TEST_F(GazeAim, AClickLandsOnWhatTheEyesWereJustLeaving) {
    story.right.hold(1).shape(sim::pinch(), 0.25).hold(0.45).shape(sim::relaxed(), 0.15).hold(0.6);
    look(0, kButton);
    const double contact_s = play().when_trigger(true);
    // A gesture with a hold time presses long after the eyes have gone.
    const std::string slow = R"({"aim": {"source": "gaze"}, "gestures": {"pinch": {"hold_ms": 250}}})";
    for (const double leave_s : {0.1, 0.0, -0.05, -0.12}) {
        look(contact_s + leave_s, kElsewhere);
        for (const PointingRun& run : {play(), play(slow)}) {
            const double release_s = run.when_trigger(false, run.when_trigger(true));
            EXPECT_LT(worst_miss_deg(run, 1, release_s + 0.05, kButton), 0.5) << leave_s;
            EXPECT_LT(worst_miss_deg(run, release_s + 0.35, 2.45, kElsewhere), 0.6) << leave_s;
        }
    }
}

TEST_F(GazeAim, AClickLandsOnWhatTheEyesReachedAsTheFingersClosedOrInABlink) {
    story.right.hold(1).shape(sim::pinch(), 0.5).hold(0.3);
    look(0, kElsewhere);
    const double contact_s = play().when_trigger(true);
    look(contact_s - 0.25, kButton);
    blink(contact_s - 0.03, 0.2);
    EXPECT_LT(worst_miss_deg(play(), contact_s, 1.8, kButton), 0.7);
}

TEST_F(GazeAim, TheHandDragsAndNeitherTheEyesNorTheHeadDo) {
    story.right.hold(1).shape(sim::pinch(), 0.2).hold(1.3).move_by({0.05F, 0, 0}, 0.5).hold(0.5);
    story.right.move_by({-0.05F, 0.05F, 0}, 0.5).hold(0.5);
    story.edit(0, 60, [](trace::Frame& frame) { look_left(frame, 40 * gone(frame, 1.5F, 0.4F)); });
    look(0, Quat::Identity());
    look(1.4, sim::yaw_pitch_roll(50));
    for (const std::string& config :
         {kConfig, std::string(R"({"aim": {"source": "gaze", "hold": false}})")}) {
        const PointingRun run = play(config);
        EXPECT_LT(worst_miss_deg(run, 1, 2.5, Quat::Identity()), 0.6);
        EXPECT_LT(run.ray_off_deg(3.5, {0.05F, 0, -0.5F}), 0.6);
        EXPECT_LT(run.ray_off_deg(4.5, {0, 0.05F, -0.5F}), 0.6);
    }
}

TEST_F(GazeAim, AHandThatIsStillComingToRestDragsNothing) {
    story.right.hold(1).move_by({0, 0.25F, 0}, 0.7).hold(0.8).move_by({0.05F, 0, 0}, 0.5).hold(0.5);
    story.right.at(1.35).shape(sim::pinch(), 0.15);
    look(0, Quat::Identity());
    const PointingRun run = play();
    EXPECT_LT(run.when_trigger(true), 1.55);
    EXPECT_LT(worst_miss_deg(run, 1, 2.5, Quat::Identity()), 0.6);
    EXPECT_LT(run.ray_off_deg(3.4, {0.05F, 0, -0.5F}), 0.6);
}

TEST_F(GazeAim, WithoutEyeTrackingItFollowsTheHead) {
    story.right.hold(1);
    story.head.turn_to(kButton, 0.5);
    const PointingRun run = play();
    EXPECT_LT(worst_miss_deg(run, 0.55, 1, kButton), 0.01);
    EXPECT_LT((run.aim(1).position - story.head.pose_at(1).position).norm(), 1e-4);
}

TEST_F(GazeAim, AHandInTheLapClicksInEveryPresetThatOtherwiseWantsItRaised) {
    story.right.hold(1).shape(sim::pinch(), 0.2).hold(0.6);
    for (const std::string base : {"", R"("extends": "social", )", R"("extends": "msfs", )"}) {
        EXPECT_EQ(play("{" + base + R"("version": 1})").at(1.7).channels[kTrigger], 0) << base;
        EXPECT_EQ(play("{" + base + kConfig.substr(1)).at(1.7).channels[kTrigger], 1) << base;
    }
}

}  // namespace
}  // namespace barehand::test
