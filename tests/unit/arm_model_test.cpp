#include "core/controller/arm_model.h"

#include <gtest/gtest.h>

namespace barehand {
namespace {

constexpr Seconds kArmFrame{1.0F / 60};

/// With the neck at the origin.
Pose head_turned(float yaw_deg) {
    const Quat turn = from_rotation_vector({0, from_degrees(yaw_deg), 0});
    return {turn, turn * Vec3(0, 0, -0.08F)};
}

Quat pitched(float degrees) { return from_rotation_vector({from_degrees(degrees), 0, 0}); }

TEST(ArmModel, MatchesThePublishedVectorsAndMirrorsThemForTheLeftHand) {
    for (const auto& [pitch_deg, expected] : {std::pair{0.0F, Vec3(0.195F, -0.5F, -0.305F)},
                                              {30.0F, Vec3(0.139F, -0.35F, -0.325F)},
                                              {60.0F, Vec3(0.065F, -0.225F, -0.343F)}}) {
        for (const Side side : kSides) {
            const Vec3 actual =
                ArmModel().step(side, kArmFrame, head_turned(0), pitched(pitch_deg)).controller;
            EXPECT_LT((actual - for_side({Quat::Identity(), expected}, side).position).cwiseAbs().maxCoeff(),
                      0.0006)
                << pitch_deg;
        }
    }
}

TEST(ArmModel, AGlanceMovesNothing) {
    ArmModel arm;
    const Vec3 before = arm.step(kRight, kArmFrame, head_turned(0), pitched(0)).controller;
    for (int frame = 0; frame < 60; ++frame) {
        EXPECT_LT((arm.step(kRight, kArmFrame, head_turned(70), pitched(0)).controller - before).norm(),
                  1e-5);
    }
}

TEST(ArmModel, TheTorsoFollowsTheHeadWhileTheHandTurnsAlikeAtAnyRate) {
    const auto after_half_a_second = [](int rate_hz) {
        ArmModel arm;
        const Seconds frame(1.0F / static_cast<float>(rate_hz));
        Vec3 place = arm.step(kRight, frame, head_turned(0), pitched(0)).controller;
        for (int step = 1; step <= rate_hz / 2; ++step) {
            const Quat roll = from_rotation_vector({0, 0, 3 * frame.count() * static_cast<float>(step)});
            place = arm.step(kRight, frame, head_turned(60), roll).controller;
        }
        return place;
    };
    EXPECT_GT((after_half_a_second(60) - Vec3(0.195F, -0.5F, -0.305F)).norm(), 0.1);
    EXPECT_LT((after_half_a_second(144) - after_half_a_second(30)).norm(), 0.002);
}

TEST(ArmModel, StaysFiniteLookingOrPointingStraightUpOrBack) {
    for (const float pitch_deg : {-90.0F, 90.0F, 180.0F}) {
        EXPECT_TRUE(ArmModel()
                        .step(kLeft, kArmFrame, {pitched(pitch_deg)}, pitched(pitch_deg))
                        .controller.allFinite());
    }
}

}  // namespace
}  // namespace barehand
