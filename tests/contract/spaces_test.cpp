// Emulated spaces, as the space or as the base.
#include "contract/checks.h"

namespace barehand::test {
namespace {

/// A real controller in the left hand and a bare right hand, both moving and turning, as is the head.
sim::Story all_moving() {
    sim::Story story;
    story.left.pick_up().from_now(
        [](trace::Hand& hand) { hand.data_source = trace::DataSource::kController; });
    for (const Side side : kSides) {
        story.hand(side)
            .move_by({0.2F, mirror_sign(side) * 0.2F, 0}, 1, sim::Pace::kSteady)
            .meanwhile()
            .turn_by(sim::yaw_pitch_roll(mirror_sign(side) * 50), 1, sim::Pace::kSteady);
    }
    story.head.turn_by(sim::yaw_pitch_roll(-30), 1, sim::Pace::kSteady);
    return story;
}

void check_located_together(const TestApp& app, PFN_xrLocateSpaces locate,
                            const std::vector<XrSpace>& spaces) {
    const auto count = static_cast<uint32_t>(spaces.size());
    for (XrSpace base : spaces) {
        std::vector<XrSpaceLocationData> places(count);
        std::vector<XrSpaceVelocityData> speeds(count);
        XrSpaceVelocities velocities{XR_TYPE_SPACE_VELOCITIES, nullptr, count, speeds.data()};
        XrSpaceLocations locations{XR_TYPE_SPACE_LOCATIONS, &velocities, count, places.data()};
        const XrSpacesLocateInfo info{
            XR_TYPE_SPACES_LOCATE_INFO, nullptr, base, app.time(), count, spaces.data()};
        check(locate(app.session, &info, &locations));
        for (uint32_t index = 0; index < count; ++index) {
            const Location alone = app.locate(spaces[index], base);
            EXPECT_TRUE(alone.valid());
            EXPECT_EQ(places[index].locationFlags, alone.flags);
            EXPECT_TRUE(same_pose(from_xr(places[index].pose), alone.pose));
            EXPECT_EQ(speeds[index].velocityFlags, alone.velocity_flags);
            EXPECT_EQ(from_xr(speeds[index].linearVelocity), alone.velocity.linear);
            EXPECT_EQ(from_xr(speeds[index].angularVelocity), alone.velocity.angular);
        }
    }
}

/// Emulated, real and reference spaces, and one that the layer did not see made.
std::vector<XrSpace> spaces_of_every_kind(TestApp& app) {
    XrAction grip = app.bind(kPose, "grip/pose");
    app.attach_bound();
    return {app.make_space(grip, kRight, kSomeOffset), app.make_space(grip, kLeft, kSomeOffset),
            app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW), app.local, app.runtime().make_anchor(kSomeOffset)};
}

TEST(Spaces, EveryPairAgreesWithTheWorldAndHasTheVelocityOfItsPoses) {
    TestApp app;
    const std::vector<XrSpace> spaces = spaces_of_every_kind(app);
    app.play(all_moving());
    const XrTime earlier = app.time() - 11'111'111;
    for (XrSpace base : spaces) {
        for (XrSpace space : spaces) {
            const Location seen = app.locate(space, base);
            EXPECT_TRUE(seen.valid() && seen.tracked());
            EXPECT_EQ(seen.velocity_flags, replay::kVelocityValid);
            EXPECT_TRUE(same_pose(app.locate(base).pose * seen.pose, app.locate(space).pose));
            const Velocity measured = velocity_between(app.locate(space, base, earlier).pose, seen.pose,
                                                       Time(app.time() - earlier));
            EXPECT_LT((seen.velocity.linear - measured.linear).norm(), 0.04);
            EXPECT_LT((seen.velocity.angular - measured.angular).norm(), 0.04);
        }
    }
}

TEST(Spaces, LocatedTogetherByTheExtensionTheyAreAsLocatedAlone) {
    TestApp app({.extensions = {XR_KHR_LOCATE_SPACES_EXTENSION_NAME}});
    const std::vector<XrSpace> spaces = spaces_of_every_kind(app);
    app.play(all_moving());
    check_located_together(app, app.xr.xrLocateSpacesKHR, spaces);
}

TEST(Spaces, LocatedTogetherInVersion11TheyAreAsLocatedAlone) {
    if (!loader_has_version_11()) {
        GTEST_SKIP() << "the installed loader is for OpenXR 1.0";
    }
    TestApp app({.api_version = XR_API_VERSION_1_1});
    const std::vector<XrSpace> spaces = spaces_of_every_kind(app);
    app.play(all_moving());
    check_located_together(app, app.xr.xrLocateSpaces, spaces);
}

TEST(Spaces, MayBeMadeBeforeAnyBindingOrLongAfterTheAttach) {
    TestApp app;
    XrActionSet set = app.make_set("game");
    XrAction grip = app.make_action(set, "grip", kPose);
    XrSpace early = app.make_space(grip, kRight);
    EXPECT_EQ(app.locate(early).flags, 0);
    app.suggest(kTouch, {{grip, "grip/pose"}});
    app.attach({set});
    app.play(both_hands(2));
    EXPECT_TRUE(app.locate(early).tracked());
    EXPECT_TRUE(same_pose(app.locate(app.make_space(grip, kRight)).pose, app.locate(early).pose));
}

TEST(Spaces, WithTheirSetInactiveTheyAreUnlocatableEitherWayAndEveryFieldIsWritten) {
    TestApp app({.quirks = {"controllers_stay_on"}});
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight, kSomeOffset);
    app.attach_bound();
    app.play(both_hands());
    app.sync({});
    for (const auto& [space, base] : {std::pair{grip, app.local}, {app.local, grip}}) {
        XrSpaceVelocity velocity{XR_TYPE_SPACE_VELOCITY, nullptr, 3};
        XrBaseOutStructure unknown{XR_TYPE_UNKNOWN, reinterpret_cast<XrBaseOutStructure*>(&velocity)};
        XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &unknown, 15, to_xr(kSomeOffset)};
        check(xrLocateSpace(space, base, app.time(), &location));
        EXPECT_EQ(location.locationFlags | velocity.velocityFlags, 0);
        EXPECT_TRUE(same_pose(from_xr(location.pose), {}));
        EXPECT_EQ(location.next, &unknown);
    }
}

TEST(Spaces, TwoOnOneHandAreFixedToEachOtherEvenWhenItIsGone) {
    TestApp app;
    XrAction grip = app.bind(kPose, "grip/pose");
    app.attach_bound();
    sim::Story story;
    story.right.hold(0.2).from_now(hide).hold(2);
    app.play(story);
    XrSpace plain = app.make_space(grip, kRight);
    const Location seen = app.locate(app.make_space(grip, kRight, kSomeOffset), plain);
    EXPECT_EQ(app.locate(plain).flags, 0);
    EXPECT_TRUE(seen.valid() && seen.tracked());
    EXPECT_TRUE(same_pose(seen.pose, kSomeOffset));
}

TEST(Spaces, FollowTheTimeAskedForBetweenSyncs) {
    TestApp app;
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight);
    app.attach_bound();
    app.play(all_moving());
    const Location now = app.locate(grip);
    for (const float ahead_ms : {-50.0F, -5.0F, 20.0F}) {
        const Pose then = app.locate(grip, app.local, app.time() + static_cast<XrTime>(ahead_ms * 1e6F)).pose;
        EXPECT_TRUE(same_pose(then, predict(now, from_ms(ahead_ms)).pose, 1)) << ahead_ms;
    }
    EXPECT_LT(
        (app.locate(grip, app.local, app.time() + 60'000'000'000).pose.position - now.pose.position).norm(),
        0.05);
}

class Recentring : public testing::TestWithParam<RuntimeQuirks> {
protected:
    /// Holds a stick half way, through a recentre that turns the room by 70 degrees.
    static sim::Story story() {
        sim::Story story;
        story.right.hold(0.3)
            .shape(sim::pinch(kMiddle), 0.2)
            .hold(0.2)
            .move_by({0, 0, -0.04F}, 0.3)
            .hold(1.5);
        story.left.hold(0.3).shape(sim::fist(), 0.2);
        story.recentre(1.8, {sim::yaw_pitch_roll(70), {0.5F, 0.2F, -1}});
        return story;
    }

    TestApp app{{.quirks = GetParam()}};
    XrAction stick = app.bind(kVector, "thumbstick");
    XrAction grab = app.bind(kBoolean, "squeeze");
    XrSpace aim = app.make_space(app.bind(kPose, "aim/pose"), kRight);
    XrSpace view = app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW);
};

TEST_P(Recentring, MovesNothingInTheUsersHand) {
    app.attach_bound();
    XrHandTrackerEXT tracker = app.make_tracker(kLeft);
    Pose ray;
    Pose tip;
    float push = 0;
    app.play(story(), [&](const trace::Frame& frame) {
        const Location seen = app.locate(aim, view);
        const Pose finger = app.locate_hand(tracker, view).joints[kIndexTip].pose;
        if (trace::to_seconds(frame.t) < 1.7) {
            std::tie(ray, tip, push) = std::tuple{seen.pose, finger, app.get_vector(stick).currentState.y};
            return;
        }
        EXPECT_TRUE(seen.tracked());
        EXPECT_TRUE(same_pose(seen.pose, ray, 0.5F));
        EXPECT_TRUE(same_pose(finger, tip, 0.5F));
        EXPECT_LT(app.locate(aim).velocity.linear.norm(), 0.01);
        EXPECT_NEAR(app.get_vector(stick).currentState.y, push, 0.01);
        EXPECT_TRUE(app.get_boolean(grab).currentState);
    });
    EXPECT_GT(push, 0.3F);
}

TEST_P(Recentring, ThatTheAppHearsOfAFrameLateDropsNothing) {
    app.attach_bound();
    Pose ray;
    story().play([&](const trace::Frame& frame) {
        app.take_events();
        app.runtime().push(frame);
        app.runtime().advance();
        app.sync();
        if (trace::to_seconds(frame.t) < 1.7) {
            ray = app.locate(aim, view, app.runtime().now()).pose;
        } else {
            EXPECT_TRUE(app.get_boolean(grab).currentState);
        }
    });
    EXPECT_LT((app.locate(aim, view, app.runtime().now()).pose.position - ray.position).norm(), 0.005);
}

TEST_P(Recentring, MovesTheRayInLocalSpaceAtOnce) {
    app.attach_bound();
    app.play(story(), [&](const trace::Frame& frame) {
        if (trace::to_seconds(frame.t) > 1) {
            EXPECT_TRUE(
                same_pose(app.locate(aim).pose, app.locate(view).pose * app.locate(aim, view).pose, 0.5F));
        }
    });
}

TEST_P(Recentring, ThatTheAppNeverHearsOfMovesTheRayWithinATenthOfASecond) {
    app.attach_bound();
    story().play([&](const trace::Frame& frame) {
        const double time_s = trace::to_seconds(frame.t);
        if (time_s < 1) {
            app.take_events();
        }
        app.runtime().push(frame);
        app.runtime().advance();
        app.sync();
        const XrTime now = app.runtime().now();
        const Pose ray = app.locate(aim, app.local, now).pose;
        // Where the layer's own space moves too, the layer detects the recentre at once from the jump of the
        // head.
        if (time_s > (GetParam().empty() ? 1.92 : 1)) {
            EXPECT_TRUE(same_pose(
                ray, app.locate(view, app.local, now).pose * app.locate(aim, view, now).pose, 0.5F));
        }
    });
}

INSTANTIATE_TEST_SUITE_P(Spaces, Recentring,
                         testing::Values(RuntimeQuirks{}, RuntimeQuirks{"no_stage"},
                                         RuntimeQuirks{"recentre_moves_stage"},
                                         RuntimeQuirks{"no_stage", "recentre_without_pose"}));

}  // namespace
}  // namespace barehand::test
