// Presets together, and mirrored, as an app sees them. The hands are simulated.
#include <gmock/gmock.h>

#include "support/seen.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(CombinedPresets, ShooterWithTremorStillFiresWithTheIndex) {
    sim::Story story({.noise_mm = 1});
    story.right.hold(0.3).shape(sim::finger_gun(), 0.2).hold(0.8).shape(sim::finger_gun(1), 0.15).hold(0.5);
    for (const std::string order : {R"("shooter", "tremor")", R"("tremor", "shooter")"}) {
        EXPECT_THAT(watch(story, {.config = R"({"extends": [)" + order + "]}"}).pressed(),
                    ElementsAre("right squeeze/value", "right trigger/value"))
            << order;
    }
}

TEST(LeftHanded, OpensTouchsMenuWithTheLeftIndexOnTheRightWrist) {
    const auto pressed = [](Side pointing, const std::string& dominant) {
        sim::Story story({.noise_mm = 0.5F});
        const Joint wrist = story.hand(other(pointing)).hold(0.1).joints_at(0)[kWrist];
        const Vec3 skin = wrist.pose.position + Vec3::UnitY() * (wrist.radius_m + 0.008F);
        story.hand(pointing)
            .turn_to(sim::yaw_pitch_roll(60, -30), 0.3)
            .reach(kIndexTip, skin + 0.1F * Vec3::UnitY(), 0.3);
        story.hand(pointing)
            .reach(kIndexTip, skin, 0.15)
            .hold(0.5)
            .move_by(0.1F * Vec3::UnitY(), 0.15)
            .hold(0.4);
        return watch(story, {.config = R"({"dominant_hand": ")" + dominant + R"("})"}).pressed();
    };
    for (const Side side : kSides) {
        EXPECT_THAT(pressed(side, std::string(name_of(side))), ElementsAre("left menu/click"));
        EXPECT_THAT(pressed(other(side), std::string(name_of(side))), IsEmpty());
    }
}

TEST(LeftHanded, HasNoControllerForAHandThatIsNotThere) {
    for (const Side side : kSides) {
        sim::Story story;
        story.hand(side).hold(1);
        for (const std::string dominant : {"left", "right"}) {
            const Seen seen = watch(story, {.config = R"({"dominant_hand": ")" + dominant + R"("})"});
            EXPECT_TRUE(seen.controller(side, 0.9).active);
            EXPECT_FALSE(seen.controller(other(side), 0.9).active);
        }
    }
}

TEST(LeftHanded, SnapTurnsWithTheLeftHandAndWalksWithTheRight) {
    sim::Story story({.noise_mm = 0.5F});
    for (const Side side : kSides) {
        story.hand(side)
            .hold(0.3)
            .shape(sim::pinch(kMiddle), 0.2)
            .hold(0.5)
            .move_by({0.045F, 0, 0}, 0.3)
            .hold(0.3);
    }
    const Seen seen = watch(story, {.config = R"({"extends": "social", "dominant_hand": "left"})"});
    const auto furthest = [&](Side side) {
        float most = 0;
        for (double time_s = 0.1; time_s < 1.55; time_s += 0.01) {
            most = std::max(most, seen.input(side, "thumbstick/x", time_s));
        }
        return most;
    };
    EXPECT_EQ(furthest(kLeft), 1);
    EXPECT_NEAR(furthest(kRight), 0.65F, 0.15F);
}

}  // namespace
}  // namespace barehand::test
