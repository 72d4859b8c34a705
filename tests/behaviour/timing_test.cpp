// How timing turns a shape that comes and goes into presses, on simulated hands.
#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr double kSlackS = 0.04;

/// A story with a fist during each of the given intervals.
sim::Story fists(const std::vector<std::array<double, 2>>& spans_s) {
    sim::Story story(kNoisy);
    for (const auto& [from_s, to_s] : spans_s) {
        story.right.at(from_s - 0.04).shape(sim::fist(), 0.08).at(to_s - 0.04).shape(sim::relaxed(), 0.08);
    }
    story.right.hold(0.8);
    return story;
}

std::vector<app::Press> presses_with_timing(const sim::Story& story, const std::string& timing) {
    return pulls_in(story, probing(R"("curl": {"fingers": "middle", "on_deg": 140}, )" + timing));
}

TEST(Timing, AShapeMustLastItsHold) {
    EXPECT_THAT(presses_with_timing(fists({{0.3, 0.5}, {0.8, 1.4}}), R"("hold_ms": 300)"),
                ElementsAre(Lasts(1.1, 1.4, kSlackS)));
}

TEST(Timing, AReleaseDelayBridgesShortOpenings) {
    EXPECT_THAT(presses_with_timing(fists({{0.3, 0.6}, {0.8, 1.1}}), R"("release_ms": 300)"),
                ElementsAre(Lasts(0.3, 1.4, kSlackS)));
}

TEST(Timing, APressLastsItsMinimum) {
    EXPECT_THAT(presses_with_timing(fists({{0.3, 0.45}}), R"("min_on_ms": 500)"),
                ElementsAre(Lasts(0.3, 0.8, kSlackS)));
}

TEST(Timing, AShapeIsSeenOnlyAtItsChecks) {
    EXPECT_THAT(presses_with_timing(fists({{0.1, 0.3}, {0.7, 1.7}}), R"("check_every_ms": 500)"),
                ElementsAre(Lasts(1.0, 2.0, 0.06)));
}

TEST(Timing, ACooldownSwallowsOrDelaysTheNextPress) {
    EXPECT_THAT(presses_with_timing(fists({{0.3, 0.5}, {0.7, 0.9}, {1.1, 1.7}}), R"("cooldown_ms": 800)"),
                ElementsAre(Lasts(0.3, 0.5, kSlackS), Lasts(1.3, 1.7, kSlackS)));
}

TEST(Timing, ATapFiresAtTheReleaseOfAShortShapeThatStayedPut) {
    const std::string tap = R"("mode": "tap", "tap_ms": 300, "pulse_ms": 150)";
    EXPECT_THAT(presses_with_timing(fists({{0.3, 0.5}, {1, 1.5}}), tap),
                ElementsAre(Lasts(0.5, 0.65, kSlackS)));
    sim::Story moving = fists({{0.3, 0.5}});
    moving.right.at(0.3).move_by({0.08F, 0, 0}, 0.2);
    EXPECT_THAT(presses_with_timing(moving, tap), IsEmpty());
    sim::Story unseen = fists({{0.3, 0.5}});
    unseen.right.at(0.35).lose(0.22);
    EXPECT_THAT(presses_with_timing(unseen, tap), IsEmpty());
}

TEST(Timing, ADoubleTapNeedsTwoCloseTogether) {
    EXPECT_THAT(
        presses_with_timing(fists({{0.3, 0.5}, {1.2, 1.4}, {1.6, 1.8}, {2, 2.2}}), R"("mode": "double_tap")"),
        ElementsAre(Lasts(1.8, 1.9, kSlackS)));
}

TEST(Timing, AToggleChangesAtEachStart) {
    EXPECT_THAT(presses_with_timing(fists({{0.3, 0.5}, {1, 1.3}}), R"("mode": "toggle")"),
                ElementsAre(Lasts(0.3, 1, kSlackS)));
}

TEST(Timing, ALatchLastsUntilAnotherGesture) {
    sim::Story story = fists({{0.3, 0.5}, {0.8, 1}});
    story.right.at(1.4).shape(sim::pinch(), 0.1).hold(0.3);
    EXPECT_THAT(presses_with_timing(story, R"("mode": "latch", "until": "pinch")"),
                ElementsAre(Lasts(0.3, 1.47, kSlackS)));
}

TEST(Timing, APulseFiresOnceAtTheStart) {
    EXPECT_THAT(presses_with_timing(fists({{0.3, 1.2}}), R"("mode": "pulse", "pulse_ms": 200)"),
                ElementsAre(Lasts(0.3, 0.5, kSlackS)));
}

TEST(Timing, AToggleOrALatchEndsWhenTheHandIsGoneForGood) {
    for (const std::string mode : {R"("mode": "toggle")", R"("mode": "latch", "until": "pinch")"}) {
        sim::Story story = fists({{0.3, 0.5}});
        story.right.at(0.8).lose(2).hold(0.5);
        EXPECT_THAT(presses_with_timing(story, mode), ElementsAre(Lasts(0.3, 2.3, kSlackS))) << mode;
    }
}

TEST(Timing, HoldsLastAsLongAtAnyFrameRate) {
    for (const double rate_hz : {30, 72, 144}) {
        sim::Story story({.rate_hz = rate_hz, .timing_jitter = 0.3});
        story.right.at(0.26).shape(sim::fist(), 0.08).at(1.26).shape(sim::relaxed(), 0.08).hold(0.5);
        EXPECT_THAT(presses_with_timing(story, R"("hold_ms": 400, "release_ms": 200)"),
                    ElementsAre(Lasts(0.7, 1.5, 0.08)))
            << rate_hz;
    }
}

}  // namespace
}  // namespace barehand::test
