// Emulated spaces in xrLocateViews and in composition layers.
#include "contract/checks.h"

namespace barehand::test {
namespace {

class OnTheHand : public testing::Test {
protected:
    OnTheHand() {
        app.attach_bound();
        // The recentre moves the space that the layer sends down in place of the hand's.
        app.play(both_hands().recentre(0.1, {sim::yaw_pitch_roll(40), {1, 0, 2}}));
    }

    std::array<XrView, 2> views_in(XrSpace space, XrViewStateFlags expected_flags) const {
        const XrViewLocateInfo info{XR_TYPE_VIEW_LOCATE_INFO, nullptr,
                                    XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, app.time(), space};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        uint32_t count = 0;
        check(xrLocateViews(app.session, &info, &state, 0, &count, nullptr));
        EXPECT_EQ(xrLocateViews(app.session, &info, &state, 1, &count, views.data()),
                  XR_ERROR_SIZE_INSUFFICIENT);
        check(xrLocateViews(app.session, &info, &state, count, &count, views.data()));
        EXPECT_EQ(state.viewStateFlags, expected_flags);
        return views;
    }

    template <typename... Layers>
    std::vector<replay::SubmittedLayer> submit(const Layers&... layers) {
        app.end_frame({reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layers)...});
        return app.runtime().layers();
    }

    XrCompositionLayerQuad quad_in(XrSpace space) const {
        return {.type = XR_TYPE_COMPOSITION_LAYER_QUAD, .space = space, .pose = pose};
    }

    TestApp app{{.quirks = {"no_stage"}}};
    XrSpace hand = app.make_space(app.bind(kPose, "grip/pose"), kRight, kSomeOffset);
    XrPosef pose = to_xr(Pose{sim::yaw_pitch_roll(10, 20, 30), {0, 0.1F, -0.5F}});
};

TEST_F(OnTheHand, ViewsAreLocatedInIt) {
    const Pose local_in_hand = app.locate(app.local, hand).pose;
    const std::array<XrView, 2> usual = views_in(app.local, kPoseValid | kPoseTracked);
    const std::array<XrView, 2> views = views_in(hand, kPoseValid | kPoseTracked);
    for (std::size_t eye = 0; eye < views.size(); ++eye) {
        EXPECT_TRUE(same_pose(from_xr(views[eye].pose), local_in_hand * from_xr(usual[eye].pose)));
        EXPECT_EQ(views[eye].fov.angleLeft, usual[eye].fov.angleLeft);
    }
    app.step({.head = Pose{}});
    views_in(hand, kPoseValid);
    app.sync({});
    EXPECT_TRUE(same_pose(from_xr(views_in(hand, 0)[1].pose), {}));
}

TEST_F(OnTheHand, EachKindOfLayerIsShownWhereTheHandIsAndTheAppsOwnStructsStayAsTheyWere) {
    const Pose expected = app.locate(hand, app.runtime().make_anchor({})).pose * from_xr(pose);
    const std::array<XrCompositionLayerProjectionView, 2> eyes{
        {{.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, .pose = pose},
         {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, .pose = to_xr(from_xr(pose) * kSomeOffset)}}};
    const XrCompositionLayerQuad quad = quad_in(hand);
    const auto shown = submit(
        XrCompositionLayerProjection{XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, hand, 2, eyes.data()},
        quad,
        XrCompositionLayerCylinderKHR{
            .type = XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR, .space = hand, .pose = pose},
        XrCompositionLayerEquirectKHR{
            .type = XR_TYPE_COMPOSITION_LAYER_EQUIRECT_KHR, .space = hand, .pose = pose},
        XrCompositionLayerEquirect2KHR{
            .type = XR_TYPE_COMPOSITION_LAYER_EQUIRECT2_KHR, .space = hand, .pose = pose},
        XrCompositionLayerCubeKHR{
            .type = XR_TYPE_COMPOSITION_LAYER_CUBE_KHR, .space = hand, .orientation = pose.orientation});
    ASSERT_EQ(shown.size(), 6);
    for (const replay::SubmittedLayer& layer : shown) {
        Pose seen = layer.space_in_world.value() * layer.poses[0];
        seen.position = layer.type == XR_TYPE_COMPOSITION_LAYER_CUBE_KHR ? expected.position : seen.position;
        EXPECT_TRUE(same_pose(seen, expected)) << layer.type;
    }
    EXPECT_TRUE(same_pose(*shown[0].space_in_world * shown[0].poses[1], expected * kSomeOffset));
    EXPECT_EQ(quad.space, hand);
    EXPECT_TRUE(same_pose(from_xr(eyes[0].pose), from_xr(pose)));
}

TEST_F(OnTheHand, ALayerIsLeftOutWhileTheHandCannotBeLocatedAndTheOthersKeepTheirOrder) {
    XrSpace view = app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW);
    app.sync({});
    const auto shown = submit(quad_in(view), quad_in(hand), quad_in(app.local));
    ASSERT_EQ(shown.size(), 2);
    EXPECT_EQ(shown[0].space, view);
    EXPECT_EQ(shown[1].space, app.local);
}

TEST_F(OnTheHand, ABadLayerIsStillRefused) {
    XrCompositionLayerQuad quad = quad_in(hand);
    EXPECT_EQ(
        result_of([&] { app.end_frame({reinterpret_cast<XrCompositionLayerBaseHeader*>(&quad), nullptr}); }),
        XR_ERROR_LAYER_INVALID);
    quad.pose.orientation = {0, 0, 0, 0.9F};
    EXPECT_EQ(result_of([&] { submit(quad); }), XR_ERROR_POSE_INVALID);
}

}  // namespace
}  // namespace barehand::test
