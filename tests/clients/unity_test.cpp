// Unity makes one action set for each enabled profile, and adds a device only when the event names one of
// them. It may start several times over, and under Proton a probe instance comes first. Meta's plugin for it
// locates joints at time 0 as it starts.
#include "clients/client.h"

namespace barehand::test {
namespace {

class Unity : public Client {
protected:
    struct Layout {
        XrAction select = XR_NULL_HANDLE;
        XrAction pose = XR_NULL_HANDLE;
    };

    void initialise() {
        launch("Unity", {XR_EXT_HAND_TRACKING_EXTENSION_NAME});
        app->start_session();
        std::vector<XrActionSet> sets;
        for (const std::string& profile : {kSimple, kVive, kValveIndex, kTouch, kMicrosoftMotion}) {
            sets.push_back(app->make_set(profile.substr(profile.rfind('/') + 1)));
            const Layout& layout = layouts[profile] = {app->make_action(sets.back(), "select", kBoolean),
                                                       app->make_action(sets.back(), "devicepose", kPose)};
            app->suggest(profile, {{layout.select, profile == kSimple ? "select/click" : "trigger/value"},
                                   {layout.pose, "grip/pose"}});
        }
        app->attach(sets);
        devices = {};
        EXPECT_EQ(result_of([&] { app->locate_hand(app->make_tracker(kLeft), app->local, 0); }),
                  XR_ERROR_TIME_INVALID);
    }

    void tick() override {
        if (poll()) {
            for (const Side side : kSides) {
                devices[side] = app->profile(side);
            }
        }
        app->sync();
    }

    std::vector<std::string> layouts_in_use(Side side) {
        std::vector<std::string> used;
        for (const auto& [profile, layout] : layouts) {
            if (app->is_pose_active(layout.pose, side) ||
                app->get_boolean(layout.select, side).isActive != XR_FALSE) {
                used.push_back(profile);
            }
        }
        return used;
    }

    bool is_selecting(Side side) {
        return app->get_boolean(layouts.at(devices[side]).select, side).currentState != XR_FALSE;
    }

    std::map<std::string, Layout> layouts;
    PerHand<std::string> devices;
};

TEST_P(Unity, GetsOneDeviceForEachHandAfterFalseStarts) {
    launch("wineopenxr test instance");
    initialise();
    play(0.05);
    initialise();
    open_both_hands();
    for (const Side side : kSides) {
        ASSERT_TRUE(play_until([&] { return layouts_in_use(side) == std::vector{devices[side]}; }))
            << devices[side] << " against " << testing::PrintToString(layouts_in_use(side));
    }
    act(kLeft, Posture::kPinch);
    EXPECT_TRUE(play_until([&] { return is_selecting(kLeft); }));
    EXPECT_FALSE(is_selecting(kRight));
    act(kLeft, Posture::kOpen);
    EXPECT_TRUE(play_until([&] { return !is_selecting(kLeft); }));
}

BAREHAND_CLIENT_AT(LayerStack::all(), Unity);

}  // namespace
}  // namespace barehand::test
