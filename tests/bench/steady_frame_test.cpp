// What a frame must not do, whatever the simulated hands are up to.
#include <gtest/gtest.h>

#include <unistd.h>

#include "bench/meters.h"
#include "bench/rig.h"

namespace barehand::bench {
namespace {

/// With a dropout, a spike and a real controller that is picked up and put down.
sim::Story eventful_hands() {
    sim::Story story = busy_hands();
    story.right.at(1).lose(0.3).at(3).edit(0.02, [](trace::Hand& hand) {
        for (Joint& joint : hand.joints) {
            joint.pose.position.x() += 0.2F;
        }
    });
    story.left.at(4).pick_up().hold(0.5).press("trigger/value").hold(0.5).switch_off();
    return story;
}

std::vector<std::string> every_preset() {
    std::vector<std::string> names{""};
    for (const auto& file : std::filesystem::directory_iterator(test::source_dir() / "config/presets")) {
        names.push_back(file.path().stem());
    }
    return names;
}

TEST(SteadyFrame, AllocatesNothingWithAnyPreset) {
    for (const std::string& preset : every_preset()) {
        Rig rig({.config = preset});
        // The replay runtime fills its own history first.
        rig.play(40);
        int count = 0;
        for (std::size_t frame = 0; frame < rig.frames.size(); ++frame) {
            rig.feed();
            count += allocations_in([&] { rig.run_frame(); });
        }
        EXPECT_EQ(count, 0) << preset;
    }
}

TEST(SteadyFrame, AllocatesNothingOverBadTrackingOrBesideARealController) {
    // Otherwise the runtime allocates an event for each change of profile.
    Rig rig({.quirks = {"sticky_profile"}}, eventful_hands());
    rig.play(rig.frames.size());
    int count = 0;
    for (std::size_t frame = 0; frame < rig.frames.size(); ++frame) {
        // The runtime copies a controller's inputs as it waits for a frame.
        rig.feed();
        rig.app.next_frame();
        count += allocations_in([&] { rig.game.frame(rig.app.time()); });
    }
    EXPECT_EQ(count, 0);
}

TEST(SteadyFrame, MakesNoSystemCallAndLeavesLoggingToAnotherThread) {
    Rig rig({.config = R"({"extends": "social"})", .variables = {{"BAREHAND_LOG", "debug"}}});
    rig.play(40);
    EXPECT_EQ(system_calls_in([&] { rig.play(rig.frames.size()); }), 0);
    EXPECT_GT(rig.game.tally.presses, 0);
    rig.app.await_log("pressed trigger");
}

TEST(SteadyFrame, TheMetersSeeIntoTheLayerAndOntoTheDisk) {
    const auto allocations_to_make_a_space = [](bool layer) {
        const test::TestApp app({.layer = layer});
        return allocations_in([&] { app.make_space(XR_REFERENCE_SPACE_TYPE_VIEW); });
    };
    EXPECT_GT(allocations_to_make_a_space(true), allocations_to_make_a_space(false));
    EXPECT_EQ(system_calls_in([] { static_cast<void>(access(".", F_OK)); }), 1);
}

TEST(SteadyFrame, MemoryDoesNotGrowInAnHour) {
    constexpr std::size_t kFramesAMinute = std::size_t{90} * 60;
    Rig rig({}, eventful_hands());
    rig.play(kFramesAMinute);
    // The layer's own thread logs the profile, once and by the wall clock.
    rig.app.await_log("right hand is presented");
    resident_kb();  // reading it the first time brings in code
    const double before_kb = resident_kb();
    rig.app.take_events();
    for (int minute = 0; minute < 60; ++minute) {
        rig.play(kFramesAMinute);
        rig.app.take_events();
    }
    // The watcher's thread may touch a page or two; a byte a frame would be 316 kB.
    EXPECT_LE(resident_kb() - before_kb, 16);
}

}  // namespace
}  // namespace barehand::bench
