// Godot 4 makes action spaces on first use, and locates them with velocity without asking whether the pose is
// active. It reads profiles only after the event, and reuses its output structs.
#include "clients/client.h"

namespace barehand::test {
namespace {

class Godot : public Client {
protected:
    enum Confidence { kNoConfidence, kLow, kHigh };

    struct Tracker {
        std::string profile;
        XrSpace space = XR_NULL_HANDLE;
        XrSpaceVelocity velocity{XR_TYPE_SPACE_VELOCITY};
        XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &velocity};
        XrActionStateFloat trigger{XR_TYPE_ACTION_STATE_FLOAT};
        std::vector<Confidence> confidences{kNoConfidence};  // each change
    };

    explicit Godot(const std::string& config = "") : Client(config) {
        launch("Godot");
        app->start_session();
        const XrActionSet set = app->make_set("godot");
        pose = app->make_action(set, "default_pose", kPose);
        trigger = app->make_action(set, "trigger", kFloat);
        app->suggest(kSimple, {{pose, "aim/pose"}, {trigger, "select/click"}});
        for (const std::string& profile : {kVive, kTouch, kValveIndex}) {
            app->suggest(profile, {{pose, "aim/pose"}, {trigger, "trigger/value"}});
        }
        app->attach({set});
    }

    void tick() override {
        if (poll()) {
            for (const Side side : kSides) {
                trackers[side].profile = app->profile(side);
            }
        }
        app->sync();
        for (const Side side : kSides) {
            if (!trackers[side].profile.empty()) {
                update(side, trackers[side]);
            }
        }
    }

    void update(Side side, Tracker& tracker) {
        if (tracker.space == XR_NULL_HANDLE) {
            tracker.space = app->make_space(pose, side);
        }
        check(xrLocateSpace(tracker.space, app->local, frame_time(), &tracker.location));
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, trigger, app->path(side)};
        check(xrGetActionStateFloat(app->session, &info, &tracker.trigger));

        const XrSpaceLocationFlags flags = tracker.location.locationFlags;
        const Confidence if_valid = (flags & XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT) != 0 ? kHigh : kLow;
        const Confidence confidence = (flags & replay::kPoseValid) != 0 ? if_valid : kNoConfidence;
        if (confidence != tracker.confidences.back()) {
            tracker.confidences.push_back(confidence);
        }
    }

    XrAction pose = XR_NULL_HANDLE;
    XrAction trigger = XR_NULL_HANDLE;
    PerHand<Tracker> trackers;
};

TEST_P(Godot, FindsHandsThatComeLateAndKeepsNothingStaleOfOneThatGoes) {
    play(0.1);
    open_both_hands();
    for (const Side side : kSides) {
        ASSERT_TRUE(play_until([&] { return trackers[side].confidences.back() == kHigh; }));
        EXPECT_EQ(trackers[side].profile, app->profile(side));
        EXPECT_TRUE(lies_on(side, trackers[side].location.pose));
        EXPECT_EQ(trackers[side].velocity.velocityFlags, replay::kVelocityValid);
    }
    Tracker& right = trackers[kRight];
    act(kRight, Posture::kPinch);
    ASSERT_TRUE(play_until([&] { return right.trigger.currentState > 0.7F; }));
    EXPECT_EQ(trackers[kLeft].trigger.currentState, 0);

    act(kRight, Posture::kOutOfSight);
    ASSERT_TRUE(play_until([&] { return right.confidences.back() == kNoConfidence; }));
    EXPECT_THAT(std::vector(right.confidences.end() - 3, right.confidences.end()),
                testing::ElementsAre(kHigh, kLow, kNoConfidence));
    EXPECT_EQ(right.location.locationFlags, 0U);
    EXPECT_EQ(right.velocity.velocityFlags, 0U);
    EXPECT_FALSE(right.trigger.isActive);
    EXPECT_EQ(right.trigger.currentState, 0);
    EXPECT_EQ(right.trigger.lastChangeTime, 0);
}

BAREHAND_CLIENT_AT(LayerStack::all(), Godot);

/// None of the test runtimes reports an eye gaze here, but the layer asks each of them for one.
class GodotByGaze : public Godot {
protected:
    GodotByGaze() : Godot(R"({"aim": {"source": "gaze"}})") {}
};

TEST_P(GodotByGaze, PointsWithTheHeadAndClicksWithTheHand) {
    open_both_hands();
    const Tracker& right = trackers[kRight];
    ASSERT_TRUE(play_until([&] { return right.confidences.back() == kHigh; }));
    play(0.5);
    const Location ray =
        app->locate(right.space, app->make_space(XR_REFERENCE_SPACE_TYPE_VIEW), frame_time());
    EXPECT_LT(to_degrees(angle_between(forward_of(ray.pose.orientation), -Vec3::UnitZ())), 3);
    act(kRight, Posture::kPinch);
    EXPECT_TRUE(play_until([&] { return right.trigger.currentState > 0.7F; }));
}

BAREHAND_CLIENT_AT(LayerStack::all(), GodotByGaze);

}  // namespace
}  // namespace barehand::test
