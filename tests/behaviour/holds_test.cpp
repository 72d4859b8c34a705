// Handles and held poses, on simulated hands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "behaviour/probe.h"
#include "core/hand/shape.h"

namespace barehand::test {
namespace {

/// A rail in the room, running from 30 cm to 60 cm ahead.
Options rail(const std::string& more = "") {
    return {.config = R"({"handles": {"rail": {"gesture": "fist", "from_mm": [200, 1300, -300],
                                               "to_mm": [200, 1300, -600])" +
                      more + "}}}"};
}

Vec3 on_rail(float ahead_m) { return {0.2F, 1.3F, -ahead_m}; }

/// The hand is closed at 0.6 s.
sim::HandActor& grab_at(sim::HandActor& hand, const Vec3& place) {
    return hand.turn_to(sim::palm_inward()).reach(kPalm, place).hold(0.2).shape(sim::fist(), 0.2).hold(0.2);
}

MATCHER_P2(IsWithinMm, millimetres, place, "") {
    *result_listener << "off by " << to_mm(1) * (arg - place).transpose() << " mm";
    return to_mm((arg - place).norm()) <= millimetres;
}

TEST(Handle, AGrabNearItKeepsThePointThatItProjectsOnto) {
    sim::Story story(kNoisy);
    grab_at(story.right, on_rail(0.4F) + Vec3(0.03F, 0.04F, 0)).move_by({0.05F, 0.1F, -0.15F}, 0.4).hold(0.2);
    story.right.shape(sim::relaxed(), 0.2).hold(0.5);
    const Seen seen = watch(story, rail());
    EXPECT_THAT(grip_place(seen, kRight, 0.6), IsWithinMm(3, on_rail(0.4F)));
    EXPECT_THAT(grip_place(seen, kRight, 1.2), IsWithinMm(3, on_rail(0.4F)));
    EXPECT_LT(seen.controller(kRight, 0.8).velocity.value().norm(), 0.01F);
    EXPECT_THAT(grip_place(seen, kRight, 1.9), IsWithinMm(1, grip_place(watch(story), kRight, 1.9)));
}

TEST(Handle, AGrabPastItsEndIsClampedAndOneFarAwayIsLeftAlone) {
    sim::Story past(kNoisy);
    grab_at(past.right, on_rail(0.65F));
    EXPECT_THAT(grip_place(watch(past, rail()), kRight, 0.6), IsWithinMm(1, on_rail(0.6F)));

    sim::Story away(kNoisy);
    grab_at(away.right, on_rail(0.4F) + Vec3(0, 0.15F, 0)).move_by({0, -0.12F, 0}, 0.4).hold(0.2);
    EXPECT_THAT(grip_place(watch(away, rail()), kRight, 1.2),
                IsWithinMm(1, grip_place(watch(away), kRight, 1.2)));
}

TEST(Handle, ItsCatchStretchesAlongTheHandsVelocity) {
    sim::Story story(kNoisy);
    story.right.turn_to(sim::palm_inward()).reach(kPalm, on_rail(0.4F) + Vec3(0, 0.4F, 0)).hold(0.3);
    story.right.move_by({0, -0.4F, 0}, 0.4).hold(0.3).at(0.47).shape(sim::fist(), 0.1);
    EXPECT_THAT(grip_place(watch(story, rail()), kRight, 1), IsWithinMm(3, on_rail(0.4F)));
    EXPECT_THAT(grip_place(watch(story, rail(R"(, "catch_stretch_ms": 0)")), kRight, 1),
                testing::Not(IsWithinMm(10, on_rail(0.4F))));
}

TEST(Handle, ALeverSlidesDrivesItsAxisAndStaysOrSpringsBack) {
    sim::Story story(kNoisy);
    grab_at(story.right, on_rail(0.45F)).move_by({0.03F, 0, -0.3F}, 0.4).hold(0.2);
    story.right.move_by({0, 0, 0.375F}, 0.4)
        .hold(0.2)
        .shape(sim::relaxed(), 0.2)
        .hold(0.3)
        .move_by({0, 0, -0.1F}, 0.3);
    const Seen lever = watch(story, rail(R"(, "axis": "stick_y")"));
    EXPECT_EQ(stick_of(lever, kRight, 0.2).y(), 0);
    EXPECT_NEAR(stick_of(lever, kRight, 0.6).y(), 0, 0.03);
    EXPECT_EQ(stick_of(lever, kRight, 1.2).y(), 1);
    EXPECT_THAT(grip_place(lever, kRight, 1.2), IsWithinMm(1, on_rail(0.6F)));
    EXPECT_NEAR(stick_of(lever, kRight, 2.6).y(), -0.5, 0.03);

    const Seen sprung = watch(story, rail(R"(, "axis": "trigger", "spring_back": true, "pin": false)"));
    EXPECT_NEAR(sprung.input(kRight, kTriggerPath, 1.8), 0.25, 0.03);
    EXPECT_EQ(sprung.input(kRight, kTriggerPath, 2.6), 0);
    EXPECT_THAT(grip_place(sprung, kRight, 1.2), IsWithinMm(1, grip_place(watch(story), kRight, 1.2)));
}

TEST(Handle, OneOnTheBodyIsMirroredAndGoesAlong) {
    const Options belt{.config = R"({"handles": {"belt": {"gesture": "fist", "relative_to": "body",
                                     "from_mm": [200, -400, -200], "to_mm": [200, -400, -200]}}})"};
    for (const Side side : kSides) {
        const Vec3 place = mirrored(side, {0.2F, 1.2F, -0.2F});
        const Vec3 stride(0.1F, 0, -0.4F);
        sim::Story story(kNoisy);
        grab_at(story.hand(side), place + Vec3(0, 0.04F, 0)).move_by(stride, 0.8).hold(0.2);
        story.head.at(0.6).move_by(stride, 0.8);
        EXPECT_THAT(grip_place(watch(story, belt), side, 1.6), IsWithinMm(1, Vec3(place + stride)));
    }
}

TEST(Handle, OneOnTheOtherHandAimsItFromTheTwoPositionsAlone) {
    const Options tool{.config =
                           R"({"left": {"handles": {"barrel": {"gesture": "fist", "relative_to": "other_hand",
                                     "from_mm": [0, -120, -30], "to_mm": [0, -450, -120], "catch_mm": 120}}}})"};
    sim::Story story(kNoisy);
    grab_at(story.right, {0.1F, 1.4F, -0.25F});
    grab_at(story.left.at(0.5), {0.05F, 1.4F, -0.5F}).move_by({-0.1F, 0.1F, 0}, 0.4).hold(0.3);
    story.right.at(1.8)
        .turn_by(sim::yaw_pitch_roll(20, -15), 0.3)
        .meanwhile()
        .reach(kPalm, {0.1F, 1.4F, -0.25F}, 0.3);
    story.left.at(2.4).shape(sim::relaxed(), 0.2).hold(0.5);
    const Seen seen = watch(story, tool);
    const Seen loose = watch(story);
    for (const double time_s : {1.1, 1.8, 2.4}) {
        const Vec3 between = grip_place(loose, kLeft, time_s) - grip_place(loose, kRight, time_s);
        EXPECT_LT(degrees_between(ray_of(seen, kRight, time_s), between), 0.1F) << time_s;
    }
    EXPECT_GT(degrees_between(ray_of(seen, kRight, 1.1), ray_of(seen, kRight, 1.8)), 20);
    EXPECT_LT(degrees_between(ray_of(seen, kRight, 3.1), ray_of(loose, kRight, 3.1)), 0.1F);
}

float curl_deg(const Seen& seen, Side side, Finger finger, double time_s) {
    return to_degrees(curls_of(seen.hand(side, time_s).joints)[finger].full_rad());
}

TEST(HeldPose, FixesTheFingersThatTheAppSeesApartFromFreeOnes) {
    const Joints model = sim::joints_of(sim::blend(sim::relaxed(), sim::fist(), 0.6F), kRight);
    const float model_deg = to_degrees(curls_of(model)[kRing].full_rad());
    const Options held{
        .config = fmt::format(
            R"({{"held_poses": {{"gun": {{"gesture": "fist", "free": "index", "bones": [{}]}}}}}})",
            fmt::join(bone_directions(model, kRight).reshaped(), ","))};
    for (const Side side : kSides) {
        sim::Story story({.noise_mm = 0.5F, .hand_scale = 0.8F});
        story.hand(side).shape(sim::finger_gun(), 0.3).hold(0.6).shape(sim::finger_gun(1), 0.2).hold(0.3);
        story.hand(side).shape(sim::flat(), 0.2).hold(0.4);
        const Seen seen = watch(story, held);
        const Seen real = watch(story);
        for (const double time_s : {0.8, 1.4}) {
            EXPECT_NEAR(curl_deg(seen, side, kRing, time_s), model_deg, 1);
            EXPECT_EQ(curl_deg(seen, side, kIndex, time_s), curl_deg(real, side, kIndex, time_s));
        }
        EXPECT_EQ(curl_deg(seen, side, kRing, 2), curl_deg(real, side, kRing, 2));
        EXPECT_EQ(seen.pressed(), real.pressed()) << "gestures read the real fingers";
    }
}

TEST(HeldPose, WithoutBonesKeepsTheShapeThatTheGestureBeganWith) {
    sim::Story story(kNoisy);
    story.right.shape(sim::point()).hold(0.5).shape(sim::fist(), 0.2).hold(0.3);
    const Seen seen = watch(story, {.config = R"({"held_poses": {"still": {"gesture": "fist"}}})"});
    EXPECT_NEAR(curl_deg(seen, kRight, kIndex, 1), curl_deg(seen, kRight, kIndex, 0.4), 0.1);
    EXPECT_GT(curl_deg(watch(story), kRight, kIndex, 1), curl_deg(seen, kRight, kIndex, 1) + 100);
}

}  // namespace
}  // namespace barehand::test
