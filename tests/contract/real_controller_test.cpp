// What can be added to a real controller: joints around it, and a position from the arm model.
#include "contract/checks.h"
#include "core/hand/shape.h"

namespace barehand::test {
namespace {

const std::string kModelJoints = R"({"real_controller": {"model_joints": true}})";
const std::string kOnArm = R"({"real_controller": {"arm_model": true, "model_joints": true}})";

/// A controller in a hand that the runtime does not see.
sim::Story holding(Side side, float trigger = 0, float squeeze = 0) {
    sim::Story story;
    story.hand(side).pick_up().press("trigger/value", trigger).press("squeeze/value", squeeze);
    story.hand(side).from_now(hide).hold(0.1);
    return story;
}

/// Only its orientation is known. It points `pitch_deg` upward, with its handle leaning further back.
sim::Story pointing(Side side, float pitch_deg) {
    sim::Story story = holding(side);
    story.hand(side).at(0).from_now([pitch_deg](trace::Hand& hand) {
        hand.orientation_only = true;
        hand.device.aim = {sim::yaw_pitch_roll(0, pitch_deg)};
        hand.device.grip = {sim::yaw_pitch_roll(0, pitch_deg + 60)};
    });
    return story;
}

TEST(RealController, ByDefaultGetsNeitherJointsNorAPosition) {
    TestApp app;
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight);
    app.attach_bound();
    app.play(holding(kRight));
    EXPECT_FALSE(app.locate_hand(app.make_tracker(kRight)).active);
    app.play(pointing(kRight, 0));
    EXPECT_EQ(app.locate(grip).flags & kPoseValid, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
}

TEST(RealController, TheTriggerCurlsTheIndexAndTheSqueezeTheOthersAtAnyPriority) {
    for (const unsigned priority : {0, 5}) {
        TestApp app({.config = kModelJoints});
        XrActionSet set = app.make_set("game", priority);
        app.bind(kFloat, "trigger/value", kTouch, set);
        app.attach_bound();
        XrHandTrackerEXT tracker = app.make_tracker(kRight);
        const auto curls_deg = [&](float trigger, float squeeze) {
            app.play(holding(kRight, trigger, squeeze));
            const MovingHand hand = app.locate_hand(tracker);
            EXPECT_TRUE(hand.tracked);
            const Curls curls = curls_of(hand.joints);
            return Vec2(to_degrees(curls[kIndex].full_rad()), to_degrees(curls[kRing].full_rad()));
        };
        const Vec2 rest = curls_deg(0, 0);
        const Vec2 pulled = curls_deg(1, 0) - rest;
        const Vec2 squeezed = curls_deg(0, 1) - rest;
        EXPECT_GT(pulled.x(), 90);
        EXPECT_NEAR(pulled.y(), 0, 0.1);
        EXPECT_GT(squeezed.y(), 90);
        EXPECT_NEAR(squeezed.x(), 0, 0.1);
        EXPECT_NEAR((curls_deg(0.5F, 0) - rest).x(), pulled.x() / 2, 2);
    }
}

TEST(RealController, TheModelledHandWrapsTheHandleMovesWithItAndIsMirroredOnTheLeft) {
    TestApp app({.config = kModelJoints});
    XrAction grip = app.bind(kPose, "grip/pose");
    app.attach_bound();
    PerHand<Joints> in_grip;
    for (const Side side : kSides) {
        sim::Story story = holding(side, 1, 1);
        story.hand(side).move_by({0.1F, 0, 0}, 0.2, sim::Pace::kSteady);
        app.play(story);
        XrHandTrackerEXT tracker = app.make_tracker(side);
        in_grip[side] = app.locate_hand(tracker, app.make_space(grip, side)).joints;
        EXPECT_NEAR(app.locate_hand(tracker).velocities[kPalm].linear.x(), 0.5, 0.01);
    }
    const auto at = [&](JointId joint) { return in_grip[kRight][joint].pose.position; };
    EXPECT_GT(at(kPalm).x(), 0.02);
    EXPECT_LT(at(kMiddleDistal).x(), -0.01);
    EXPECT_LT(at(kMiddleTip).norm(), 0.035);
    EXPECT_LT(at(kIndexProximal).z(), at(kLittleProximal).z() - 0.04);
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        EXPECT_TRUE(same_pose(in_grip[kLeft][joint].pose, for_side(in_grip[kRight][joint].pose, kLeft)));
        EXPECT_GT(in_grip[kLeft][joint].radius_m, 0);
    }
}

TEST(RealController, ModelledJointsSayWhereTheyComeFromAndGoOnlyToTrackersThatTakeThem) {
    TestApp app({.config = kModelJoints, .extensions = {kHandTracking, kDataSource}});
    app.bind(kPose, "grip/pose");
    app.attach_bound();
    XrHandTrackerEXT willing = tracker_for(app, kRight, {XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT});
    XrHandTrackerEXT bare_only = tracker_for(app, kRight, {XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT});
    app.play(holding(kRight));
    XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT};
    EXPECT_TRUE(app.locate_hand(willing, XR_NULL_HANDLE, {}, &source).active);
    EXPECT_TRUE(source.isActive);
    EXPECT_EQ(source.dataSource, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT);
    EXPECT_FALSE(app.locate_hand(bare_only).active);

    app.hold(kRight, sim::relaxed());
    EXPECT_FALSE(app.locate_hand(willing).active);
    EXPECT_TRUE(app.locate_hand(bare_only).active);
    app.play(holding(kRight).unfocus(0.05, 1));
    EXPECT_FALSE(app.locate_hand(willing).active);
}

TEST(RealController, TheRuntimesOwnJointsAndPositionsAreLeftAlone) {
    TestApp app({.config = kOnArm, .quirks = {"joints_from_controllers"}});
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight);
    app.attach_bound();
    app.play(holding(kRight));
    const trace::Hand given = app.runtime().frame().hands[kRight];
    EXPECT_TRUE(same_pose(app.locate_hand(app.make_tracker(kRight)).joints[kIndexTip].pose,
                          given.joints[kIndexTip].pose));
    EXPECT_TRUE(same_pose(app.locate(grip).pose, *given.device.grip));
}

TEST(RealController, TheArmModelPlacesItByWhereItAimsValidButUntracked) {
    for (const Side side : kSides) {
        TestApp app({.config = kOnArm});
        XrAction grip = app.bind(kPose, "grip/pose");
        app.attach_bound();
        app.play(pointing(side, 30));
        const Vec3 neck(0, 1.6F, 0.08F);
        const Pose expected{sim::yaw_pitch_roll(0, 90),
                            neck + Vec3(mirror_sign(side) * 0.139F, -0.35F, -0.325F)};
        XrSpace space = app.make_space(grip, side);
        const Location seen = app.locate(space);
        EXPECT_EQ(seen.flags, kPoseValid | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT);
        EXPECT_TRUE(same_pose(seen.pose, expected, 2));
        EXPECT_TRUE(same_pose(app.locate(app.make_space(grip, kEitherHand, kSomeOffset)).pose,
                              seen.pose * kSomeOffset));
        EXPECT_TRUE(same_pose(app.locate(app.local, space).pose, inverse(seen.pose)));
        EXPECT_EQ(app.locate(app.make_space(grip, other(side))).flags, 0);

        const MovingHand hand = app.locate_hand(app.make_tracker(side));
        EXPECT_TRUE(hand.active && !hand.tracked);
        EXPECT_LT((hand.joints[kPalm].pose.position - seen.pose.position).norm(), 0.04);
    }
}

TEST(RealController, OnTheArmItsVelocityMatchesItsPoses) {
    TestApp app({.config = kOnArm});
    XrSpace tip = app.make_space(app.bind(kPose, "aim/pose"), kRight, {Quat::Identity(), {0, 0, -0.3F}});
    app.attach_bound();
    sim::Story story = holding(kRight);
    story.right.at(0).from_now([](trace::Hand& hand) { hand.orientation_only = true; });
    story.right.turn_by(sim::yaw_pitch_roll(60), 0.5, sim::Pace::kSteady);
    Location before;
    Location now;
    app.play(story, [&](const trace::Frame&) { before = std::exchange(now, app.locate(tip)); });
    const Vec3 measured = (now.pose.position - before.pose.position) * 90;
    EXPECT_GT(measured.norm(), 0.5);
    EXPECT_EQ(now.velocity_flags, replay::kVelocityValid);
    EXPECT_LT((now.velocity.linear - measured).norm(), 0.03);
}

}  // namespace
}  // namespace barehand::test
