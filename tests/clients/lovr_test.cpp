// LÖVR falls back to the wrist joint while the pose action is inactive, uses the 27-joint set where it is on
// offer, and varies the structs that it chains. It copies a pose before it checks the flags, and takes either
// valid bit for both.
#include "clients/client.h"

namespace barehand::test {
namespace {

class Lovr : public Client {
protected:
    enum PoseFrom { kNowhere, kWristJoint, kPoseAction };

    explicit Lovr(const std::string& config = "") : Client(config) {
        launch("LÖVR", {XR_EXT_HAND_TRACKING_EXTENSION_NAME, XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME,
                        XR_ULTRALEAP_HAND_TRACKING_FOREARM_EXTENSION_NAME});
        app->start_session();
        const XrActionSet set = app->make_set("default");
        grip = app->make_action(set, "hand_pose", kPose);
        app->suggest(kTouch, {{grip, "grip/pose"}});
        app->attach({set});
        space = app->make_space(grip, kLeft);
        const XrHandTrackerCreateInfoEXT info{
            XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, nullptr, XR_HAND_LEFT_EXT,
            has_elbow ? XR_HAND_JOINT_SET_HAND_WITH_FOREARM_ULTRALEAP : XR_HAND_JOINT_SET_DEFAULT_EXT};
        check(app->xr.xrCreateHandTrackerEXT(app->session, &info, &tracker));
    }

    void tick() override {
        poll();
        app->sync();
        locate_joints();
        if (app->is_pose_active(grip, kLeft)) {
            XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, nullptr, 0, {}};
            check(xrLocateSpace(space, app->local, frame_time(), &location));
            take(location.pose, location.locationFlags, kPoseAction);
        } else {
            take(joints[kWrist].pose, joints[kWrist].locationFlags, kWristJoint);
        }
    }

    void locate_joints() {
        const auto count = static_cast<std::uint32_t>(joints.size());
        // Khronos's validation layer refuses outputs without flags.
        std::vector<XrHandJointVelocityEXT> speeds(count, {replay::kVelocityValid});
        XrHandTrackingAimStateFB aim{XR_TYPE_HAND_TRACKING_AIM_STATE_FB, nullptr,
                                     XR_HAND_TRACKING_AIM_COMPUTED_BIT_FB};
        XrHandJointVelocitiesEXT velocities{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, nullptr, count, speeds.data()};
        XrHandJointVelocitiesEXT both = velocities;
        both.next = &aim;
        const std::array<void*, 4> chains{nullptr, &aim, &velocities, &both};
        XrHandJointLocationsEXT locations{XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                          chains.at(calls++ % chains.size()), XR_FALSE, count, joints.data()};
        const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, app->local,
                                             frame_time()};
        check(app->xr.xrLocateHandJointsEXT(tracker, &info, &locations));
        for (const XrHandJointLocationEXT& joint : joints) {
            EXPECT_EQ(joint.locationFlags & replay::kPoseValid,
                      locations.isActive != XR_FALSE ? replay::kPoseValid : 0);
        }
        if ((aim.status & XR_HAND_TRACKING_AIM_VALID_BIT_FB) != 0) {
            pinch_strength = aim.pinchStrengthIndex;
        }
    }

    void take(const XrPosef& given, XrSpaceLocationFlags flags, PoseFrom from) {
        pose = given;
        pose_from = (flags & replay::kPoseValid) != 0 ? from : kNowhere;
        EXPECT_TRUE(pose_from == kNowhere || is_well_formed_pose(replay::from_xr(pose)));
        EXPECT_THAT(flags & replay::kPoseValid, testing::AnyOf(0U, replay::kPoseValid));
    }

    void expect_hand_from(PoseFrom from) {
        open_both_hands();
        ASSERT_TRUE(play_until([&] { return pose_from == from; }));
        EXPECT_TRUE(lies_on(kLeft, pose));
        if (has_elbow) {
            const Vec3 forearm =
                replay::from_xr(joints.back().pose.position) - replay::from_xr(joints[kWrist].pose.position);
            EXPECT_NEAR(forearm.norm(), 0.25, 0.1);
        }
    }

    const bool has_elbow = is_offered(XR_ULTRALEAP_HAND_TRACKING_FOREARM_EXTENSION_NAME);
    std::vector<XrHandJointLocationEXT> joints{kJointCount + (has_elbow ? 1 : 0)};
    XrAction grip = XR_NULL_HANDLE;
    XrSpace space = XR_NULL_HANDLE;
    XrHandTrackerEXT tracker = XR_NULL_HANDLE;
    std::size_t calls = 0;
    XrPosef pose{};
    PoseFrom pose_from = kNowhere;
    float pinch_strength = 0;
};

TEST_P(Lovr, NeverCopiesABadPoseAsAHandComesPinchesAndGoes) {
    play(0.05);
    EXPECT_EQ(pose_from, kNowhere);
    expect_hand_from(kPoseAction);
    EXPECT_LT(pinch_strength, 0.5);
    act(kLeft, Posture::kPinch);
    EXPECT_TRUE(play_until([&] { return pinch_strength > 0.9F; }));
    act(kLeft, Posture::kOutOfSight);
    EXPECT_TRUE(play_until([&] { return pose_from == kNowhere; }));
    EXPECT_TRUE(is_well_formed_pose(replay::from_xr(pose)));
}

BAREHAND_CLIENT_AT(LayerStack::all(), Lovr);

class LovrFilterOnly : public Lovr {
protected:
    LovrFilterOnly() : Lovr("filter-only") {}
};

TEST_P(LovrFilterOnly, FallsBackToTheWrist) { expect_hand_from(kWristJoint); }

BAREHAND_CLIENT_AT(LayerStack::all(), LovrFilterOnly);

}  // namespace
}  // namespace barehand::test
