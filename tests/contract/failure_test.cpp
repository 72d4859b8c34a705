// Failures inside the layer, and of each call that it makes.
#include <dlfcn.h>

#include <cstring>

#include "contract/checks.h"

namespace {

/// Counts down with each of the layer's allocations on this thread. The allocation that finds it at 0 fails.
thread_local int allocations_until_failure = -1;

}  // namespace

// The layer has its own copy of operator new, which calls this. The next malloc may be a sanitizer's.
// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::visibility("default")]] void* malloc(std::size_t size) noexcept {
    static const auto next_malloc = reinterpret_cast<decltype(&malloc)>(dlsym(RTLD_NEXT, "malloc"));
    Dl_info caller{};
    const bool fails = allocations_until_failure >= 0 && dladdr(__builtin_return_address(0), &caller) != 0 &&
                       std::strstr(caller.dli_fname, "barehand_layer") != nullptr &&
                       allocations_until_failure-- == 0;
    return fails ? nullptr : next_malloc(size);
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)

namespace barehand::test {
namespace {

/// A session's life, with a bare left hand and a real controller in the right. Throws if a call fails.
void play_with_a_controller(TestApp& app) {
    static const std::vector<trace::Frame> frames = [] {
        sim::Story story = both_hands(0.05);
        story.right.at(0).pick_up().press("trigger/value", 0.75F);
        return story.take_off(0.04, 1).frames();
    }();
    app.start_session();
    XrAction pull = app.bind(kFloat, "trigger/value", kSimple);
    XrSpace grip = app.make_space(app.bind(kPose, "grip", kSimple), kLeft);
    XrHandTrackerEXT tracker = app.make_tracker(kLeft);
    app.attach_bound();
    for (const trace::Frame& frame : frames) {
        app.step(frame);
        EXPECT_EQ(app.get_float(pull, kRight).currentState, 0.75F);
        EXPECT_TRUE(app.locate_hand(tracker).active);
        EXPECT_FALSE(app.bound_sources(pull).empty());
        const XrCompositionLayerQuad quad{
            .type = XR_TYPE_COMPOSITION_LAYER_QUAD, .space = grip, .pose = to_xr(Pose{})};
        app.end_frame({reinterpret_cast<const XrCompositionLayerBaseHeader*>(&quad)});
    }
    EXPECT_EQ(app.count_events(XR_TYPE_EVENT_DATA_USER_PRESENCE_CHANGED_EXT), 0);
    app.destroy_session();
}

TEST(Failure, OfAnyAllocationIsLoggedOnceAndTheAppGoesOnWithTheRuntime) {
    int failures = 0;
    for (bool failed = true; failed; ++failures) {
        TestApp app({.config = R"({"right": {"source": {"use": "controller"}}})", .start_session = false});
        testing::internal::CaptureStderr();
        allocations_until_failure = failures;
        const XrResult result = result_of([&] { play_with_a_controller(app); });
        failed = std::exchange(allocations_until_failure, -1) < 0;
        const std::string said = testing::internal::GetCapturedStderr();
        ASSERT_EQ(result, XR_SUCCESS) << "at allocation " << failures;
        ASSERT_EQ(said.find("internal failure"), said.rfind("internal failure"));
        ASSERT_TRUE(failed || said.empty()) << said;
        if (!failed && failures == 0) {
            GTEST_SKIP() << "allocations cannot be made to fail in this build";
        }
        EXPECT_TRUE(failures > 0 || said.find("passing every call through") != std::string::npos) << said;
    }
    EXPECT_GT(failures, 50);
}

TEST(Failure, OfACallThatOnlyTheLayerMakesLeavesTheAppItsController) {
    for (const char* function :
         {"xrGetSystemProperties", "xrEnumerateReferenceSpaces", "xrGetInstanceProperties", "xrPathToString",
          "xrLocateSpace", "xrGetActionStatePose", "xrGetCurrentInteractionProfile",
          "xrConvertTimespecTimeToTimeKHR"}) {
        TestApp app({.quirks = {"joints_from_controllers"}, .start_session = false});
        app.runtime().fail(function, XR_ERROR_RUNTIME_FAILURE, 1'000'000);
        app.start_session();
        XrAction pull = app.bind(kFloat, "trigger/value");
        app.attach_bound();
        sim::Story story = both_hands();
        story.right.at(0).pick_up().press("trigger/value", 0.75F);
        app.play(story);
        app.sync();
        EXPECT_EQ(app.get_float(pull, kRight).currentState, 0.75F) << function;
    }
}

TEST(Failure, ToMakeTheLayersOwnActionsStillLetsAControllerWinThroughTheApps) {
    TestApp app({.quirks = {"without:" + kDataSource}});
    XrAction grab = app.bind(kFloat, "squeeze/value");
    app.bind(kPose, "grip/pose");
    app.runtime().fail("xrCreateActionSet", XR_ERROR_LIMIT_REACHED, 100);
    app.attach_bound();
    sim::Story story;
    story.left.hold(0.3).shape(sim::fist(), 0.2).hold(0.3);
    story.right.hold(0.3).shape(sim::fist(), 0.2).hold(0.2).pick_up().press("squeeze/value", 0.4F).hold(0.1);
    app.play(story);
    EXPECT_GT(app.get_float(grab, kLeft).currentState, 0.9F);
    EXPECT_EQ(app.get_float(grab, kRight).currentState, 0.4F);
}

}  // namespace
}  // namespace barehand::test
