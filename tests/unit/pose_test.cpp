#include "core/hand/pose.h"

#include <gtest/gtest.h>

#include "core/hand/shape.h"

namespace barehand {
namespace {

TEST(Pose, RelativeVelocityMatchesTheRelativePosesOverTime) {
    const Motion base{{from_rotation_vector({0.3F, 1, -0.2F}), {1, 2, 3}}, {{0.5F, 0, 1}, {0, 2, 1}}};
    const Motion body{{from_rotation_vector({-1, 0.2F, 0.4F}), {0.5F, 1, 2}}, {{-1, 1, 0}, {1, 0, -1}}};
    const Pose offset{from_rotation_vector({0, 0.5F, 0}), {0.1F, 0.2F, -0.3F}};
    const auto seen_at = [&](Seconds time) {
        return inverse(predict(base, time).pose) * predict(body, time).pose * offset;
    };

    const Velocity expected = velocity_between(seen_at(from_ms(-2)), seen_at(from_ms(2)), from_ms(4));
    const Velocity actual = relative_to(base, attached_to(body, offset)).velocity;

    EXPECT_LT((actual.linear - expected.linear).norm(), 0.01);
    EXPECT_LT((actual.angular - expected.angular).norm(), 0.01);
}

TEST(Pose, HeadingSurvivesLookingStraightUpOrDown) {
    const Quat yaw = from_rotation_vector({0, 0.7F, 0});
    for (const float pitch_deg : {-100.0F, -90.0F, -30.0F, 0.0F, 60.0F, 90.0F}) {
        const Quat head = yaw * from_rotation_vector({from_degrees(pitch_deg), 0, 0});
        EXPECT_LT(heading_of(head).angularDistance(yaw), 1e-4) << pitch_deg;
    }
}

TEST(Pose, LookingAlongUpOrNowhereStillGivesARotation) {
    EXPECT_TRUE(forward_of(look_along(Vec3::UnitY(), Vec3::UnitY())).isApprox(Vec3::UnitY(), 1e-5F));
    EXPECT_TRUE(is_well_formed_pose({look_along(Vec3::Zero(), Vec3::UnitY())}));
}

TEST(Pose, GarbageIsNotWellFormed) {
    EXPECT_FALSE(is_well_formed_pose({Quat(0, 0, 0, 0)}));
    EXPECT_FALSE(is_well_formed_pose({Quat::Identity(), {NAN, 0, 0}}));
    EXPECT_FALSE(is_well_formed_pose({Quat::Identity(), {1e20F, 0, 0}}));
}

TEST(Shape, EachFingersCurlIsTheAngleBetweenItsBones) {
    for (int degrees = 0; degrees <= 172; ++degrees) {
        const auto bend_rad = [&](Finger finger) {
            return from_degrees(static_cast<float>(degrees + 2 * finger));
        };
        Joints joints;
        for (const Finger finger : kFingers) {
            Vec3 bone(0, 0, -0.03F);
            for (std::size_t joint = metacarpal_of(finger) + 1; joint <= tip_of(finger); ++joint) {
                joints[joint].pose.position = joints[joint - 1].pose.position + bone;
                bone = from_rotation_vector({bend_rad(finger), 0, 0}) * bone;
            }
        }
        const Curls curls = curls_of(joints);
        for (const Finger finger : kFingers) {
            const float outer_joints = finger == kThumb ? 1 : 2;
            EXPECT_NEAR(curls[finger].base_rad, bend_rad(finger), from_degrees(0.05F));
            EXPECT_NEAR(curls[finger].tip_rad / outer_joints, bend_rad(finger), from_degrees(0.05F));
        }
    }
}

TEST(Shape, BonesOfZeroLengthOrWithNanAreStraight) {
    Joints joints;
    joints[kIndexDistal].pose.position.x() = NAN;
    for (const Curl& curl : curls_of(joints)) {
        EXPECT_EQ(curl.full_rad(), 0);
    }
}

TEST(Skeleton, EachFingerIsAChainFromTheWrist) {
    for (const Finger finger : kFingers) {
        EXPECT_EQ(parent_of(metacarpal_of(finger)), kWrist);
        for (std::size_t joint = metacarpal_of(finger) + 1; joint <= tip_of(finger); ++joint) {
            EXPECT_EQ(parent_of(joint), joint - 1);
        }
    }
}

}  // namespace
}  // namespace barehand
