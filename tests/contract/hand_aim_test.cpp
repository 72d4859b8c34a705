// XR_FB_hand_tracking_aim, where the runtime lacks it or leaves it empty.
#include "contract/checks.h"
#include "support/seen.h"

namespace barehand::test {
namespace {

constexpr XrFlags64 kAimValid = XR_HAND_TRACKING_AIM_VALID_BIT_FB;
constexpr XrFlags64 kIndexPinching = XR_HAND_TRACKING_AIM_INDEX_PINCHING_BIT_FB;
constexpr XrFlags64 kAnyPinching = 15 * kIndexPinching;
constexpr XrFlags64 kUnwritten = 0xABC000;

XrHandTrackingAimStateFB read_aim(const TestApp& app, XrHandTrackerEXT tracker,
                                  XrSpace base = XR_NULL_HANDLE) {
    XrHandTrackingAimStateFB aim{XR_TYPE_HAND_TRACKING_AIM_STATE_FB, nullptr, kUnwritten};
    app.locate_hand(tracker, base, {}, &aim);
    return aim;
}

std::array<float, 4> strengths_of(const XrHandTrackingAimStateFB& aim) {
    return {aim.pinchStrengthIndex, aim.pinchStrengthMiddle, aim.pinchStrengthRing, aim.pinchStrengthLittle};
}

/// The parameter is whether the runtime has the extension. Either way, the runtime supplies no aim pose for
/// these hands.
class HandAim : public testing::TestWithParam<bool> {
protected:
    [[nodiscard]] static Options options(const std::string& config = "") {
        return {.config = config,
                .quirks = GetParam() ? std::vector<std::string>{} : std::vector{"without:" + kHandAim},
                .extensions = {kHandTracking, kHandAim}};
    }
};

TEST_P(HandAim, IsTheEmulatedControllersRayInAnyBase) {
    TestApp app(options());
    EXPECT_EQ(app.runtime().is_enabled(kHandAim), GetParam());
    XrSpace ray = app.make_space(app.bind(kPose, "aim/pose"), kLeft);
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight, kSomeOffset);
    app.attach_bound();
    XrHandTrackerEXT tracker = app.make_tracker(kLeft);
    app.play(both_hands());
    for (XrSpace base : {app.local, app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW, kSomeOffset), grip}) {
        const XrHandTrackingAimStateFB aim = read_aim(app, tracker, base);
        EXPECT_EQ(aim.status, kAimValid | XR_HAND_TRACKING_AIM_COMPUTED_BIT_FB);
        EXPECT_TRUE(same_pose(from_xr(aim.aimPose), app.locate(ray, base).pose));
    }
}

TEST_P(HandAim, ReportsEachPinchAloneAndNoneForAFistOrARelaxedHandWithoutAnyActions) {
    TestApp app(options("filter-only"));
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    XrFlags64 pinched = 0;
    const auto gather = [&](const trace::Frame&) { pinched |= read_aim(app, tracker).status & kAnyPinching; };
    for (const Finger finger : {kIndex, kMiddle, kRing, kLittle}) {
        app.hold(kRight, sim::pinch(finger), 0.3, gather);
        EXPECT_EQ(std::exchange(pinched, 0), kIndexPinching << (finger - 1));
        EXPECT_EQ(strengths_of(read_aim(app, tracker))[finger - 1], 1);
        app.hold(kRight, sim::relaxed(), 0.3, [&](const trace::Frame&) { read_aim(app, tracker); });
        EXPECT_THAT(strengths_of(read_aim(app, tracker)), testing::Each(0));
    }
    app.hold(kRight, sim::fist(), 0.3, gather);
    EXPECT_THAT(strengths_of(read_aim(app, tracker)), testing::Each(0));
    app.hold(kRight, sim::relaxed(), 0.3, gather);
    EXPECT_EQ(pinched, 0);
}

TEST_P(HandAim, ObeysTuningAndPause) {
    TestApp app(
        options(R"({"gestures": {"pinch": {"distance": {"on_mm": 25}}}, "commands": {"pause": "peace"}})"));
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    app.bind(kPose, "aim/pose");
    app.attach_bound();
    for (const XrFlags64 pinching : {kIndexPinching, XrFlags64{0}, kIndexPinching}) {
        app.hold(kRight, sim::pinch(kIndex, 19));
        EXPECT_EQ(read_aim(app, tracker).status & kAnyPinching, pinching);
        app.hold(kRight, sim::peace());
    }
}

TEST_P(HandAim, APinchGrowsHasHysteresisOutlastsADropoutAndEndsWithTheHand) {
    TestApp app(options());
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    app.bind(kPose, "aim/pose");
    app.attach_bound();
    app.hold(kRight, sim::pinch(kIndex, 35));
    const float far_strength = read_aim(app, tracker).pinchStrengthIndex;
    app.hold(kRight, sim::pinch(kIndex, 20));
    EXPECT_GT(far_strength, 0);
    EXPECT_GT(read_aim(app, tracker).pinchStrengthIndex, far_strength);
    EXPECT_EQ(read_aim(app, tracker).status & kAnyPinching, 0);
    app.hold(kRight, sim::pinch());
    app.hold(kRight, sim::pinch(kIndex, 14));
    sim::Story gap;
    gap.right.from_now(hide).hold(1);
    app.play(gap);
    EXPECT_EQ(read_aim(app, tracker).status & kAnyPinching, kIndexPinching);
    app.play(gap);
    EXPECT_EQ(read_aim(app, tracker).status, 0);
}

TEST_P(HandAim, SwitchedOffTheAppStillStartsAndIsToldThatThereIsNoAim) {
    Options by_variable = options();
    by_variable.variables = {{"BAREHAND_ENABLE", "0"}};
    for (const Options& off : {by_variable, options(R"({"enabled": false})")}) {
        TestApp app(off);
        EXPECT_EQ(app.runtime().is_enabled(kHandAim), GetParam());
        XrHandTrackerEXT tracker = app.make_tracker(kRight);
        app.hold(kRight, sim::pinch());
        EXPECT_TRUE(app.locate_hand(tracker).active);
        EXPECT_EQ(read_aim(app, tracker).status, 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Hands, HandAim, testing::Bool());

TEST(RuntimeAim, IsLeftAloneAlsoInItsGaps) {
    TestApp app({.extensions = {kHandTracking, kHandAim}});
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    sim::Story story;
    story.right.edit(0.2, [](trace::Hand& hand) { hand.aim = kSomeOffset; }).hold(0.2);
    app.play(story, [&](const trace::Frame& frame) {
        const XrHandTrackingAimStateFB aim = read_aim(app, tracker);
        EXPECT_EQ((aim.status & kAimValid) != 0, frame.hands[kRight].aim.has_value());
        EXPECT_TRUE(same_pose(from_xr(aim.aimPose), frame.hands[kRight].aim.value_or(Pose{})));
    });
}

TEST(RuntimeAim, ItsSystemGestureStartsNoPressAndItsMenuGesturePressesMenu) {
    TestApp app;
    XrAction select = app.bind(kBoolean, "select", kSimple);
    XrAction menu = app.bind(kBoolean, "menu", kSimple);
    app.attach_bound();
    sim::Story story;
    story.left.hold(0.3).from_now([](trace::Hand& hand) { hand.system_gesture = true; });
    story.left.shape(sim::pinch(), 0.2).hold(0.3);
    story.left.edit(0.03, [](trace::Hand& hand) { hand.menu_pressed = true; }).hold(0.1);
    EXPECT_THAT(states_through(app, story, menu, kLeft), ElementsAre("up", "press", "held", "release", "up"));
    EXPECT_FALSE(app.get_boolean(select).currentState);
}

TEST(RuntimeAim, WhatIsMadeDuringItsSystemGestureDoesNotPressAfterwards) {
    for (const sim::Shape& shape : {sim::pinch(), sim::fist(), sim::pinch(kRing)}) {
        sim::Story story;
        story.right.hold(0.5)
            .shape(shape, 0.2)
            .hold(1)
            .shape(sim::relaxed(), 0.2)
            .hold(0.3)
            .shape(shape, 0.2)
            .hold(0.5);
        story.edit(0.4, 1, [](trace::Frame& frame) { frame.hands[kRight].system_gesture = true; });
        const Seen seen = watch(story);
        ASSERT_EQ(seen.presses.size(), 1);
        EXPECT_GT(seen.presses[0].from_s, 2.2);
    }
}

TEST(RuntimeAim, TheExtensionIsOfferedAndEnablingItIsHarmlessWithoutHandTracking) {
    const TestApp app({.quirks = {"no_hand_tracking"}, .extensions = {kHandAim}});
    EXPECT_THAT(app.log(), HasSubstr("does not offer XR_EXT_hand_tracking"));
}

TEST(RuntimeAim, StructsOfExtensionsThatOnlyTheLayerEnabledStayUnwritten) {
    for (const char* joints : {"filtered", "raw", "hidden"}) {
        TestApp app({.config = R"({"joints": ")" + std::string(joints) + "\"}"});
        XrHandTrackerEXT tracker = app.make_tracker(kRight);
        app.hold(kRight, sim::pinch(), 0);
        XrHandTrackingDataSourceStateEXT source{XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT, nullptr, 7};
        XrHandTrackingAimStateFB aim{XR_TYPE_HAND_TRACKING_AIM_STATE_FB, &source, kUnwritten};
        app.locate_hand(tracker, XR_NULL_HANDLE, {}, &aim);
        EXPECT_EQ(aim.status, kUnwritten) << joints;
        EXPECT_EQ(source.isActive, 7) << joints;
        EXPECT_EQ(aim.next, &source) << joints;
    }
}

}  // namespace
}  // namespace barehand::test
