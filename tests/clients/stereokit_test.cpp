// StereoKit syncs several times a frame, locates a hand more than once for one time, and asks only for bare
// hands. It finds gestures in the joints itself, so its users may turn emulation off.
#include "clients/client.h"

namespace barehand::test {
namespace {

class StereoKit : public Client {
protected:
    explicit StereoKit(const std::string& config = "") : Client(config) {
        launch("StereoKit",
               {XR_EXT_HAND_TRACKING_EXTENSION_NAME, XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME});
        app->start_session();
        const XrActionSet set = app->make_set("input");
        trigger = app->make_action(set, "trigger", kBoolean);
        app->suggest(kTouch, {{trigger, "trigger/value"}});
        app->attach({set});
        XrHandTrackingDataSourceEXT bare = XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT;
        const XrHandTrackingDataSourceInfoEXT sources{XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT, nullptr, 1,
                                                      &bare};
        tracker = app->make_tracker(kRight, has_data_source ? &sources : nullptr);
    }

    void tick() override {
        poll();
        for (int syncs = 0; syncs < 3; ++syncs) {
            app->sync();
            const XrActionStateBoolean state = app->get_boolean(trigger, kRight);
            edges += state.changedSinceLastSync != XR_FALSE ? 1 : 0;
            has_controller = has_controller || state.isActive != XR_FALSE;
            hand = locate();
            EXPECT_EQ(locate().joints[kIndexTip].pose.position, hand.joints[kIndexTip].pose.position);
        }
    }

    MovingHand locate() {
        XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT, nullptr,
                                                XR_FALSE, XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT};
        MovingHand found =
            app->locate_hand(tracker, app->local, frame_time(), has_data_source ? &source : nullptr);
        if (has_data_source && found.active) {
            EXPECT_TRUE(source.isActive);
            EXPECT_EQ(source.dataSource, XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT);
        }
        return found;
    }

    [[nodiscard]] bool sees_pinch() const {
        return hand.active &&
               (hand.joints[kThumbTip].pose.position - hand.joints[kIndexTip].pose.position).norm() <
                   from_mm(25);
    }

    const bool has_data_source = is_offered(XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME);
    XrAction trigger = XR_NULL_HANDLE;
    XrHandTrackerEXT tracker = XR_NULL_HANDLE;
    MovingHand hand;
    int edges = 0;
    bool has_controller = false;
};

TEST_P(StereoKit, SeesEachEdgeInOneSyncOnly) {
    open_both_hands();
    act(kRight, Posture::kPinch);
    ASSERT_TRUE(play_until([&] { return sees_pinch() && edges > 0; }));
    play(0.1);
    EXPECT_EQ(edges, 1);
    act(kRight, Posture::kOpen);
    ASSERT_TRUE(play_until([&] { return !sees_pinch() && edges > 1; }));
    play(0.1);
    EXPECT_EQ(edges, 2);
}

BAREHAND_CLIENT_AT(LayerStack::all(), StereoKit);

class StereoKitFilterOnly : public StereoKit {
protected:
    StereoKitFilterOnly() : StereoKit("filter-only") {}
};

TEST_P(StereoKitFilterOnly, GetsFilteredJointsAndNoButtonToDoubleItsPinch) {
    open_both_hands();
    act(kRight, Posture::kPinch);
    ASSERT_TRUE(play_until([&] { return sees_pinch(); }));
    play(0.2);
    act(kRight, Posture::kOutOfSight);
    ASSERT_TRUE(play_until([&] { return !hand.tracked; }));
    EXPECT_TRUE(hand.active) << "only the filter bridges a gap";
    EXPECT_FALSE(has_controller);
}

BAREHAND_CLIENT_AT(LayerStack::all(), StereoKitFilterOnly);

}  // namespace
}  // namespace barehand::test
