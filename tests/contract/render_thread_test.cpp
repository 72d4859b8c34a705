// What other threads can do while the input thread is stuck in the runtime.
#include <future>

#include "contract/checks.h"

namespace barehand::test {
namespace {

class RenderThread : public testing::Test {
protected:
    RenderThread() {
        app.attach_bound();
        app.play(both_hands());
    }

    /// Syncs, and makes the runtime's `function` block until `work` has finished on another thread. Returns
    /// false if `work` itself waits for the sync; the runtime then gives up after `patience`.
    bool finishes_while_blocked_in(const char* function, const std::function<void()>& work,
                                   std::chrono::milliseconds patience = std::chrono::seconds(20)) {
        std::future<void> other_thread;
        bool has_finished = false;
        app.runtime().before_next_call(function, [&] {
            other_thread = std::async(std::launch::async, work);
            has_finished = other_thread.wait_for(patience) == std::future_status::ready;
        });
        app.sync();
        other_thread.get();
        return has_finished;
    }

    /// The rest of a frame, with views and a quad in `space`.
    void render_in(XrSpace space) {
        const XrViewLocateInfo info{XR_TYPE_VIEW_LOCATE_INFO, nullptr,
                                    XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, app.time(), space};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        uint32_t count = 0;
        check(xrLocateViews(app.session, &info, &state, views.size(), &count, views.data()));
        EXPECT_EQ(state.viewStateFlags & kPoseValid, kPoseValid);
        const XrCompositionLayerQuad quad{
            .type = XR_TYPE_COMPOSITION_LAYER_QUAD, .space = space, .pose = to_xr(Pose{})};
        app.end_frame({reinterpret_cast<const XrCompositionLayerBaseHeader*>(&quad)});
    }

    Pose submitted_pose() {
        const replay::SubmittedLayer layer = app.runtime().layers().at(0);
        return layer.space_in_world.value() * layer.poses[0];
    }

    Pose place_of(XrSpace space) { return app.locate(space, app.runtime().make_anchor({})).pose; }

    TestApp app{{.config = R"({"real_controller": {"arm_model": true}})"}};
    XrAction select = app.bind(kBoolean, "trigger/value");
    XrSpace hand = app.make_space(app.bind(kPose, "grip/pose"), kRight, kSomeOffset);
};

TEST_F(RenderThread, EndsItsFrameWhileTheRuntimeBlocksASyncOrAStep) {
    for (const char* function : {"xrSyncActions", "xrLocateHandJointsEXT"}) {
        for (XrSpace space : {app.local, hand}) {
            app.next_frame();
            EXPECT_TRUE(finishes_while_blocked_in(function, [&] { render_in(space); })) << function;
            EXPECT_TRUE(same_pose(submitted_pose(), place_of(space))) << function;
        }
    }
}

TEST_F(RenderThread, PlacesALayerOnARealControllerThatTheArmModelMoves) {
    sim::Story story;
    story.right.pick_up().from_now([](trace::Hand& held) {
        hide(held);
        held.orientation_only = true;
    });
    story.right.hold(0.5);
    app.play(story);
    ASSERT_EQ(app.locate(hand).flags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT, 0);
    app.next_frame();
    EXPECT_TRUE(finishes_while_blocked_in("xrSyncActions", [&] { render_in(hand); }));
    EXPECT_TRUE(same_pose(submitted_pose(), place_of(hand)));
}

TEST_F(RenderThread, LocatesHandsAndPollsEventsWhileTheRuntimeBlocksASync) {
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    app.next_frame();
    EXPECT_TRUE(finishes_while_blocked_in("xrSyncActions", [&] {
        EXPECT_EQ(app.locate(hand).flags & kPoseValid, kPoseValid);
        EXPECT_TRUE(app.locate_hand(tracker).active);
        app.take_events();
    }));
}

TEST_F(RenderThread, ALayerFollowsTheHandInAnAppThatNeitherSyncsNorLocates) {
    const Pose before = place_of(hand);
    sim::Story story;
    story.right.move_by({0.2F, 0, 0}, 0.3).hold(0.5);
    story.play([&](const trace::Frame& frame) {
        app.next_frame(frame);
        render_in(hand);
    });
    EXPECT_NEAR((submitted_pose().position - before.position).x(), 0.2, 0.01);
}

TEST_F(RenderThread, OnlyActionStateWaitsForASyncSoThatItIsNeverHalfUpdated) {
    app.next_frame();
    EXPECT_FALSE(finishes_while_blocked_in(
        "xrSyncActions", [&] { std::ignore = app.get_boolean(select, kRight); },
        std::chrono::milliseconds(50)));
}

}  // namespace
}  // namespace barehand::test
