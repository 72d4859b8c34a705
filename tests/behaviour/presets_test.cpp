// A typical use of each preset, on simulated hands.
#include <random>

#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Holds the shape for `seconds` and relaxes. Returns the time at which the hold ended.
double perform_shape(sim::HandActor& hand, const sim::Shape& shape, double seconds = 0.5) {
    const double held_s = hand.shape(shape, 0.2).hold(seconds).now();
    hand.shape(sim::relaxed(), 0.2).hold(0.4);
    return held_s;
}

/// A pilot's hand flies the real stick for a while, and is then raised to the panel.
void fly_then_reach(sim::HandActor& hand) {
    hand.move_to({0.05F, 1.05F, -0.3F}).shape(sim::fist()).hold(0.3).move_by({0.06F, 0, -0.05F}, 0.4);
    hand.shape(sim::closed_pinch(), 0.2).hold(0.3).shape(sim::point(), 0.2).hold(0.4).shape(sim::fist(), 0.2);
    hand.shape(sim::relaxed(), 0.3).reach(kPalm, {0.12F, 1.5F, -0.45F}, 0.6).hold(0.8);
}

void expect_asleep_while_flying(const Seen& seen) {
    for (const trace::Frame* frame = seen.frames.data(); frame != &seen.at(2.3); ++frame) {
        ASSERT_FALSE(frame->hands[kRight].controller.active || frame->hands[kRight].controller.grip);
    }
}

TEST(Preset, DcsClicksAndTurnsKnobsWithTheStickAndSleepsOnTheRealOne) {
    sim::Story story({.noise_mm = 1});
    fly_then_reach(story.right);
    const double pointing_s = story.right.now();
    story.right.move_by({0, -0.004F, 0}, 0.2).at(pointing_s);
    const double left_click_s = perform_shape(story.right, sim::pinch());
    const double right_click_s = perform_shape(story.right, sim::pinch(kMiddle));
    const double knob_down_s = perform_shape(story.right, sim::pinch(kRing));
    const double knob_up_s = perform_shape(story.right, sim::pinch(kLittle), 6.5);
    const Seen seen = watch(story, {.config = "dcs"});
    expect_asleep_while_flying(seen);
    EXPECT_LT(degrees_between(ray_of(seen, kRight, pointing_s), ray_of(seen, kRight, left_click_s)), 0.1F);
    EXPECT_EQ(stick_of(seen, kRight, left_click_s), Vec2(0, -1));
    EXPECT_EQ(stick_of(seen, kRight, right_click_s), Vec2(0, 1));
    EXPECT_NEAR(stick_of(seen, kRight, knob_down_s).x(), -0.333, 1e-3);
    EXPECT_NEAR(stick_of(seen, kRight, knob_up_s - 2).x(), 0.667, 1e-3);
    EXPECT_EQ(stick_of(seen, kRight, knob_up_s), Vec2(1, 0));
    EXPECT_THAT(seen.pressed(), ElementsAre("right squeeze/value", "right thumbstick/y", "right thumbstick/y",
                                            "right thumbstick/x"));
    EXPECT_FALSE(seen.hand(kRight, left_click_s).active)
        << "the simulator's own hand gestures would double ours";
}

TEST(Preset, MsfsClicksPushesAndRollsAndSleepsOnTheRealStick) {
    sim::Story story({.noise_mm = 1});
    fly_then_reach(story.right);
    const double pointing_s = story.right.now();
    const double click_s = perform_shape(story.right, sim::pinch());
    const double push_s = perform_shape(story.right, sim::pinch(kMiddle));
    const double knob_down_s = perform_shape(story.right, sim::pinch(kRing));
    const double knob_up_s = perform_shape(story.right, sim::pinch(kLittle));
    const Seen seen = watch(story, {.config = "msfs"});
    expect_asleep_while_flying(seen);
    const auto change = [&](double time_s) {
        return inverse(*seen.controller(kRight, pointing_s).aim) * *seen.controller(kRight, time_s).aim;
    };
    EXPECT_THAT(seen.pressed(), testing::AllOf(testing::SizeIs(4), testing::Each("right trigger/value")));
    EXPECT_LT(degrees_between(forward_of(change(click_s).orientation), -Vec3::UnitZ()), 0.2F);
    EXPECT_LT(to_rotation_vector(change(click_s).orientation).norm(), from_degrees(1));
    EXPECT_NEAR(change(push_s).position.z(), -0.02, 0.002);
    EXPECT_GT(to_rotation_vector(change(knob_down_s).orientation).z(), from_degrees(20));
    EXPECT_LT(to_rotation_vector(change(knob_up_s).orientation).z(), from_degrees(-20));
}

TEST(Preset, SocialWalksWithTheLeftHandAndSnapTurnsWithTheRight) {
    sim::Story story(kNoisy);
    story.left.hold(0.3).shape(sim::pinch(kMiddle), 0.2).hold(0.4).move_by({0, 0, -0.08F}, 0.3).hold(1.5);
    story.right.at(1).shape(sim::pinch(kMiddle), 0.2).hold(0.4).move_by({-0.08F, 0, 0}, 0.3).hold(0.6);
    const Seen seen = watch(story, {.config = "social"});
    EXPECT_THAT(seen.pressed(), ElementsAre("left thumbstick/y", "right thumbstick/x"));
    EXPECT_GT(stick_of(seen, kLeft, 2.6).y(), 0.99F);
    EXPECT_EQ(stick_of(seen, kRight, seen.presses.at(1).from_s + 0.05), Vec2(-1, 0));
    EXPECT_EQ(stick_of(seen, kRight, 2.5), Vec2(0, 0));
}

TEST(Preset, SocialLetsHandsTalk) {
    // Beats of the arm, through shapes that pass or are shown, each with a short stop.
    const std::vector<sim::Shape> shapes{
        sim::relaxed(), sim::flat(),         sim::point(), sim::thumbs_up(),  sim::peace(),
        sim::fist(),    sim::closed_pinch(), sim::pinch(), sim::finger_gun(), sim::pinch(kMiddle)};
    std::mt19937 random(1);
    const auto between = [&](float least, float most) {
        return std::uniform_real_distribution(least, most)(random);
    };
    sim::Story story({.noise_mm = 1});
    for (const Side side : kSides) {
        for (int beat = 0; beat < 80; ++beat) {
            const double beat_s = between(0.25F, 0.5F);
            const Vec3 place(between(0.12F, 0.3F), 1.3F + (beat % 2 == 0 ? 0.07F : -0.07F),
                             between(-0.4F, -0.25F));
            sim::HandActor& hand = story.hand(side).move_to(mirrored(side, place), beat_s);
            hand.meanwhile().turn_to(sim::yaw_pitch_roll(0, between(0, 40), between(-170, -30)), beat_s);
            hand.meanwhile().shape(shapes[random() % shapes.size()], beat_s).hold(between(0, 0.08F));
        }
    }
    EXPECT_THAT(watch(story, {.config = "social"}).presses, IsEmpty());
    EXPECT_GT(watch(story).presses.size(), 10);

    sim::Story showing(kNoisy);
    for (const sim::Shape& shape : {sim::point(), sim::thumbs_up(), sim::peace(), sim::finger_gun()}) {
        perform_shape(showing.right, shape, 1);
    }
    perform_shape(showing.right, sim::fist());
    perform_shape(showing.right, sim::pinch());
    EXPECT_THAT(watch(showing, {.config = "social"}).pressed(),
                ElementsAre("right squeeze/value", "right trigger/value"));
}

TEST(Preset, ShooterHoldsATwoHandedGunWalksSprintsTurnsAndFiresAtOnce) {
    sim::Story story(kNoisy);
    const sim::Shape ready = with_thumb_on(sim::finger_gun(), kMiddle);
    story.right.turn_to(sim::palm_inward()).reach(kPalm, {0.1F, 1.4F, -0.25F}).hold(0.2);
    story.right.shape(sim::finger_gun(), 0.2).hold(0.2).shape(ready, 0.2).at(1.7);
    sim::Shape firing = ready;
    sim::angles_of(firing, kIndex) = sim::finger_gun(1).col(kIndex);
    story.right.shape(firing, 0.15).at(2.4).shape(with_thumb_slid(firing, {16, 0}), 0.15).hold(0.4);

    const sim::Shape resting = with_thumb_on(sim::thumbs_up(), kIndex);
    sim::Shape running = with_thumb_slid(resting, {0, 14});
    sim::angles_of(running, kLittle) = sim::flat().col(kLittle);
    story.left.turn_to(sim::palm_inward())
        .reach(kPalm, {0.05F, 1.4F, -0.5F})
        .at(0.6)
        .shape(sim::thumbs_up(), 0.2);
    story.left.shape(resting, 0.2).hold(0.5).shape(running, 0.2).move_by({-0.05F, 0.08F, 0}, 0.4);

    const Seen seen = watch(story, {.config = "shooter"});
    ASSERT_THAT(seen.pressed(),
                UnorderedElementsAre("right squeeze/value", "left squeeze/value", "left thumbstick/y",
                                     "left thumbstick/click", "right thumbstick/x", "right trigger/value"));
    const double turning_s = seen.presses_of(kRight, "thumbstick/x").at(0).from_s + 0.05;
    for (const app::Press& press : seen.presses) {
        EXPECT_GE(seen.input(press.side, press.input, turning_s), 0.9F) << press.input;
    }
    const Seen loose = watch(story);
    EXPECT_LT(degrees_between(ray_of(seen, kRight, turning_s),
                              grip_place(loose, kLeft, turning_s) - grip_place(loose, kRight, turning_s)),
              0.1F);
}

TEST(Preset, ShooterKeepsItsGripThroughALooseHandAndThrowsWithAFlatOne) {
    sim::Story story(kNoisy);
    story.right.hold(0.2)
        .shape(sim::fist(), 0.2)
        .shape(sim::blend(sim::relaxed(), sim::fist(), 0.1F), 0.2)
        .hold(0.3);
    story.right.shape(sim::fist(), 0.2).move_by({0, 0, 0.2F}, 0.5).move_by({0, 0.15F, -0.5F}, 0.3);
    story.right.at(1.8).shape(sim::flat(), 0.06).hold(0.6);
    const Seen seen = watch(story, {.config = "shooter"});
    ASSERT_THAT(seen.pressed(), ElementsAre("right squeeze/value"));
    const Vec3 peak = Vec3(0, 0.15F, -0.5F) * 1.875F / 0.3F;
    EXPECT_LT((*seen.controller(kRight, seen.presses[0].to_s.value() + 1e-6).velocity - peak).norm(),
              0.15F * peak.norm());
}

TEST(Preset, FingerGunShootsWhereItAimedBeforeTheFlickAndRearmsOnceLevel) {
    sim::Story story(kNoisy);
    sim::HandActor& hand = story.right.turn_to(sim::palm_inward()).shape(sim::finger_gun());
    const auto flick = [&] { return hand.turn_by(sim::yaw_pitch_roll(0, 35), 0.12).now() - 0.12; };
    const auto level = [&](double seconds) { hand.turn_to(sim::palm_inward(), seconds); };
    hand.hold(0.8);
    const double first_s = flick();
    level(0.1);
    flick();  // too soon
    hand.hold(0.8);
    flick();  // never came down
    level(0.5);
    hand.hold(0.5);
    const double second_s = flick();
    hand.hold(0.4);
    const Seen seen = watch(story, {.config = "finger-gun"});
    const auto shots = seen.presses_of(kRight, kTriggerPath);
    ASSERT_THAT(shots, ElementsAre(Lasts(first_s + 0.04, first_s + 0.14, 0.04),
                                   Lasts(second_s + 0.04, second_s + 0.14, 0.04)));
    const Joints joints = hand.joints_at(first_s);
    for (const app::Press& shot : shots) {
        EXPECT_LT(degrees_between(ray_of(seen, kRight, shot.from_s + 1e-6),
                                  joints[kIndexTip].pose.position - joints[kIndexDistal].pose.position),
                  1);
    }
}

TEST(Preset, FingerGunDoesNotFireOnBeingRaisedOrFoundAgain) {
    sim::Story story(kNoisy);
    sim::HandActor& hand = story.right.turn_to(sim::palm_inward()).shape(sim::finger_gun()).hold(0.8);
    hand.turn_by(sim::yaw_pitch_roll(0, -65), 0.6).hold(0.6).turn_to(sim::palm_inward(), 0.5).hold(0.8);
    hand.turn_by(sim::yaw_pitch_roll(0, 20), 0.6).meanwhile().lose(0.6).hold(0.5);
    EXPECT_THAT(pulls_in(story, {.config = "finger-gun"}), testing::IsEmpty());
}

TEST(Preset, ACockpitHandSleepsAgainOnAStickThatIsInView) {
    for (const std::string preset : {"dcs", "msfs"}) {
        sim::Story story(kNoisy);
        story.head.turn_to(sim::yaw_pitch_roll(0, -30));
        story.right.reach(kPalm, {0.05F, 1.35F, -0.45F}).hold(1).reach(kPalm, {0.02F, 1.15F, -0.35F}, 0.5);
        story.right.shape(sim::fist(), 0.3).hold(1.2).shape(sim::closed_pinch(), 0.2).hold(0.5);
        const Seen seen = watch(story, {.config = preset});
        EXPECT_TRUE(seen.controller(kRight, 1).active) << preset;
        EXPECT_FALSE(seen.controller(kRight, 3).active) << preset;
    }
}

TEST(Preset, TremorDoesNotClickWhileWalkingOrAtAGlanceAtALoweredHand) {
    sim::Story story(kNoisy);
    story.right.reach(kPalm, {0.1F, 1.5F, -0.4F}).hold(0.5).shape(sim::pinch(kMiddle), 0.2).hold(0.3);
    story.right.move_by({0, 0, -0.1F}, 0.4).hold(2.5).reach(kPalm, {0.2F, 1, -0.2F}, 0.5);
    story.right.shape(sim::relaxed(), 0.2).move_by({0.1F, 0, 0}, 0.4).hold(2);
    story.head.at(story.right.now()).turn_to(sim::yaw_pitch_roll(-30, -55), 0.5).hold(2);
    EXPECT_THAT(pulls_in(story, {.config = "tremor"}), testing::IsEmpty());
}

TEST(Preset, TremorSteadiesAShakingHandAndClicksOnceByDwelling) {
    sim::Story story({.noise_mm = 1});
    story.right.hold(2)
        .reach(kPalm, {0.1F, 1.5F, -0.45F}, 0.7)
        .hold(3)
        .move_by({-0.12F, 0, 0}, 0.7)
        .hold(2.5);
    story.edit(0, sim::kForever, [](trace::Frame& frame) {
        const auto phase = static_cast<float>(2 * kPi * 5 * trace::to_seconds(frame.t));
        for (Joint& joint : frame.hands[kRight].joints) {
            joint.pose.position += 0.01F * Vec3(std::sin(phase), std::cos(phase), 0);
        }
    });
    const auto shake_deg = [](const Seen& seen) {
        float widest = 0;
        for (int frame = 0; frame < 45; ++frame) {
            widest = std::max(
                widest, degrees_between(ray_of(seen, kRight, 5), ray_of(seen, kRight, 5 + frame / 90.0)));
        }
        return widest;
    };
    const Seen seen = watch(story, {.config = "tremor"});
    EXPECT_THAT(seen.presses, ElementsAre(Lasts(4, 4.15, 0.3), Lasts(7.7, 7.85, 0.3)));
    EXPECT_LT(shake_deg(seen), 0.1F * shake_deg(watch(story, {.config = R"({"aim": {"hold": false}})"})));
}

TEST(Preset, SeatedReachesOutFromAHandInTheLap) {
    sim::Story story(kNoisy);
    story.right.move_to({0.15F, 0.85F, -0.15F})
        .turn_to(sim::palm_down())
        .hold(0.5)
        .turn_to(sim::yaw_pitch_roll(0, 50), 0.5);
    const double clicking_s = perform_shape(story.right.hold(0.3), sim::pinch());
    const Seen seen = watch(story, {.config = "seated"});
    EXPECT_THAT(seen.pressed(), ElementsAre("right trigger/value"));
    EXPECT_LT(grip_place(seen, kRight, 0.5).z(), -0.2F);
    EXPECT_GT(grip_place(seen, kRight, 0.5).y(), 1.05F);
    EXPECT_GT(grip_place(seen, kRight, clicking_s).y(), grip_place(seen, kRight, 0.5).y() + 0.15F);
    EXPECT_NEAR(degrees_between(ray_of(seen, kRight, clicking_s), Vec3::UnitY()), 40, 2);
}

TEST(Preset, FilterOnlySteadiesJointsAndEmulatesNothing) {
    sim::Story story({.noise_mm = 1});
    const double closed_s = perform_shape(story.right.hold(1), sim::fist());
    const Seen seen = watch(story, {.config = "filter-only"});
    EXPECT_FALSE(seen.controller(kRight, closed_s).active);
    EXPECT_THAT(seen.presses, IsEmpty());
    const auto wrist = [&](const Seen& app) {
        return app.hand(kRight, closed_s).joints[kWrist].pose.position;
    };
    EXPECT_EQ(wrist(seen), wrist(watch(story)));
    EXPECT_NE(wrist(seen), wrist(watch(story, {.layer = false})));
}

}  // namespace
}  // namespace barehand::test
