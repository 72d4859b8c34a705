// Where the emulated controllers are.
#include <gmock/gmock.h>

#include "support/seen.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

float degrees_apart(const Vec3& a, const Vec3& b) { return to_degrees(angle_between(a, b)); }

TEST(Poses, TheGripLiesOnThePalmWithItsAxesAsTheSpecificationHasThem) {
    for (const Side side : kSides) {
        sim::Story story;
        story.hand(side).shape(sim::fist()).hold(0.3);
        const Joints joints = story.hand(side).joints_at(0.3);
        const Pose grip = watch(story).controller(side, 0.3).grip.value();
        const Vec3 out_of_palm = joints[kPalm].pose.orientation * Vec3(0, -1, 0);
        EXPECT_LT((grip.position - joints[kPalm].pose.position - out_of_palm * joints[kPalm].radius_m).norm(),
                  0.001);
        EXPECT_LT(degrees_apart(grip.orientation * Vec3::UnitX(), side == kLeft ? out_of_palm : -out_of_palm),
                  1);
        EXPECT_LT(degrees_apart(forward_of(grip.orientation),
                                joints[kIndexProximal].pose.position - joints[kLittleProximal].pose.position),
                  15);
    }
}

TEST(Poses, AimRunsFromTheShoulderThroughTheKnuckleWhateverTheWristDoes) {
    for (const Side side : kSides) {
        for (const Quat& wrist : {sim::palm_down(), sim::palm_forward(), sim::palm_inward()}) {
            sim::Story story;
            story.hand(side).turn_to(wrist).hold(0.3);
            const Vec3 knuckle = story.hand(side).place_of(kIndexProximal);
            const Pose aim = watch(story).controller(side, 0.3).aim.value();
            EXPECT_LT((aim.position - knuckle).norm(), 0.001);
            EXPECT_LT(degrees_apart(forward_of(aim.orientation),
                                    knuckle - Vec3(mirror_sign(side) * 0.155F, 1.43F, 0.08F)),
                      0.5);
        }
    }
}

TEST(Poses, TheArmModelCanBeChosenOutright) {
    for (const Side side : kSides) {
        sim::Story story;
        story.hand(side)
            .turn_to(sim::yaw_pitch_roll(0, 30))
            .hold(0.3)
            .move_by({0.2F, -0.3F, 0}, 0.5)
            .hold(0.3);
        const Seen seen = watch(story, {.config = R"({"grip": {"source": "arm_model"}})"});
        const Vec3 neck(0, 1.6F, 0.08F);
        for (const double time_s : {0.3, 1.1}) {
            EXPECT_LT((seen.controller(side, time_s).grip->position - neck -
                       Vec3(mirror_sign(side) * 0.139F, -0.35F, -0.325F))
                          .norm(),
                      0.002);
        }
    }
}

TEST(Poses, WithOnlyOrientationsTheArmModelPlacesTheHandAndItStillGrabs) {
    sim::Story story;
    story.right.from_now([](trace::Hand& hand) { hand.orientation_only = true; });
    story.right.turn_to(sim::palm_down()).hold(0.3).shape(sim::fist(), 0.2).hold(0.3);
    const Seen seen = watch(story);
    EXPECT_LT((seen.hand(kRight, 0.8).joints[kWrist].pose.position - Vec3(0.195F, 1.1F, -0.175F)).norm(),
              0.002);
    EXPECT_THAT(seen.pressed(), testing::ElementsAre("right squeeze/value"));
}

TEST(Poses, AnActionSpaceHasItsOffsetAndAVelocityThatMatchesItsPosesInAnyBase) {
    TestApp app;
    XrAction grip = app.bind(kPose, "grip/pose");
    const Pose offset{sim::yaw_pitch_roll(30, 10), {0, 0.1F, -0.2F}};
    XrSpace plain = app.make_space(grip, kRight);
    XrSpace tool = app.make_space(grip, kRight, offset);
    XrSpace base = app.make_space(XR_REFERENCE_SPACE_TYPE_STAGE, {sim::yaw_pitch_roll(90), {1, 0, 2}});
    app.attach_bound();
    sim::Story story;
    story.right.hold(0.2)
        .move_by({0.3F, 0.1F, 0}, 1, sim::Pace::kSteady)
        .meanwhile()
        .turn_by(sim::yaw_pitch_roll(60), 1, sim::Pace::kSteady);
    Pose before;
    app.play(story, [&](const trace::Frame& frame) {
        const Motion now = app.locate(tool, base);
        EXPECT_LT((app.locate(plain, base).pose * offset.position - now.pose.position).norm(), 1e-4);
        if (trace::to_seconds(frame.t) > 0.6) {
            const Velocity measured = velocity_between(before, now.pose, Seconds(1.0F / 90));
            EXPECT_LT((now.velocity.linear - measured.linear).norm(), 0.03);
            EXPECT_LT((now.velocity.angular - measured.angular).norm(), 0.1);
        }
        before = now.pose;
    });
}

}  // namespace
}  // namespace barehand::test
