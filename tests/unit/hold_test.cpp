// Fine work under a held aim, on simulated hands.
#include "unit/pointing_run.h"

namespace barehand::test {
namespace {

/// The fingers go to `shape`, and the wrist dips by 4 mm and 3 degrees times `dip`.
sim::HandActor& jog_to(sim::HandActor& hand, const sim::Shape& shape, double seconds, float dip = 1) {
    return hand.shape(shape, seconds)
        .meanwhile()
        .move_by({0, -0.004F * dip, 0}, seconds)
        .meanwhile()
        .turn_by(sim::yaw_pitch_roll(0, -3 * dip), seconds);
}

float roll_between_deg(const Pose& from, const Pose& to) {
    return -to_degrees(to_rotation_vector(from.orientation.conjugate() * to.orientation).z());
}

TEST(Hold, ASliderFollowsANudgeInAnyDirectionAtAnyPace) {
    for (const Vec3& nudge : {Vec3(0.02F, 0, 0), Vec3(-0.02F, 0, 0), Vec3(0, 0.02F, 0), Vec3(0, 0, -0.02F)}) {
        for (const double seconds : {0.4, 1.5, 3.0}) {
            sim::Story story({.noise_mm = 0.5F});
            jog_to(story.right.hold(1), sim::pinch(), 0.2).hold(0.6).move_by(nudge, seconds).hold(1);
            const double end_s = story.duration_s();
            const PointingRun held(story.frames());
            const PointingRun free(story.frames(), R"({"aim": {"hold": false}})");
            EXPECT_NEAR(held.turn_deg(1.8, end_s), free.turn_deg(1.8, end_s), 0.3) << seconds;
            EXPECT_LT((held.grip(end_s) - held.grip(1.8) - free.grip(end_s) + free.grip(1.8)).norm(), 0.002);
            const auto largest_step_deg = [&](const PointingRun& run) {
                return run.worst(1.8, end_s,
                                 [&](double time_s) { return run.turn_deg(time_s - 0.011, time_s); });
            };
            EXPECT_LT(largest_step_deg(held), 3 * largest_step_deg(free)) << "it must not jump as it starts";
        }
    }
}

TEST(Hold, TheSameSlipMovesNothingWhileThePressIsAClick) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.hold(1)
        .shape(sim::pinch(), 0.15)
        .move_by({0.015F, 0, 0}, 0.15)
        .hold(1)
        .move_by({0.015F, 0, 0}, 0.5);
    const PointingRun run(story.frames());
    EXPECT_LT(run.turn_deg(1, 2.2), 0.1);
    EXPECT_GT(run.turn_deg(1, 2.8), 1);
    EXPECT_LT(PointingRun(story.frames(), R"({"aim": {"click_ms": 60000}})").turn_deg(1, 2.8), 0.1);
}

TEST(Hold, LettingGoLeavesTheRayWhereTheDragEnded) {
    for (const char* source : {"shoulder", "head", "wrist", "finger", "gaze"}) {
        for (const double seconds : {0.12, 0.3, 0.5}) {
            sim::Story story({.noise_mm = 0.5F});
            jog_to(story.right.hold(1), sim::pinch(), 0.2).hold(0.4).move_by({0.1F, 0, 0}, 0.6).hold(0.8);
            jog_to(story.right, sim::flat(), seconds, -2).hold(0.3);
            const PointingRun run(story.frames(), std::string(R"({"aim": {"source": ")") + source + "\"}}");
            EXPECT_LT(run.turn_deg(3, run.when_trigger(false, 3)), 0.3) << source << seconds;
        }
    }
}

TEST(Hold, ARunOfClicksAlongARowDoesNotLeadTheRayAstray) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.shape(sim::pinch(kIndex, 45)).hold(1).move_by({0.3F, 0, 0}, 6, sim::Pace::kSteady).at(1);
    for (int click = 0; click < 15; ++click) {
        story.right.shape(sim::pinch(), 0.12).hold(0.16).shape(sim::pinch(kIndex, 45), 0.12);
    }
    const PointingRun held(story.frames());
    const PointingRun free(story.frames(), R"({"aim": {"hold": false}})");
    EXPECT_LT(held.when_trigger(true, held.when_trigger(false, 6.5)), 7);
    EXPECT_LT(held.worst(1, 7, [&](double time_s) { return held.ray_off_deg(time_s, free.ray(time_s)); }), 6);
}

TEST(Hold, ADialFollowsTheWristsRollAndTheRayStaysOnIt) {
    for (const Side side : kSides) {
        for (const float roll_deg : {-100.0F, -30.0F, 60.0F}) {
            sim::Story story({.noise_mm = 0.5F});
            sim::HandActor& hand = story.hand(side).turn_to(sim::yaw_pitch_roll(10, 25));
            hand.hold(1)
                .shape(sim::pinch(), 0.2)
                .hold(0.5)
                .turn_to(sim::yaw_pitch_roll(10, 25, -roll_deg), 0.8);
            hand.hold(0.5).shape(sim::relaxed(), 0.2).hold(0.6);
            const PointingRun run(story.frames(), "{}", side);
            const double release_s = run.when_trigger(false, 3);
            EXPECT_NEAR(roll_between_deg(run.aim(1), run.aim(release_s)), mirror_sign(side) * roll_deg, 3);
            EXPECT_LT(run.turn_deg(1, release_s), 0.3);
            EXPECT_NEAR(roll_between_deg(run.aim(1), run.aim(hand.now())), 0, 2) << "it is upright again";
        }
    }
}

TEST(Hold, TheRayStaysOnADialWhereverInTheHandItsAxisLies) {
    for (const char* source : {"shoulder", "head", "finger", "gaze"}) {
        for (const JointId pivot : {kWrist, kIndexIntermediate, kLittleProximal}) {
            sim::Story story({.noise_mm = 0.5F});
            story.right.turn_to(Quat::Identity()).hold(1).shape(sim::pinch(), 0.2).hold(1.8);
            const Vec3 place = story.right.place_of(pivot);
            story.edit(0, 3, [&](trace::Frame& frame) {
                move_hand(frame.hands[kRight],
                          about(place, sim::yaw_pitch_roll(0, 0, 60 * gone(frame, 1.7F, 0.8F))));
            });
            const PointingRun run(story.frames(), std::string(R"({"aim": {"source": ")") + source + "\"}}");
            EXPECT_LT(run.turn_deg(1.6, 2.9), 1) << source << ' ' << pivot;
        }
    }
}

TEST(Hold, AGlanceMovesNoHeldRayEvenIfItStartsAtTheHead) {
    for (const char* config : {R"({"aim": {"source": "head"}})", R"({"version": 1, "extends": "dcs"})"}) {
        for (const float glance_deg : {-40.0F, 20.0F, 60.0F}) {
            sim::Story story({.noise_mm = 0.5F});
            story.right.reach(kPalm, {0.1F, 1.45F, -0.4F}).hold(1).shape(sim::pinch(), 0.2).hold(2);
            story.edit(0, 4,
                       [&](trace::Frame& frame) { look_left(frame, glance_deg * gone(frame, 2, 0.5F)); });
            const PointingRun run(story.frames(), config);
            EXPECT_EQ(run.at(3).channels[kTrigger], 1);
            EXPECT_LT(run.turn_deg(1.8, 3), 0.3) << config << glance_deg;
        }
    }
}

TEST(Hold, APinchLeavesTheGripInPlace) {
    for (const double seconds : {0.12, 0.35}) {
        sim::Story story({.noise_mm = 0.5F});
        jog_to(story.right.hold(1), sim::pinch(), seconds).hold(1);
        const auto largest_m = [&](const std::string& config) {
            const PointingRun run(story.frames(), config);
            return run.worst(1, 2, [&](double time_s) { return (run.grip(time_s) - run.grip(1)).norm(); });
        };
        EXPECT_LT(largest_m("{}"), 0.004);
        EXPECT_GT(largest_m(R"({"aim": {"hold": false}})"), 0.004);
    }
}

TEST(Hold, APalmJointThatShiftsWithTheThumbMovesNoGripEvenWithoutTheHold) {
    sim::Story story;
    story.right.hold(1).shape(sim::pinch(), 0.2).hold(0.5);
    story.edit(0, 2, [](trace::Frame& frame) {
        frame.hands[kRight].joints[kPalm].pose.position += gone(frame, 1, 0.2F) * Vec3(-0.01F, -0.006F, 0);
    });
    const PointingRun run(story.frames(), R"({"aim": {"hold": false}})");
    EXPECT_EQ(run.at(1.6).channels[kTrigger], 1);
    EXPECT_LT((run.grip(1.6) - run.grip(1)).norm(), 0.001);
}

TEST(Hold, AGripThatReachesOrGrabsStaysOnTheHand) {
    sim::Story reaching;
    reaching.right.hold(0.5).move_by({0, 0, -0.3F}, 1, sim::Pace::kSteady).at(1).shape(sim::pinch(), 0.2);
    sim::Story shooting;
    shooting.right.shape(sim::finger_gun(), 0.3).hold(0.2).move_by({0.05F, 0, 0}, 1, sim::Pace::kSteady);
    shooting.right.at(1).shape(sim::finger_gun(1), 0.2);
    for (const sim::Story* story : {&reaching, &shooting}) {
        const PointingRun held(story->frames());
        const PointingRun free(story->frames(), R"({"aim": {"hold": false}})");
        EXPECT_EQ(held.at(1.4).channels[kTrigger], 1);
        EXPECT_LT(
            held.worst(1, 1.5, [&](double time_s) { return (held.grip(time_s) - free.grip(time_s)).norm(); }),
            0.001);
    }
}

}  // namespace
}  // namespace barehand::test
