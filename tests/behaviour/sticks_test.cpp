// Thumbsticks and trackpads, on simulated hands.
#include "behaviour/probe.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<Vec2> compass() {
    std::vector<Vec2> directions(12);
    for (std::size_t hour = 0; hour < directions.size(); ++hour) {
        directions[hour] = Eigen::Rotation2Df(from_degrees(30) * static_cast<float>(hour)) * Vec2::UnitX();
    }
    return directions;
}

sim::HandActor& take_stick(sim::HandActor& hand) {
    return hand.hold(0.2).shape(sim::pinch(kMiddle), 0.2).hold(0.2);
}

TEST(Stick, ADragReachesFullRangeInEveryDirectionWithEitherHand) {
    for (const Side side : kSides) {
        sim::Story story(kNoisy);
        sim::HandActor& hand = take_stick(story.hand(side));
        const Vec3 centre = hand.pose_at(hand.now()).position;
        std::vector<double> times_s;
        for (const Vec2& direction : compass()) {
            times_s.push_back(
                hand.move_to(centre + 0.07F * Vec3(direction.x(), 0, -direction.y()), 0.2).hold(0.1).now());
        }
        hand.shape(sim::relaxed(), 0.15).hold(0.3);
        const Seen seen = watch(story);
        for (std::size_t index = 0; index < times_s.size(); ++index) {
            EXPECT_LT((stick_of(seen, side, times_s[index]) - compass()[index]).norm(), 0.04F) << index;
            EXPECT_NEAR(stick_of(seen, side, times_s[index]).norm(), 1, 1e-5) << index;
        }
        EXPECT_EQ(stick_of(seen, side, hand.now()), Vec2(0, 0));
        EXPECT_THAT(seen.presses_of(side, "thumbstick/click"), IsEmpty());
    }
}

TEST(Stick, HasADeadZoneAndIsAnalogBeyondIt) {
    sim::Story story(kNoisy);
    take_stick(story.right).move_by({0.01F, 0, 0}, 0.3).hold(0.3).move_by({0.0275F, 0, 0}, 0.3).hold(0.3);
    const Seen seen = watch(story);
    EXPECT_EQ(stick_of(seen, kRight, 1.2), Vec2(0, 0));
    EXPECT_EQ(seen.input(kRight, "thumbstick/touch", 1.2), 1);
    EXPECT_NEAR(stick_of(seen, kRight, 1.8).x(), 0.5, 0.05);
}

TEST(Stick, AnUprightDragTakesUpForUp) {
    sim::Story story(kNoisy);
    take_stick(story.right).move_by({0, 0.07F, 0.05F}, 0.3).hold(0.2);
    const Seen seen = watch(story, with_bindings(R"("stick": {"motion": "drag_upright"})"));
    EXPECT_LT((stick_of(seen, kRight, 1.1) - Vec2(0, 1)).norm(), 0.04F);
}

TEST(Stick, IsMeasuredRelativeToTheTorso) {
    const Quat facing_left = sim::yaw_pitch_roll(90);
    sim::Story turned(kNoisy);
    turned.head.turn_to(facing_left);
    take_stick(turned.right.move_to({-0.32F, 1.32F, -0.18F}).turn_by(facing_left))
        .move_by({-0.07F, 0, 0}, 0.3)
        .hold(0.2);
    EXPECT_LT((stick_of(watch(turned), kRight, 1.1) - Vec2(0, 1)).norm(), 0.04F);

    sim::Story walking(kNoisy);
    take_stick(walking.right).move_by({0.4F, 0, -0.3F}, 1).hold(0.3);
    walking.head.at(0.6).move_by({0.4F, 0, -0.3F}, 1);
    EXPECT_THAT(watch(walking).presses, IsEmpty());

    sim::Story glancing(kNoisy);
    take_stick(glancing.right).move_by({0, 0, -0.07F}, 0.3).hold(3);
    glancing.head.at(1).turn_to(sim::yaw_pitch_roll(60), 0.4);
    EXPECT_LT((stick_of(watch(glancing), kRight, 3.9) - Vec2(0, 1)).norm(), 0.05F);
}

TEST(Stick, AQuickTapOfItsPinchClicksIt) {
    sim::Story story(kNoisy);
    story.left.hold(0.3).shape(sim::pinch(kMiddle), 0.1).hold(0.12).shape(sim::relaxed(), 0.1).hold(0.4);
    story.left.shape(sim::pinch(kMiddle), 0.1).hold(0.6).shape(sim::relaxed(), 0.1).hold(0.4);
    EXPECT_THAT(watch(story).pressed(), ElementsAre("left thumbstick/click"));
}

TEST(Stick, KeepsItsPushThroughAFlickerNeverGainsOneAndRestsAtALoss) {
    sim::Story story(kNoisy);
    take_stick(story.right).move_by({0.04F, 0, 0}, 0.3).at(0.75).lose(0.5).hold(0.3);
    const Seen seen = watch(story);
    EXPECT_GT(stick_of(seen, kRight, 0.745).x(), 0);
    EXPECT_EQ(stick_of(seen, kRight, 0.9), stick_of(seen, kRight, 0.745));
    EXPECT_EQ(stick_of(seen, kRight, 1.05), Vec2::Zero());
}

TEST(Stick, ThatWasLetGoUnseenGivesNoPushWhenTheHandComesBackElsewhere) {
    sim::Story story(kNoisy);
    const double lost_s = take_stick(story.right).hold(0.3).now();
    story.right.shape(sim::relaxed(), 0.2).move_by({0.17F, 0, 0}, 0.3).at(lost_s).lose(0.6).hold(0.5);
    EXPECT_THAT(watch(story).presses, testing::IsEmpty());
}

TEST(Stick, AThumbOverTheCurledIndexReachesFullRangeInEveryDirection) {
    const Options options = with_bindings(R"("stick": {"gesture": "thumb_on_index", "motion": "thumb"})");
    const sim::Shape resting = with_thumb_on(sim::thumbs_up(), kIndex);
    for (const Side side : kSides) {
        sim::Story story(kNoisy);
        sim::HandActor& hand = story.hand(side);
        hand.turn_to(sim::palm_inward()).shape(sim::thumbs_up(), 0.3).hold(0.2).shape(resting, 0.2).hold(0.5);
        hand.move_by({0.1F, 0.1F, 0}, 0.4).meanwhile().turn_to(sim::at_ease(), 0.4);
        const double centred_s = hand.now();
        std::vector<double> times_s;
        for (const Vec2& direction : compass()) {
            const Vec2 slide_mm = 14 * Vec2(mirror_sign(side) * direction.x(), direction.y());
            times_s.push_back(hand.shape(with_thumb_slid(resting, slide_mm), 0.2).hold(0.15).now());
        }
        hand.shape(sim::thumbs_up(), 0.15).hold(0.3);
        const Seen seen = watch(story, options);
        EXPECT_EQ(stick_of(seen, side, centred_s), Vec2(0, 0));
        for (std::size_t index = 0; index < times_s.size(); ++index) {
            EXPECT_LT((stick_of(seen, side, times_s[index]) - compass()[index]).norm(), 0.15F) << index;
            EXPECT_NEAR(stick_of(seen, side, times_s[index]).norm(), 1, 1e-5) << index;
        }
        EXPECT_EQ(stick_of(seen, side, hand.now()), Vec2(0, 0));
    }
}

TEST(Stick, ASnapTurnFiresOnceAndMustReturnToRest) {
    sim::Story story(kNoisy);
    sim::HandActor& hand = take_stick(story.right);
    hand.move_by({0.07F, 0, 0}, 0.2).hold(0.5).move_by({-0.04F, 0, 0}, 0.2).move_by({0.04F, 0, 0}, 0.2);
    hand.move_by({-0.07F, 0, 0}, 0.2).hold(0.2).move_by({-0.07F, 0, 0}, 0.2).hold(0.3);
    const Seen seen = watch(story, with_bindings(R"("stick": {"snap": true})"));
    ASSERT_THAT(seen.presses, ElementsAre(Lasts(0.72, 0.82, 0.04), Lasts(2.22, 2.32, 0.04)));
    EXPECT_EQ(stick_of(seen, kRight, 0.78), Vec2(1, 0));
    EXPECT_EQ(stick_of(seen, kRight, 2.28), Vec2(-1, 0));
}

TEST(Stick, ATrackpadGetsTheSame) {
    TestApp app;
    const XrAction place = app.bind(kVector, "trackpad", kVive);
    const XrAction touch = app.bind(kBoolean, "trackpad/touch", kVive);
    const XrAction click = app.bind(kBoolean, "trackpad/click", kVive);
    app.attach_bound();
    sim::Story story(kNoisy);
    story.right.hold(0.3).shape(sim::pinch(kMiddle), 0.1).hold(0.12).shape(sim::relaxed(), 0.1).hold(0.2);
    take_stick(story.right).move_by({-0.07F, 0, 0}, 0.3).hold(0.2);
    int click_edges = 0;
    app.play(story, [&](const trace::Frame& /*frame*/) {
        click_edges += static_cast<int>(app.get_boolean(click).changedSinceLastSync);
    });
    EXPECT_EQ(click_edges, 2);
    EXPECT_NEAR(app.get_vector(place).currentState.x, -1, 0.01);
    EXPECT_TRUE(app.get_boolean(touch).currentState);
}

}  // namespace
}  // namespace barehand::test
