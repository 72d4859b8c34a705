// Calls that reach the runtime, where each may be a round trip. docs/design/performance.md lists these
// counts.
#include <gtest/gtest.h>

#include "bench/rig.h"

namespace barehand::bench {
namespace {

struct Calls {
    std::uint64_t joints = 0;
    std::uint64_t spaces = 0;
    std::uint64_t getters = 0;
    std::uint64_t profiles = 0;
    std::uint64_t others = 0;

    bool operator==(const Calls&) const = default;
};

void PrintTo(const Calls& calls, std::ostream* out) {
    *out << calls.joints << " joints, " << calls.spaces << " spaces, " << calls.getters << " getters, "
         << calls.profiles << " profiles, " << calls.others << " others";
}

Calls calls_in(const Rig& rig, const std::function<void()>& work) {
    const auto so_far = [&runtime = rig.app.runtime()] {
        return std::array{runtime.calls("xrLocateHandJointsEXT"), runtime.calls("xrLocateSpace"),
                          runtime.calls("xrGetActionStateBoolean") + runtime.calls("xrGetActionStateFloat") +
                              runtime.calls("xrGetActionStateVector2f") +
                              runtime.calls("xrGetActionStatePose"),
                          runtime.calls("xrGetCurrentInteractionProfile"), runtime.calls()};
    };
    const auto before = so_far();
    work();
    const auto after = so_far();
    Calls calls{after[0] - before[0], after[1] - before[1], after[2] - before[2], after[3] - before[3]};
    calls.others = after[4] - before[4] - calls.joints - calls.spaces - calls.getters - calls.profiles;
    return calls;
}

sim::Story holding(const std::vector<Side>& controllers) {
    sim::Story story = busy_hands();
    for (const Side side : controllers) {
        story.hand(side).at(0).pick_up().from_now(
            [](trace::Hand& hand) { hand.data_source = trace::DataSource::kController; });
    }
    return story;
}

Calls calls_a_frame(bool layer, const std::vector<Side>& controllers, int copies = 1, unsigned priority = 0) {
    Rig rig({.layer = layer}, holding(controllers), copies, priority);
    rig.play(40);
    rig.feed();
    rig.app.next_frame();
    return calls_in(rig, [&] { rig.game.frame(rig.app.time()); });
}

TEST(CallsDown, WithoutTheLayerAreTheGamesOwn) {
    EXPECT_EQ(calls_a_frame(false, {}), (Calls{.joints = 2, .spaces = 4, .getters = 20, .others = 1}));
}

TEST(CallsDown, WithBareHandsAreOneFewer) {
    // The step's two hands and head, and a look for a controller in each hand.
    for (const int copies : {1, 10}) {
        EXPECT_EQ(calls_a_frame(true, {}, copies),
                  (Calls{.joints = 2, .spaces = 1, .getters = 22, .others = 1}));
    }
}

TEST(CallsDown, ForTheBaseSpaceAreTenASecond) {
    Rig rig({});
    rig.play(40);
    EXPECT_EQ(calls_in(rig, [&] { rig.play(90); }).spaces, 90 + 10);
}

TEST(CallsDown, WithRealControllersAreAFewMore) {
    for (const int copies : {1, 10}) {
        // With one of each, every action that both hands share is read at the sync.
        EXPECT_EQ(
            calls_a_frame(true, {kLeft}, copies),
            (Calls{.joints = 3, .spaces = 4, .getters = 22U + 10 * copies, .profiles = 2, .others = 1}));
        EXPECT_EQ(calls_a_frame(true, {kLeft, kRight}, copies),
                  (Calls{.joints = 4, .spaces = 7, .getters = 24, .profiles = 2, .others = 1}));
    }
}

TEST(CallsDown, WithAPriorityOnTheGamesActionsAreBoundedByTheControllersInputs) {
    for (const int copies : {1, 10}) {
        EXPECT_EQ(calls_a_frame(true, {}, copies, 1),
                  (Calls{.joints = 2, .spaces = 1, .getters = 20, .profiles = 2, .others = 1}));
        EXPECT_EQ(calls_a_frame(true, {kLeft, kRight}, copies, 1),
                  (Calls{.joints = 4, .spaces = 7, .getters = 36, .profiles = 2, .others = 1}));
    }
}

TEST(CallsDown, AskingAgainAddsOneForEachNewBaseSpaceOrTime) {
    Rig rig({});
    XrHandTrackerEXT tracker = rig.app.make_tracker(kRight);
    XrSpace stage = rig.app.make_space(XR_REFERENCE_SPACE_TYPE_STAGE);
    rig.play(40);
    const auto ask_twice = [&](XrSpace base, XrTime time) {
        return calls_in(rig, [&] {
            EXPECT_TRUE(rig.app.locate_hand(tracker, base, time).active);
            EXPECT_TRUE(rig.app.locate_hand(tracker, base, time).active);
        });
    };
    EXPECT_EQ(ask_twice(rig.app.local, rig.app.time()), Calls{});
    EXPECT_EQ(ask_twice(stage, rig.app.time()), Calls{.spaces = 1});
    EXPECT_EQ(ask_twice(stage, rig.app.time() + 5'000'000), Calls{.spaces = 1});
}

}  // namespace
}  // namespace barehand::bench
