// Hand trackers: several to a hand, joint sets, bases, and chained structs.
#include "contract/checks.h"

namespace barehand::test {
namespace {

sim::Story shaky_hand() {
    sim::Story story({.noise_mm = 2});
    story.right.hold(1);
    return story;
}

TEST(Trackers, AllOfAHandsAgreeWheneverTheyWereMadeAndAgreeWithItsController) {
    TestApp app({.quirks = {"reused_handles"}});
    XrSpace poke = app.make_space(app.bind(kPose, "poke_ext/pose"), kRight);
    app.attach_bound();
    XrHandTrackerEXT first = app.make_tracker(kRight);
    XrHandTrackerEXT left = app.make_tracker(kLeft);
    app.play(shaky_hand());
    check(app.xr.xrDestroyHandTrackerEXT(left));
    XrHandTrackerEXT second = app.make_tracker(kRight);
    ASSERT_EQ(second, left);
    const Joint tip = app.locate_hand(first).joints[kIndexTip];
    EXPECT_EQ(app.locate_hand(second).joints[kIndexTip].pose.position, tip.pose.position);
    EXPECT_TRUE(same_pose(app.locate(poke).pose, tip.pose * Pose{Quat::Identity(), {0, 0, -tip.radius_m}}));
}

TEST(Trackers, AnEmulatedGripServesAsTheBaseOfFilteredAndRawJoints) {
    for (const char* config : {"default", R"({"joints": "raw"})"}) {
        TestApp app({.config = config});
        XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight, kSomeOffset);
        app.attach_bound();
        XrHandTrackerEXT tracker = app.make_tracker(kRight);
        sim::Story story;
        story.right.move_by({0.3F, 0, 0}, 1, sim::Pace::kSteady);
        app.play(story);
        const MovingHand hand = app.locate_hand(tracker, grip);
        ASSERT_TRUE(hand.tracked);
        EXPECT_TRUE(same_pose(app.locate(grip).pose * hand.joints[kRingTip].pose,
                              app.locate_hand(tracker).joints[kRingTip].pose));
        EXPECT_LT(hand.velocities[kRingTip].linear.norm(), 0.02);
        app.sync({});
        EXPECT_FALSE(app.locate_hand(tracker, grip).active);
    }
}

TEST(Trackers, TheSetWithAForearmIsFilteredAndKeepsItsElbowThroughADropout) {
    constexpr uint32_t kCount = XR_HAND_FOREARM_JOINT_COUNT_ULTRALEAP;
    TestApp app({.extensions = {kHandTracking, XR_ULTRALEAP_HAND_TRACKING_FOREARM_EXTENSION_NAME}});
    const XrHandTrackerCreateInfoEXT info{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, nullptr, XR_HAND_RIGHT_EXT,
                                          XR_HAND_JOINT_SET_HAND_WITH_FOREARM_ULTRALEAP};
    XrHandTrackerEXT long_arm = XR_NULL_HANDLE;
    check(app.xr.xrCreateHandTrackerEXT(app.session, &info, &long_arm));
    XrHandTrackerEXT usual = app.make_tracker(kRight);
    sim::Story story = shaky_hand();
    story.right.from_now(hide).hold(2);
    app.play(story, [&](const trace::Frame&) {
        std::array<XrHandJointLocationEXT, kCount> joints{};
        std::array<XrHandJointVelocityEXT, kCount> speeds{};
        joints.back().locationFlags = speeds.back().velocityFlags = 1;
        XrHandJointVelocitiesEXT velocities{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, nullptr, kCount,
                                            speeds.data()};
        XrHandJointLocationsEXT out{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &velocities, XR_FALSE, kCount,
                                    joints.data()};
        const XrHandJointsLocateInfoEXT where{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, app.local,
                                              app.time()};
        check(app.xr.xrLocateHandJointsEXT(long_arm, &where, &out));
        const MovingHand hand = app.locate_hand(usual);
        ASSERT_EQ(out.isActive != XR_FALSE, hand.active);
        EXPECT_EQ(joints.back().locationFlags, joints[kWrist].locationFlags);
        if (hand.active) {
            EXPECT_EQ(from_xr(joints[kIndexTip].pose.position), hand.joints[kIndexTip].pose.position);
            EXPECT_NEAR((from_xr(joints.back().pose.position) - hand.joints[kWrist].pose.position).norm(),
                        0.26, 0.02);
            EXPECT_GT(joints.back().radius, 0);
        } else {
            EXPECT_EQ(joints.back().locationFlags | speeds.back().velocityFlags, 0);
        }
    });
    EXPECT_FALSE(app.locate_hand(usual).active);
}

TEST(Trackers, StructsThatAreTiedToTheRuntimesOwnJointsGetThoseAndOthersGetFilteredOnes) {
    TestApp app({.extensions = {kHandTracking, XR_EXT_HAND_JOINTS_MOTION_RANGE_EXTENSION_NAME}});
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    const XrHandPoseTypeInfoMSFT open_palm{XR_TYPE_HAND_POSE_TYPE_INFO_MSFT, nullptr,
                                           XR_HAND_POSE_TYPE_REFERENCE_OPEN_PALM_MSFT};
    XrHandTrackerEXT reference = app.make_tracker(kRight, &open_palm);
    app.play(shaky_hand(), [&](const trace::Frame&) { app.locate_hand(tracker); });
    const Vec3 raw = app.runtime().frame().hands[kRight].joints[kWrist].pose.position;
    const auto is_raw = [&](XrHandTrackerEXT asked, const void* request, void* output) {
        std::array<XrHandJointLocationEXT, kJointCount> joints{};
        XrHandJointLocationsEXT out{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, output, XR_FALSE, kJointCount,
                                    joints.data()};
        const XrHandJointsLocateInfoEXT where{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, request, app.local,
                                              app.time()};
        check(app.xr.xrLocateHandJointsEXT(asked, &where, &out));
        EXPECT_TRUE(out.isActive);
        EXPECT_EQ(out.next, output);
        return from_xr(joints[kWrist].pose.position) == raw;
    };
    const XrHandJointsMotionRangeInfoEXT range{XR_TYPE_HAND_JOINTS_MOTION_RANGE_INFO_EXT, nullptr,
                                               XR_HAND_JOINTS_MOTION_RANGE_CONFORMING_TO_CONTROLLER_EXT};
    XrBaseOutStructure unknown{XR_TYPE_UNKNOWN};
    XrHandTrackingScaleFB scale{XR_TYPE_HAND_TRACKING_SCALE_FB};
    XrHandTrackingCapsulesStateFB capsules{XR_TYPE_HAND_TRACKING_CAPSULES_STATE_FB};
    EXPECT_FALSE(is_raw(tracker, &range, &unknown));
    EXPECT_FALSE(is_raw(tracker, nullptr, &scale));
    scale.overrideHandScale = XR_TRUE;
    EXPECT_TRUE(is_raw(tracker, nullptr, &scale));
    EXPECT_TRUE(is_raw(tracker, nullptr, &capsules));
    EXPECT_TRUE(is_raw(tracker, &unknown, nullptr));
    EXPECT_TRUE(is_raw(reference, nullptr, nullptr));
}

TEST(Trackers, TheDataSourceIsBareThroughADropoutAndAControllersJointsPassUnfiltered) {
    TestApp app({.quirks = {"joints_from_controllers"}, .extensions = {kHandTracking, kDataSource}});
    app.bind(kPose, "grip/pose");
    app.attach_bound();
    XrHandTrackerEXT tracker = tracker_for(
        app, kRight,
        {XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT, XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT});
    sim::Story story = shaky_hand();
    story.right.lose(0.3).pick_up().press("a/click").hold(0.3);
    app.play(story, [&](const trace::Frame& frame) {
        XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT};
        const MovingHand hand = app.locate_hand(tracker, XR_NULL_HANDLE, {}, &source);
        const bool held = frame.hands[kRight].device.active;
        EXPECT_TRUE(hand.active && source.isActive);
        EXPECT_EQ(source.dataSource == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT, held);
        EXPECT_TRUE(!held || hand.joints[kWrist].pose.position ==
                                 app.runtime().frame().hands[kRight].joints[kWrist].pose.position);
    });
}

}  // namespace
}  // namespace barehand::test
