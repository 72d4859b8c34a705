// Loading, unloading, exits, threads and a broken environment: none of them may crash the app.
#include <dlfcn.h>
#include <openxr/openxr_loader_negotiation.h>

#include <atomic>
#include <thread>

#include "contract/checks.h"

namespace barehand::test {
namespace {

namespace fs = std::filesystem;

void expect_a_fist_to_grab(TestApp& app) {
    XrActionSet set = app.make_set("game");
    XrAction grab = app.make_action(set, "grab", kBoolean);
    XrAction grip = app.make_action(set, "grip", kPose);
    app.suggest(kTouch, {{grab, "squeeze"}, {grip, "grip"}});
    app.attach({set});
    EXPECT_FALSE(app.get_boolean(grab).isActive);
    app.hold(kRight, sim::relaxed(), 0.2);
    app.hold(kRight, sim::fist(), 0.2);
    EXPECT_TRUE(app.get_boolean(grab).currentState);
    EXPECT_TRUE(app.locate(app.make_space(grip, kRight)).valid());
    EXPECT_TRUE(app.locate_hand(app.make_tracker(kRight)).active);
    check(xrDestroyActionSet(set));
}

TEST(Lifetime, InstancesAndSessionsComeAndGoWithReusedHandles) {
    for (int instance = 0; instance < 3; ++instance) {
        TestApp app({.quirks = {"reused_handles"}});
        for (int session = 0; session < 3; ++session) {
            expect_a_fist_to_grab(app);
            app.destroy_session();
            app.start_session();
        }
        EXPECT_THAT(app.log(), testing::Not(HasSubstr("error")));
    }
}

TEST(Lifetime, TheLayerDestroysItsOwnSpacesAndTrackersBeforeTheSession) {
    TestApp app;
    app.bind(kPose, "grip");
    app.attach_bound();
    sim::Story story = both_hands();
    story.left.at(0).pick_up();
    app.play(story);
    check(xrDestroySpace(app.local));
    app.destroy_session();
    const replay::Control& runtime = app.runtime();
    EXPECT_EQ(runtime.calls("xrDestroySpace"),
              runtime.calls("xrCreateReferenceSpace") + runtime.calls("xrCreateActionSpace"));
    EXPECT_EQ(runtime.calls("xrDestroyHandTrackerEXT"), 2);
}

TEST(Lifetime, AnEmulatedSpacesHandleMayComeBackAsAnother) {
    TestApp app({.quirks = {"reused_handles"}});
    XrSpace grip = app.make_space(app.bind(kPose, "grip"), kRight);
    app.attach_bound();
    app.play(both_hands());
    check(xrDestroySpace(grip));
    ASSERT_EQ(app.make_space(XR_REFERENCE_SPACE_TYPE_LOCAL, kSomeOffset), grip);
    EXPECT_TRUE(same_pose(app.locate(grip).pose, kSomeOffset));
}

TEST(Lifetime, NoThreadOutlivesTheInstance) {
    constexpr int kLayerThreads = 2;  // one watches the configuration, one serves the command
    const auto threads = [] { return std::distance(fs::directory_iterator("/proc/self/task"), {}); };
    std::optional<TestApp> app(std::in_place);
    const auto with_instance = threads();
    app.reset();
    // The kernel may list a thread for a moment after it has been joined.
    for (int tries = 0; tries < 500 && threads() > with_instance - kLayerThreads; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    EXPECT_EQ(threads(), with_instance - kLayerThreads);
}

TEST(Lifetime, AnAppMayExitWithItsInstanceAliveAndAThreadStillCalling) {
    const Sandbox sandbox;
    const auto run_and_exit = [] {
        // Registered first, it runs after the destructors of the layer and the loader, and outlasts a poll of
        // the files.
        std::atexit([] {
            std::this_thread::sleep_for(std::chrono::milliseconds(300));
            std::_Exit(0);  // without a check for leaks
        });
        // The loader unloads the runtime at exit, which no calling thread would survive with or without a
        // layer.
        dlopen((build_tree().private_dir() / "libbarehand_replay_runtime.so").c_str(), RTLD_NOW);
        auto& app = *new app::App("leaver", XR_API_VERSION_1_0, {});
        app.start_session();
        XrActionSet set = app.make_set("game");
        app.suggest(kTouch, {{app.make_action(set, "grab", kBoolean), "squeeze"}});
        app.attach({set});
        app.next_frame(both_hands().frames().back());
        std::thread([&app] {
            for (;;) {
                app.runtime().advance();
                app.sync();
            }
        }).detach();
        while (app.profile(kLeft).empty()) {
            std::this_thread::yield();
        }
        std::exit(0);
    };
    EXPECT_EXIT(run_and_exit(), testing::ExitedWithCode(0), "");
}

TEST(Lifetime, AnyThreadMayCallWhileAnotherRunsFrames) {
    TestApp app;
    XrAction grab = app.bind(kBoolean, "squeeze");
    XrAction grip = app.bind(kPose, "grip");
    app.attach_bound();
    app.hold(kRight, sim::fist());
    const XrTime time = app.time();
    std::atomic<bool> done = false;
    const auto ask = [&] {
        do {
            XrSpace space = app.make_space(grip, kRight);
            XrHandTrackerEXT tracker = app.make_tracker(kRight);
            EXPECT_TRUE(app.locate_hand(tracker, space, time).active);
            EXPECT_TRUE(app.get_boolean(grab).currentState);
            EXPECT_EQ(app.bound_sources(grab).size(), 1);
            check(xrDestroySpace(space));
            check(app.xr.xrDestroyHandTrackerEXT(tracker));
        } while (!done);
    };
    const std::array threads{std::jthread(ask), std::jthread(ask), std::jthread(ask)};
    app.hold(kRight, sim::fist(), 2);
    done = true;
}

TEST(Lifetime, ALogThatCannotBeWrittenDisturbsNothing) {
    const Sandbox outer;
    outer.write("file", "");
    fs::create_directories(outer.folder() / "full/barehand");
    fs::create_symlink("/dev/full", outer.folder() / "full/barehand/barehand.log");
    for (const char* folder : {"file", "full"}) {
        TestApp app({.variables = {{"XDG_STATE_HOME", outer.folder() / folder}, {"BAREHAND_LOG", "debug"}}});
        expect_a_fist_to_grab(app);
    }
}

TEST(Negotiation, RefusesOnlyWhatItCannotServeAndTheLibraryUnloads) {
    // A copy, since a loader may be holding on to the original.
    const Sandbox sandbox;
    const fs::path copy = sandbox.folder() / "layer.so";
    fs::copy_file(build_tree().layer(), copy);
    void* library = dlopen(copy.c_str(), RTLD_NOW);
    ASSERT_NE(library, nullptr);
    const auto negotiate = reinterpret_cast<PFN_xrNegotiateLoaderApiLayerInterface>(
        dlsym(library, "xrNegotiateLoaderApiLayerInterface"));
    const XrNegotiateLoaderInfo good{
        XR_LOADER_INTERFACE_STRUCT_LOADER_INFO, 1, sizeof good, 1, 1, XR_MAKE_VERSION(1, 0, 0),
        XR_MAKE_VERSION(1, 0x3ff, 0xfff)};
    XrNegotiateApiLayerRequest request{XR_LOADER_INTERFACE_STRUCT_API_LAYER_REQUEST, 1, sizeof request};
    std::vector bad(5, good);
    bad[0].structType = XR_LOADER_INTERFACE_STRUCT_UNINTIALIZED;
    bad[1].structVersion = 2;
    bad[2].structSize = 8;
    bad[3].minInterfaceVersion = bad[3].maxInterfaceVersion = 2;
    bad[4].minApiVersion = bad[4].maxApiVersion = XR_MAKE_VERSION(2, 0, 0);
    for (const XrNegotiateLoaderInfo& loader : bad) {
        EXPECT_EQ(negotiate(&loader, nullptr, &request), XR_ERROR_INITIALIZATION_FAILED);
    }
    ASSERT_EQ(negotiate(&good, nullptr, &request), XR_SUCCESS);
    PFN_xrVoidFunction function = [] {};
    EXPECT_TRUE(XR_FAILED(request.getInstanceProcAddr(XR_NULL_HANDLE, "xrInitializeLoaderKHR", &function)));
    EXPECT_EQ(function, nullptr);
    dlclose(library);
    EXPECT_EQ(dlopen(copy.c_str(), RTLD_NOW | RTLD_NOLOAD), nullptr);
}

}  // namespace
}  // namespace barehand::test
