// Drags and walks of simulated people who look about, turn round and lie down.
#include "core/hand/body.h"

#include "unit/pointing_run.h"

namespace barehand::test {
namespace {

/// The parameters are the user's backward and sideways tilt, in degrees.
class Posture : public testing::TestWithParam<std::pair<float, float>> {
protected:
    [[nodiscard]] static Pose tipped(float share = 1) {
        return about({0, 0.9F, 0},
                     sim::yaw_pitch_roll(0, share * GetParam().first, share * GetParam().second));
    }
    /// Plays the story, as `edit` changes it, in this posture.
    [[nodiscard]] PointingRun play(const sim::Story::Edit& edit) const {
        TraceFrames frames = story.frames();
        for (trace::Frame& frame : frames) {
            edit(frame);
            move_person(frame, tipped());
        }
        return PointingRun(frames);
    }
    /// The stick is forward from 1.5 s on.
    void walk() {
        story.right.hold(0.5).shape(sim::pinch(kMiddle), 0.2).hold(0.3).move_by({0, 0, -0.08F}, 0.4).at(5);
    }
    static float worst_stick(const PointingRun& run, const Vec2& expected = {0, 1}, double from_s = 1.9) {
        return run.worst(from_s, 5, [&](double time_s) { return (run.stick(time_s) - expected).norm(); });
    }

    sim::Story story{{.noise_mm = 0.5F}};
};

INSTANTIATE_TEST_SUITE_P(Bodies, Posture,
                         testing::Values(std::pair(0.0F, 0.0F), std::pair(50.0F, 0.0F),
                                         std::pair(90.0F, 0.0F), std::pair(0.0F, 90.0F),
                                         std::pair(0.0F, -90.0F)));

/// The head turns aside and back, and the tracker swings the hands along with it.
sim::Story::Edit glance(float degrees, float delay_s, float share_of_turn) {
    return [=](trace::Frame& frame) {
        const auto left_deg = [&](float ahead_s) {
            return degrees * (gone(frame, 2 - ahead_s, 0.5F) - gone(frame, 3.5F - ahead_s, 0.5F));
        };
        const float swim_deg = left_deg(delay_s) - (1 - share_of_turn) * left_deg(0);
        move_hand(frame.hands[kRight], about(frame.head->position, sim::yaw_pitch_roll(swim_deg)));
        look_left(frame, left_deg(0));
    };
}

std::vector<sim::Story::Edit> glances() {
    return {glance(60, 0, 0), glance(-60, 0, 0), glance(45, 0.02F, 0), glance(-45, -0.02F, 0),
            glance(45, 0, 0.03F)};
}

TEST_P(Posture, TheSameArmPointsAtTheSamePlaceInTheView) {
    story.right.hold(1);
    const Pose upright = PointingRun(story.frames()).aim(1);
    const Pose lying = play([](trace::Frame& /*frame*/) {}).aim(1);
    EXPECT_LT(to_degrees(lying.orientation.angularDistance(tipped().orientation * upright.orientation)), 1);
}

TEST_P(Posture, SomeoneWhoLiesDownWhilePlayingStillWalksForward) {
    story.right.at(3).shape(sim::pinch(kMiddle), 0.2).hold(0.3).move_by({0, 0, -0.08F}, 0.4).at(5);
    story.edit(0, 6, [](trace::Frame& frame) { move_person(frame, tipped(gone(frame, 0.5F, 2))); });
    EXPECT_LT(worst_stick(PointingRun(story.frames()), {0, 1}, 4.2), 0.15);
}

TEST_P(Posture, AGlanceAndItsSwimDoNotDeflectTheStick) {
    walk();
    for (const sim::Story::Edit& edit : glances()) {
        EXPECT_LT(worst_stick(play(edit)), 0.1);
    }
    // This hand has set off before the head is seen to turn.
    EXPECT_LT(worst_stick(play(glance(80, -0.02F, 0))), 0.15);
}

TEST_P(Posture, AGlanceAndItsSwimDoNotDeflectADrag) {
    story.right.hold(0.3).shape(sim::pinch(), 0.2).hold(0.4).move_by({0, 0.08F, 0}, 0.4).at(4.6);
    story.right.move_by({0, -0.08F, 0}, 0.4).hold(0.5);
    for (const sim::Story::Edit& edit : glances()) {
        const PointingRun run = play(edit);
        EXPECT_GT(run.turn_deg(0.8, 1.9), 6);
        EXPECT_LT(run.worst(1.9, 4.5, [&](double time_s) { return run.turn_deg(1.9, time_s); }), 0.6);
        EXPECT_LT(run.turn_deg(0.8, 5.5), 1);
    }
}

TEST_P(Posture, ADragDuringAGlanceKeepsItsFullLength) {
    story.right.hold(0.3).shape(sim::pinch(), 0.2).at(2).move_by({-0.12F, 0.05F, 0}, 0.6).hold(0.6);
    const Vec3 undisturbed = play([](trace::Frame& /*frame*/) {}).ray(3.2);
    for (const float degrees : {-50.0F, 50.0F}) {
        EXPECT_LT(play(glance(degrees, 0, 0)).ray_off_deg(3.2, undisturbed), 0.5);
    }
}

TEST_P(Posture, TurningRoundKeepsTheStickForwardWhateverThePaceThePivotAndTheHeadsLead) {
    struct Turn {
        float degrees;
        float seconds;
        float lead_s;
        Vec3 pivot;
    };
    walk();
    for (const Turn& turn : {Turn{90, 1, 0, kNeck}, Turn{-170, 1, 0, kNeck}, Turn{-60, 2.5F, 0, kNeck},
                             Turn{90, 1, 0.25F, kNeck}, Turn{90, 1, 0, {0.1F, 0, 0.2F}}}) {
        const PointingRun run = play([&](trace::Frame& frame) {
            const float body_deg = turn.degrees * gone(frame, 2.3F, turn.seconds);
            look_left(frame, turn.degrees * gone(frame, 2.3F - turn.lead_s, turn.seconds) - body_deg);
            move_person(frame, about(turn.pivot, sim::yaw_pitch_roll(body_deg)));
        });
        EXPECT_LT(worst_stick(run), 0.15) << turn.degrees << ' ' << turn.lead_s;
    }
}

TEST_P(Posture, AWalkThatStartsAfterALongLookAsideGoesWhereTheBodyFaces) {
    story.right.at(3.5).shape(sim::pinch(kMiddle), 0.2).hold(0.3).move_by({0, 0, -0.08F}, 0.4).at(5);
    for (const float degrees : {-60.0F, 60.0F}) {
        const PointingRun run =
            play([&](trace::Frame& frame) { look_left(frame, degrees * gone(frame, 0.3F, 0.5F)); });
        EXPECT_LT(worst_stick(run, {0, 1}, 4.6), 0.1);
    }
}

/// The head and the body turn left by the same angle, at different times.
sim::Story::Edit turn_apart(float degrees, float head_from_s, float head_s, float body_from_s) {
    return [=](trace::Frame& frame) {
        const float body_deg = degrees * gone(frame, body_from_s, 1);
        look_left(frame, degrees * gone(frame, head_from_s, head_s) - body_deg);
        move_person(frame, about(kNeck, sim::yaw_pitch_roll(body_deg)));
    };
}

TEST_P(Posture, ABodyThatFollowsALookAfterAPauseKeepsTheStickForward) {
    walk();
    for (const float pause_s : {0.0F, 0.4F, 1.0F}) {
        EXPECT_LT(worst_stick(play(turn_apart(45, 2, 0.5F, 2.5F + pause_s))), 0.15) << pause_s;
        EXPECT_LT(worst_stick(play(turn_apart(-45, 2, 0.5F, 2.5F + pause_s))), 0.15) << pause_s;
    }
}

TEST_P(Posture, ABodyThatLeadsTheHeadKeepsTheStickForwardOrSoonHasItBack) {
    walk();
    for (const float degrees : {-90.0F, 90.0F}) {
        EXPECT_LT(worst_stick(play(turn_apart(degrees, 2.05F, 1, 2))), 0.15);
        EXPECT_LT(worst_stick(play(turn_apart(degrees, 2.2F, 1, 2)), {0, 1}, 2.9), 0.15);
    }
}

TEST_P(Posture, AHandLeftOnADeskDoesNotHideATurn) {
    story.left.hold(5);
    walk();
    const PointingRun run = play([](trace::Frame& frame) {
        const trace::Hand on_desk = frame.hands[kLeft];
        turn_apart(90, 2, 1, 2)(frame);
        frame.hands[kLeft] = on_desk;
    });
    EXPECT_LT(worst_stick(run), 0.15);
}

TEST_P(Posture, AWalkThatStartsAfterTheHeadHasComeBackGoesWhereTheBodyFaces) {
    story.right.at(1.5).shape(sim::pinch(kMiddle), 0.2).hold(0.3).move_by({0, 0, -0.08F}, 0.4).at(5);
    for (const float degrees : {-60.0F, 60.0F}) {
        const PointingRun run =
            play([&](trace::Frame& frame) { look_left(frame, degrees * (1 - gone(frame, 0.5F, 0.5F))); });
        EXPECT_LT(worst_stick(run, {0, 1}, 2.6), 0.15);
    }
}

TEST_P(Posture, AnArmThatSwingsTheWayThatTheHeadLooksIsNoTurn) {
    story.right.hold(0.5).shape(sim::pinch(kMiddle), 0.2).at(5);
    for (const float left : {-1.0F, 1.0F}) {
        for (const float look_from_s : {1.0F, 2.0F}) {
            const PointingRun run = play([&](trace::Frame& frame) {
                move_hand(frame.hands[kRight],
                          about({0.18F, 1.4F, 0.08F}, sim::yaw_pitch_roll(12 * left * gone(frame, 2, 0.5F))));
                look_left(frame, 35 * left * gone(frame, look_from_s, 0.5F));
            });
            EXPECT_GT(-left * run.stick(3).x(), 0.9);
        }
    }
}

TEST(Shoulder, ReturnsToUprightUnderARestingHandOnceATiltedHeadStraightens) {
    sim::Story story;
    story.right.hold(10);
    const Vec3 upright = PointingRun(story.frames()).ray(10);
    story.edit(0, 11, [](trace::Frame& frame) {
        frame.head =
            about(kNeck, sim::yaw_pitch_roll(0, 0, 40 * (1 - gone(frame, 0.5F, 0.5F)))) * frame.head.value();
    });
    EXPECT_LT(PointingRun(story.frames()).ray_off_deg(10, upright), 1);
}

TEST(Shoulder, CatchesUpDuringALongPressAfterAStepThatTheHandDidNotShare) {
    sim::Story story;
    story.right.hold(0.5).shape(sim::pinch(), 0.2).at(2).move_by({0.25F, 0, 0}, 0.6);
    story.head.at(1).move_by({0.25F, 0, 0}, 0.6);
    for (int stroke = 0; stroke < 3; ++stroke) {
        story.right.move_by({0, 0.15F, 0}, 0.4).move_by({0, -0.15F, 0}, 0.4);
    }
    EXPECT_LT(PointingRun(story.frames()).turn_deg(0.9, story.duration_s()), 12);
}

/// The estimated torso after `seconds` of the head and right wrist poses that `pose_at` sets.
Pose torso_after(float seconds, const std::function<void(float, Pose&, WristSample&)>& pose_at) {
    constexpr float kStepS = 0.01F;
    Body body;
    for (int step = 0; step < static_cast<int>(seconds / kStepS); ++step) {
        Pose head{Quat::Identity(), {0, 1.6F, 0}};
        WristSample wrist{true, true, {Quat::Identity(), {0.155F, 1.3F, -0.3F}}};
        pose_at(kStepS * static_cast<float>(step), head, wrist);
        body.step(Seconds(kStepS), head, {WristSample{}, wrist});
    }
    return body.torso().value();
}

TEST(Torso, StaysUprightUnderAHeadThatLooksUpOrDownOrLeans) {
    for (const Vec2& look_deg : {Vec2(-80, 0), Vec2(60, 0), Vec2(0, 35)}) {
        const Pose torso = torso_after(4, [&](float time_s, Pose& head, WristSample& /*wrist*/) {
            head = about(kNeck, sim::yaw_pitch_roll(0, smoothstep(time_s) * look_deg.x(),
                                                    smoothstep(time_s) * look_deg.y())) *
                   head;
        });
        EXPECT_LT(to_degrees(torso.orientation.angularDistance(Quat::Identity())), 4);
    }
}

TEST(Torso, ConvergesAfterATurnThatTheHandsDidNotShow) {
    const Pose turned = about(kNeck, sim::yaw_pitch_roll(70));
    const Pose without_hands = torso_after(8, [&](float time_s, Pose& head, WristSample& wrist) {
        head = time_s > 0.5F ? turned * head : head;
        wrist.active = false;
    });
    const Pose with_a_busy_hand = torso_after(4, [&](float time_s, Pose& head, WristSample& wrist) {
        head = time_s > 0.5F ? turned * head : head;
        wrist.active = time_s > 0.6F;
        wrist.pose =
            turned * Pose{Quat::Identity(), wrist.pose.position + Vec3(0, 0.1F * std::sin(5 * time_s), 0)};
    });
    for (const Pose& torso : {without_hands, with_a_busy_hand}) {
        EXPECT_LT(to_degrees(torso.orientation.angularDistance(turned.orientation)), 3);
    }
}

}  // namespace
}  // namespace barehand::test
