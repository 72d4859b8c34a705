// Result codes, the two-call idiom, and haptics.
#include <bit>
#include <limits>
#include <span>

#include "contract/checks.h"

namespace barehand::test {
namespace {

/// The result of each of many calls, most of them wrong.
std::map<std::string, XrResult> results_of_calls(bool layer) {
    TestApp app({.layer = layer, .extensions = {kHandTracking, XR_KHR_LOCATE_SPACES_EXTENSION_NAME}});
    XrAction flag = app.bind(kBoolean, "trigger/value");
    XrAction buzz = app.bind(kHaptic, "haptic");
    XrAction stray = app.make_action(app.make_set("unattached"), "stray", kBoolean);
    XrSpace grip = app.make_space(app.bind(kPose, "grip/pose"), kRight);
    XrHandTrackerEXT tracker = app.make_tracker(kRight);
    const auto bad_space = std::bit_cast<XrSpace>(std::uint64_t{0x1234567});
    const std::string source = "/user/hand/right/input/trigger/value";
    std::map<std::string, XrResult> results;
    const auto note = [&](const std::string& name, const auto& call) {
        results[name] = result_of([&] { call(); });
    };
    note("profile before attach", [&] { return app.profile(kRight); });
    note("name before attach", [&] { return app.source_name(source); });
    app.attach_bound();
    sim::Story story = both_hands();
    if (!layer) {
        story.right.pick_up().hold(0.1);
    }
    app.play(story);

    const auto get = [&](XrAction action, XrPath path, XrStructureType type = XR_TYPE_ACTION_STATE_BOOLEAN) {
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action, path};
        XrActionStateBoolean state{type};
        return xrGetActionStateBoolean(app.session, &info, &state);
    };
    results["unattached"] = get(stray, XR_NULL_PATH);
    results["bad action"] = get(std::bit_cast<XrAction>(bad_space), XR_NULL_PATH);
    results["bad path"] = get(flag, 0x1234);
    results["undeclared path"] = get(flag, app.path("/user/gamepad"));
    results["wrong struct"] = get(flag, XR_NULL_PATH, XR_TYPE_ACTION_STATE_FLOAT);
    results["no info"] = xrGetActionStateBoolean(app.session, nullptr, nullptr);
    results["no sync info"] = xrSyncActions(app.session, nullptr);
    results["buzz a boolean"] = app.vibrate(flag, kRight);
    results["buzz unattached"] = app.vibrate(stray, kRight);
    results["buzz"] = app.vibrate(buzz, kEitherHand);
    note("wrong getter", [&] { return app.get_float(flag); });
    note("attach again", [&] { app.attach({app.make_set("late")}); });
    note("name of no parts", [&] { return app.source_name(source, 0); });
    note("sources unattached", [&] { return app.bound_sources(stray); });
    note("time 0", [&] { return app.locate(grip, app.local, 0); });
    note("joints at time 0", [&] { return app.locate_hand(tracker, grip, 0); });
    note("bad base", [&] { return app.locate(grip, bad_space); });
    note("bad space", [&] { return app.locate(bad_space, grip); });
    note("joints in a bad base", [&] { return app.locate_hand(tracker, bad_space); });
    note("far future", [&] { return app.locate(grip, app.local, std::numeric_limits<XrTime>::max()); });

    std::array<XrHandJointLocationEXT, kJointCount> joints{};
    std::array<XrHandJointVelocityEXT, kJointCount> speeds{};
    const XrHandJointsLocateInfoEXT where{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, app.local,
                                          app.time()};
    for (const auto& [count, speed_count] : {std::pair{25U, 26U}, {26U, 25U}, {26U, 26U}}) {
        XrHandJointVelocitiesEXT velocities{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, nullptr, speed_count,
                                            speeds.data()};
        XrHandJointLocationsEXT out{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &velocities, XR_FALSE, count,
                                    joints.data()};
        results["joint counts " + std::to_string(100 * count + speed_count)] =
            app.xr.xrLocateHandJointsEXT(tracker, &where, &out);
    }
    for (const uint32_t count : {0, 1, 2}) {
        std::array<XrSpaceLocationData, 2> data{};
        const XrSpacesLocateInfo info{XR_TYPE_SPACES_LOCATE_INFO, nullptr, app.local, app.time(), 1, &grip};
        XrSpaceLocations out{XR_TYPE_SPACE_LOCATIONS, nullptr, count, data.data()};
        results["location count " + std::to_string(count)] =
            app.xr.xrLocateSpacesKHR(app.session, &info, &out);
    }
    app.runtime().fail("xrSyncActions", XR_SESSION_LOSS_PENDING);
    results["loss pending"] = app.sync();
    results["still active"] =
        app.get_boolean(flag).isActive != XR_FALSE ? XR_SUCCESS : XR_ERROR_RUNTIME_FAILURE;
    for (const char* function : {"xrLocateSpace", "xrLocateHandJointsEXT"}) {
        app.runtime().fail(function, XR_ERROR_SESSION_LOST, 100);
    }
    app.step(story.frames().back());
    note("lost space", [&] { return app.locate(grip); });
    note("lost joints", [&] { return app.locate_hand(tracker); });
    app.next_frame({.focused = false});
    results["buzz unfocused"] = app.vibrate(buzz, kRight);
    return results;
}

TEST(Results, WithAnEmulatedHandAreTheRuntimesWithARealController) {
    const std::map<std::string, XrResult> real = results_of_calls(false);
    EXPECT_EQ(real.at("bad base"), XR_ERROR_HANDLE_INVALID);
    EXPECT_EQ(real.at("buzz unfocused"), XR_SESSION_NOT_FOCUSED);
    for (const auto& [name, result] : results_of_calls(true)) {
        EXPECT_EQ(result, real.at(name)) << name;
    }
}

TEST(Results, ListsAndNamesFollowTheTwoCallIdiom) {
    TestApp app;
    XrAction click = app.bind(kBoolean, "trigger");
    app.attach_bound();
    app.play(both_hands());
    const XrBoundSourcesForActionEnumerateInfo info{XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO, nullptr,
                                                    click};
    std::array<XrPath, 3> paths{};
    for (const uint32_t capacity : {0, 1, 3}) {
        uint32_t count = 0;
        EXPECT_EQ(xrEnumerateBoundSourcesForAction(app.session, &info, capacity, &count, paths.data()),
                  capacity == 1 ? XR_ERROR_SIZE_INSUFFICIENT : XR_SUCCESS);
        EXPECT_EQ(count, 2);
        EXPECT_EQ(paths[0] != XR_NULL_PATH, capacity == 3);
    }
    const XrInputSourceLocalizedNameGetInfo name{XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO, nullptr,
                                                 paths[0], XR_INPUT_SOURCE_LOCALIZED_NAME_USER_PATH_BIT};
    std::array<char, sizeof "Left Hand"> text{};
    uint32_t length = 0;
    EXPECT_EQ(xrGetInputSourceLocalizedName(app.session, &name, text.size() - 1, &length, text.data()),
              XR_ERROR_SIZE_INSUFFICIENT);
    EXPECT_EQ(length, text.size());
}

TEST(Haptics, ReachAHeldControllerAndNeverOneThatIsParked) {
    TestApp app({.quirks = {"controllers_stay_on", "joints_from_controllers"}});
    XrActionSet set = app.make_set("game");
    XrAction both = app.bind(kHaptic, "haptic", kTouch, set);
    XrAction parked = app.make_action(set, "parked", kHaptic, {});
    XrAction held = app.make_action(set, "held", kHaptic, {});
    app.bind(parked, "/user/hand/right/output/haptic");
    app.bind(held, "/user/hand/left/output/haptic");
    app.attach_bound();
    sim::Story story = both_hands();
    story.left.at(0).pick_up();
    app.play(story);
    const auto felt = [&](XrAction action, app::Subaction hand) {
        const std::size_t before = app.runtime().pulses().size();
        EXPECT_EQ(app.vibrate(action, hand), XR_SUCCESS);
        const std::vector<replay::HapticPulse> pulses = app.runtime().pulses();
        std::string hands;
        for (const replay::HapticPulse& pulse : std::span(pulses).subspan(before)) {
            for (const Side side : kSides) {
                hands += !pulse.is_stop && pulse.felt[side] ? name_of(side) : "";
            }
        }
        return hands;
    };
    EXPECT_EQ(felt(both, kLeft), "left");
    EXPECT_EQ(felt(both, kRight), "");
    EXPECT_EQ(felt(both, kEitherHand), "left");
    EXPECT_EQ(felt(parked, kEitherHand), "");
    EXPECT_EQ(felt(held, kEitherHand), "left");
}

}  // namespace
}  // namespace barehand::test
