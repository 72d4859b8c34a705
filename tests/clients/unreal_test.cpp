// Unreal 5's legacy input fires a key only on changedSinceLastSync, and looks it up by the current profile.
// It binds booleans to bare parent paths, varies its active sets, asks for poses without a subaction path,
// locates again on the render thread, and stops syncing without focus.
#include <future>

#include "clients/client.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;

class Unreal : public Client {
protected:
    Unreal() {
        launch("Unreal");
        app->start_session();
        game_set = app->make_set("ue");
        menu_set = app->make_set("menu");
        std::vector<app::Suggestion> bindings{{app->make_action(menu_set, "scroll", kVector), "thumbstick"}};
        for (const char* input : {"trigger", "squeeze"}) {
            bindings.emplace_back(keys[input] = app->make_action(game_set, input, kBoolean), input);
        }
        for (const Side side : kSides) {
            grips[side] = app->make_action(game_set, std::string(name_of(side)) + "_grip", kPose, {});
            bindings.emplace_back(grips[side], std::string(replay::kHandPaths[side]) + "/input/grip/pose");
            spaces[side] = app->make_space(grips[side], kEitherHand);
        }
        app->suggest(kTouch, bindings);
        app->suggest(kValveIndex, bindings);
        app->attach({game_set, menu_set});
    }

    void tick() override {
        poll();
        if (!has_focus()) {
            return;
        }
        std::vector<XrActiveActionSet> active{{game_set, XR_NULL_PATH}};
        if (++ticks % 3 == 0) {
            active.push_back({menu_set, XR_NULL_PATH});
        }
        app->sync(active);
        for (const Side side : kSides) {
            fire_keys(side);
            poses[side] = {};
            if (app->is_pose_active(grips[side])) {
                const auto locate = [&] { return app->locate(spaces[side], app->local, frame_time()); };
                poses[side] = locate();
                EXPECT_EQ(std::async(std::launch::async, locate).get().flags, poses[side].flags);
            }
        }
    }

    void fire_keys(Side side) {
        const std::string profile = app->profile(side);
        for (const auto& [name, action] : keys) {
            const XrActionStateBoolean state = app->get_boolean(action, side);
            if ((profile == kTouch || profile == kValveIndex) && state.changedSinceLastSync != XR_FALSE) {
                fired.push_back(std::string(name_of(side)) + " " + name +
                                (state.currentState != XR_FALSE ? " down" : " up"));
            }
        }
    }

    bool act_until_fired(Side side, Posture posture) {
        const std::size_t before = fired.size();
        act(side, posture);
        return play_until([&] { return fired.size() > before; });
    }

    XrActionSet game_set = XR_NULL_HANDLE;
    XrActionSet menu_set = XR_NULL_HANDLE;
    std::map<std::string, XrAction> keys;
    PerHand<XrAction> grips{};
    PerHand<XrSpace> spaces{};
    PerHand<Location> poses;
    std::vector<std::string> fired;
    int ticks = 0;
};

TEST_P(Unreal, GetsEachKeyDownAndUpEvenFromAHandThatVanishes) {
    open_both_hands();
    for (const Side side : kSides) {
        ASSERT_TRUE(play_until([&] { return poses[side].tracked(); }));
        EXPECT_TRUE(lies_on(side, replay::to_xr(poses[side].pose)));
    }
    EXPECT_TRUE(act_until_fired(kRight, Posture::kPinch));
    EXPECT_TRUE(act_until_fired(kLeft, Posture::kFist));
    EXPECT_TRUE(act_until_fired(kRight, Posture::kOpen));
    EXPECT_TRUE(act_until_fired(kLeft, Posture::kOutOfSight));
    EXPECT_TRUE(play_until([&] { return !poses[kLeft].valid(); }));
    EXPECT_THAT(
        fired, ElementsAre("right trigger down", "left squeeze down", "right trigger up", "left squeeze up"));
}

BAREHAND_CLIENT_AT(LayerStack::all(), Unreal);

using UnrealWithoutFocus = Unreal;

TEST_P(UnrealWithoutFocus, HearsNothingOfWhatTheHandsDidMeanwhile) {
    open_both_hands();
    set_focused(false);
    act(kRight, Posture::kPinch);
    play(1);
    ASSERT_FALSE(has_focus());
    EXPECT_FALSE(app->get_boolean(keys["trigger"]).isActive);
    open_both_hands();
    set_focused(true);
    play(0.5);
    EXPECT_TRUE(act_until_fired(kRight, Posture::kFist));
    EXPECT_TRUE(act_until_fired(kRight, Posture::kOpen));
    EXPECT_THAT(fired, ElementsAre("right squeeze down", "right squeeze up"));
}

BAREHAND_CLIENT_AT(LayerStack::all_on_replay(), UnrealWithoutFocus);

}  // namespace
}  // namespace barehand::test
