// OpenComposite and xrizer connect a controller on the event, and disconnect it on a null profile. They sync
// a placeholder set to learn the profile, and rebuild the session when the game's actions arrive. They
// suggest a profile again and again, limit sets to one hand, take bound sources apart, and locate joints in a
// grip space.
#include "clients/client.h"

namespace barehand::test {
namespace {

class OpenComposite : public Client {
protected:
    OpenComposite() {
        launch("OpenComposite", {XR_EXT_HAND_TRACKING_EXTENSION_NAME});
        app->start_session();
        const XrActionSet placeholder = app->make_set("placeholder");
        const XrAction dummy = app->make_action(placeholder, "dummy", kBoolean);
        app->suggest(kTouch, {{dummy, "trigger/value"}});
        app->suggest(kValveIndex, {{dummy, "trigger/click"}});
        app->attach({placeholder});
        active_sets = {{placeholder, XR_NULL_PATH}};
    }

    void load_game_actions() {
        // The validation layer does not forget the children of a destroyed session.
        check(xrDestroySpace(app->local));
        app->destroy_session();
        app->take_events();
        connected = {};
        app->start_session();
        const XrActionSet legacy = app->make_set("legacy");
        const XrActionSet game = app->make_set("game");
        const XrAction grip = app->make_action(legacy, "grip", kPose);
        grab = app->make_action(game, "grab", kBoolean);
        for (const std::string& profile : {kTouch, kValveIndex}) {
            app->suggest(profile, {{grip, "grip/pose"}, {grab, "trigger/value"}});
            app->suggest(profile, {{grip, "grip/pose"}, {grab, "squeeze/value"}, {grab, "thumbstick/click"}});
        }
        app->attach({legacy, game});
        active_sets = {{legacy, XR_NULL_PATH}, {game, app->path(kRight)}};
        grip_space = app->make_space(grip, kRight);
        offset_space = app->make_space(grip, kRight, offset);
        tracker = app->make_tracker(kRight);
    }

    void tick() override {
        if (poll()) {
            for (const Side side : kSides) {
                const std::string profile = app->profile(side);
                EXPECT_THAT(profile, testing::AnyOf("", kTouch, kValveIndex));
                disconnections += connected[side] && profile.empty() ? 1 : 0;
                connected[side] = !profile.empty();
            }
        }
        app->sync(active_sets);
    }

    std::vector<std::string> sources_of(XrAction action) {
        std::array<XrPath, 20> room{};
        std::uint32_t count = 0;
        const XrBoundSourcesForActionEnumerateInfo info{XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO,
                                                        nullptr, action};
        check(xrEnumerateBoundSourcesForAction(app->session, &info, room.size(), &count, room.data()));
        std::vector<std::string> sources(count);
        std::transform(room.begin(), room.begin() + count, sources.begin(),
                       [&](XrPath path) { return app->text(path); });
        return sources;
    }

    Pose index_tip_in(XrSpace base) {
        const MovingHand hand = app->locate_hand(tracker, base, frame_time());
        EXPECT_TRUE(hand.active);
        return hand.joints[kIndexTip].pose;
    }

    bool grabs(Side side) { return app->get_boolean(grab, side).currentState != XR_FALSE; }

    const Pose offset{sim::yaw_pitch_roll(10, 20, 30), {0.01F, -0.02F, 0.1F}};
    std::vector<XrActiveActionSet> active_sets;
    XrAction grab = XR_NULL_HANDLE;
    XrSpace grip_space = XR_NULL_HANDLE;
    XrSpace offset_space = XR_NULL_HANDLE;
    XrHandTrackerEXT tracker = XR_NULL_HANDLE;
    PerHand<bool> connected{};
    int disconnections = 0;
};

TEST_P(OpenComposite, ConnectsWithoutAPoseActionAndStaysConnectedThroughARebuildAndALoss) {
    const auto both_connected = [&] { return connected[kLeft] && connected[kRight]; };
    open_both_hands();
    ASSERT_TRUE(play_until(both_connected));
    load_game_actions();
    open_both_hands();
    ASSERT_TRUE(play_until(both_connected));

    EXPECT_THAT(sources_of(grab), testing::UnorderedElementsAre("/user/hand/left/input/squeeze/value",
                                                                "/user/hand/left/input/thumbstick/click",
                                                                "/user/hand/right/input/squeeze/value",
                                                                "/user/hand/right/input/thumbstick/click"));
    const Pose grip = app->locate(grip_space, app->local, frame_time()).pose;
    const Vec3 tip = index_tip_in(app->local).position;
    EXPECT_LT((grip * index_tip_in(grip_space).position - tip).norm(), from_mm(0.1F));
    EXPECT_LT((grip * offset * index_tip_in(offset_space).position - tip).norm(), from_mm(0.1F));

    act(kLeft, Posture::kFist);
    act(kRight, Posture::kFist);
    EXPECT_TRUE(play_until([&] { return grabs(kRight); }));
    EXPECT_FALSE(grabs(kLeft));

    act(kRight, Posture::kOutOfSight);
    EXPECT_TRUE(play_until([&] { return !app->locate(grip_space, app->local, frame_time()).valid(); }));
    play(0.05);
    EXPECT_EQ(disconnections, 0);
}

BAREHAND_CLIENT_AT(LayerStack::all(), OpenComposite);

}  // namespace
}  // namespace barehand::test
