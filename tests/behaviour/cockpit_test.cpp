// The dcs and msfs presets send what HTCC sends. The hands are simulated.
#include <span>

#include "behaviour/probe.h"

namespace barehand::test {
namespace {

class Cockpit : public testing::TestWithParam<std::tuple<std::string, Side>> {
protected:
    [[nodiscard]] Seen play() const { return watch(story, {.config = preset}); }
    [[nodiscard]] bool clicks(const Seen& seen, Side whose, double time_s) const {
        return seen.input(whose, preset == "dcs" ? "thumbstick/y" : kTriggerPath, time_s) != 0;
    }
    /// Raises the hand to where it is awake, `aside_m` to its own side of the gaze.
    sim::HandActor& raise(Side whose, float aside_m, double seconds = 0) {
        return story.hand(whose).reach(kPalm, mirrored(whose, {aside_m, 1.52F, -0.45F}), seconds);
    }

    const std::string preset = std::get<0>(GetParam());
    const Side side = std::get<1>(GetParam());
    sim::Story story{kNoisy};
};

INSTANTIATE_TEST_SUITE_P(Presets, Cockpit,
                         testing::Combine(testing::Values("dcs", "msfs"), testing::Values(kLeft, kRight)));

bool is_at_rest(const trace::SeenController& controller) {
    return std::ranges::all_of(controller.inputs.entries(),
                               [](const auto& input) { return input.value == 0; });
}

void expect_never_both(const Seen& seen) {
    for (const trace::Frame& frame : seen.frames) {
        ASSERT_FALSE(frame.hands[kLeft].controller.active && frame.hands[kRight].controller.active)
            << trace::to_seconds(frame.t);
    }
}

/// Clockwise, as the user sees it.
float roll_deg(const Pose& from, const Pose& to) {
    return -to_degrees(to_rotation_vector((inverse(from) * to).orientation).z());
}

TEST_P(Cockpit, TheSqueezeAndTheTouchesAreTheSameWhateverTheFingersDo) {
    sim::HandActor& hand = raise(side, 0.1F).hold(0.5);
    for (const sim::Shape& shape : {sim::flat(), sim::pinch(), sim::fist(), sim::point(), sim::relaxed()}) {
        hand.shape(shape, 0.2).hold(0.4);
    }
    const Seen seen = play();
    for (const trace::Frame& frame : std::span(&seen.at(0.5), &seen.frames.back())) {
        const trace::Inputs& inputs = frame.hands[side].controller.inputs;
        ASSERT_EQ(inputs["squeeze/value"], preset == "dcs" ? 1 : 0);
        ASSERT_EQ(inputs["trigger/touch"], 1);
        ASSERT_EQ(inputs["thumbstick/touch"], 1);
    }
}

TEST_P(Cockpit, AHandThatSleepsOrGoesIsFirstSeenToLetGoOfEverything) {
    const double asleep_s = raise(side, 0.1F).hold(1).move_by({0, -0.6F, 0.2F}, 0.4).hold(1).now();
    const double clicking_s = raise(side, 0.1F, 0.4).hold(0.8).shape(sim::pinch(), 0.2).hold(0.3).now();
    story.hand(side).lose(2);
    const Seen seen = play();
    EXPECT_FALSE(seen.controller(side, asleep_s).active);
    EXPECT_TRUE(clicks(seen, side, clicking_s - 0.05));
    int departures = 0;
    for (auto frame = seen.frames.begin() + 1; frame != seen.frames.end(); ++frame) {
        const trace::SeenController& before = frame[-1].hands[side].controller;
        if (!frame->hands[side].controller.active) {
            ASSERT_TRUE(is_at_rest(before)) << trace::to_seconds(frame->t);
            departures += before.active ? 1 : 0;
        }
    }
    EXPECT_EQ(departures, 2);
}

TEST_P(Cockpit, APauseLetsGoOfEverythingUntilItEnds) {
    raise(side, 0.05F).hold(0.5);
    raise(other(side), 0.2F).hold(0.5);
    frame_a_diamond(story, 1.5);
    const double paused_s = story.duration_s();
    frame_a_diamond(story, 1.5);
    const Seen seen = play();
    EXPECT_TRUE(seen.controller(side, paused_s).active);
    EXPECT_TRUE(is_at_rest(seen.controller(kLeft, paused_s)) &&
                is_at_rest(seen.controller(kRight, paused_s)));
    EXPECT_EQ(seen.input(side, "trigger/touch", story.duration_s()), 1);
}

TEST_P(Cockpit, TheControllerIsTheHandNearerTheGazeAndDoesNotFlit) {
    raise(side, 0.1F).hold(1);
    raise(other(side), 0.18F).hold(1);
    raise(other(side), 0.09F, 0.5).hold(1);
    story.head.at(2.5).turn_to(sim::yaw_pitch_roll(mirror_sign(side) * 10), 0.3).hold(0.8);
    const Seen seen = play();
    expect_never_both(seen);
    for (const trace::Frame& frame : std::span(&seen.at(0.6), &seen.at(2.5))) {
        ASSERT_TRUE(frame.hands[side].controller.active);
    }
    EXPECT_TRUE(seen.controller(other(side), 3.5).active);
    EXPECT_TRUE(is_at_rest(seen.controller(side, 3.5)));
}

TEST_P(Cockpit, AClickTakesTheControllerAndKeepsIt) {
    raise(side, 0.18F).hold(1).shape(sim::pinch(), 0.2).hold(1.3).shape(sim::relaxed(), 0.2).hold(1);
    raise(other(side), 0.05F).at(1.6).shape(sim::pinch(), 0.2).at(3.7);
    const Seen seen = play();
    expect_never_both(seen);
    EXPECT_TRUE(seen.controller(other(side), 0.9).active);
    EXPECT_TRUE(clicks(seen, side, 1.4) && clicks(seen, side, 2.4));
    EXPECT_TRUE(seen.controller(other(side), 3.6).active);
    EXPECT_FALSE(clicks(seen, other(side), 3.6)) << "it was made out of turn";
}

TEST_P(Cockpit, AHandThatIsNoControllerTakesNoTurn) {
    raise(side, 0.18F).hold(1.5);
    raise(other(side), 0.03F).hold(1.5);
    const std::string config = R"({"extends": ")" + preset + R"(", ")" + std::string(name_of(other(side))) +
                               R"(": {"emulate": false}})";
    EXPECT_TRUE(watch(story, {.config = config}).controller(side, 1.4).active);
}

TEST_P(Cockpit, TheRayRunsFromTheHeadThroughTheHandAndCarriesTheGrip) {
    std::vector<double> rests_s;
    for (const float aside_m : {0.15F, -0.1F}) {
        rests_s.push_back(
            raise(side, aside_m, 0.5).turn_by(sim::yaw_pitch_roll(10, 20), 0.3).hold(0.8).now());
    }
    const Seen seen = play();
    for (const double time_s : rests_s) {
        const Vec3 knuckle = story.hand(side).joints_at(time_s)[kIndexProximal].pose.position;
        EXPECT_LT(degrees_between(ray_of(seen, side, time_s), knuckle - story.head.pose_at(0).position),
                  0.5F);
        const trace::SeenController& controller = seen.controller(side, time_s);
        const Pose grip = *controller.aim * for_side({sim::yaw_pitch_roll(-18, 41.4F)}, side);
        EXPECT_LT(grip.orientation.angularDistance(controller.grip->orientation), from_degrees(0.1F));
    }
}

TEST_P(Cockpit, ARolledWristArrivesAsARollWhileTheRayStaysOnTheKnob) {
    story.hand(side).turn_to(sim::yaw_pitch_roll(0, 10, -20));
    sim::HandActor& hand = raise(side, 0.05F).hold(0.8).shape(sim::pinch(), 0.2).hold(0.5);
    hand.turn_to(sim::yaw_pitch_roll(0, 10, -80), 0.8).hold(0.5);
    const Seen seen = play();
    const trace::SeenController& before = seen.controller(side, 1.4);
    const trace::SeenController& after = seen.controller(side, hand.now());
    EXPECT_NEAR(roll_deg(*before.aim, *after.aim), mirror_sign(side) * 60, 10);
    EXPECT_NEAR(to_degrees(before.grip->orientation.angularDistance(after.grip->orientation)), 60, 10);
    EXPECT_LT(degrees_between(ray_of(seen, side, 1.4), ray_of(seen, side, hand.now())), 0.5F);
}

void expect_a_wait_before_the_nudge(const Seen& seen, Side side) {
    const auto pulls = seen.presses_of(side, kTriggerPath);
    ASSERT_THAT(pulls, testing::SizeIs(1));
    const Pose start = *seen.controller(side, pulls[0].from_s + 1e-6).aim;
    const auto has_moved = [&](double after_s) {
        const Pose now = *seen.controller(side, pulls[0].from_s + after_s).aim;
        return (now.position - start.position).norm() > from_mm(5) || std::abs(roll_deg(start, now)) > 1;
    };
    EXPECT_FALSE(has_moved(0.099));
    EXPECT_TRUE(has_moved(0.17));
}

TEST(Msfs, PushesOrRollsOnlyOnceTheTriggerHasBeenDownFor100Ms) {
    for (const Side side : kSides) {
        for (const Finger finger : {kMiddle, kRing, kLittle}) {
            for (const bool takes_over : {false, true}) {
                sim::Story story({.rate_hz = 45});
                story.hand(side).reach(kPalm, mirrored(side, {0.18F, 1.52F, -0.45F})).hold(1);
                story.hand(side).shape(sim::pinch(finger), 0.2).hold(0.8);
                if (takes_over) {
                    story.hand(other(side)).reach(kPalm, mirrored(other(side), {0.05F, 1.52F, -0.45F}));
                }
                expect_a_wait_before_the_nudge(watch(story, {.config = "msfs"}), side);
            }
        }
    }
}

}  // namespace
}  // namespace barehand::test
