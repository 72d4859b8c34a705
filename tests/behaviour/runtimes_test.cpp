// The default map and a real controller, on models of the runtimes that bring a Quest's hands to a PC.
#include <fmt/format.h>

#include "behaviour/probe.h"
#include "contract/checks.h"
#include "tools/cli/app/touch_observer.h"
#include "tools/simulator/default_map_story.h"

namespace barehand::test {
namespace {

using Names = std::vector<std::string>;

/// Binds all of Touch, and perhaps a little of another profile, as engines' default maps do.
class Game : public TestApp {
public:
    Game(const std::vector<std::string>& quirks, const std::string& other_profile)
        : TestApp({.quirks = quirks}) {
        for (const Side side : kSides) {
            for (const std::string_view input : app::touch_inputs(side)) {
                if (app::is_pressable(input)) {
                    const std::string prefix = fmt::format("{}/input/", replay::kHandPaths[side]);
                    inputs_.push_back({fmt::format("{} {}", name_of(side), input),
                                       bind(kFloat, prefix + std::string(input))});
                    if (input == kTriggerPath && !other_profile.empty()) {
                        bind(inputs_.back().action,
                             prefix + (other_profile == kSimple ? "select/click" : "pinch_ext/value"),
                             other_profile);
                    }
                }
            }
        }
        XrAction grip = bind(kPose, "grip/pose");
        if (!other_profile.empty()) {
            bind(grip, "grip/pose", other_profile);
        }
        grips_ = {make_space(grip, kLeft), make_space(grip, kRight)};
        attach_bound();
    }

    /// In the order that they began.
    Names presses_in(const sim::Story& story, const EachFrame& each = {}) {
        Names presses;
        play(story, [&](const trace::Frame& frame) {
            for (Input& input : inputs_) {
                const bool is_down = std::abs(get_float(input.action).currentState) >= 0.5F;
                if (!std::exchange(input.is_down, is_down) && is_down) {
                    presses.push_back(input.name);
                }
            }
            if (each) {
                each(frame);
            }
        });
        return presses;
    }

    [[nodiscard]] XrAction trigger(Side side) const {
        return std::ranges::find(inputs_, fmt::format("{} {}", name_of(side), kTriggerPath), &Input::name)
            ->action;
    }
    [[nodiscard]] Location grip(Side side) const { return locate(grips_[side]); }

    /// NaN while there is no grip.
    [[nodiscard]] float grip_from_palm_mm(const trace::Frame& frame, Side side) const {
        const Location seen = grip(side);
        return seen.valid()
                   ? to_mm((seen.pose.position - frame.hands[side].joints[kPalm].pose.position).norm())
                   : NAN;
    }

private:
    struct Input {
        std::string name;
        XrAction action;
        bool is_down = false;
    };

    std::vector<Input> inputs_;
    PerHand<XrSpace> grips_{};
};

class EachRuntime : public testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
    Game game{{std::get<0>(GetParam())}, std::get<1>(GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Runtimes, EachRuntime,
                         testing::Combine(testing::Values("wivrn", "virtual_desktop", "alvr", "meta_link"),
                                          testing::Values("", kSimple, kHandInteraction)),
                         [](const auto& each) {
                             const std::string& other = std::get<1>(each.param);
                             return std::get<0>(each.param) + (other.empty()      ? "_touch_alone"
                                                               : other == kSimple ? "_with_simple"
                                                                                  : "_with_hand_interaction");
                         });

TEST_P(EachRuntime, TheWholeDefaultMapPressesWhatItShouldAndTheGripStaysOnTheHand) {
    const Names presses = game.presses_in(sim::default_map_story(1), [&](const trace::Frame& frame) {
        for (const Side side : kSides) {
            ASSERT_EQ(game.profile(side), kTouch);
            ASSERT_LT(game.grip_from_palm_mm(frame, side), 60) << trace::to_seconds(frame.t);
        }
    });
    EXPECT_THAT(presses, ElementsAre("right trigger/value", "right squeeze/value", "right squeeze/value",
                                     "right trigger/value", "right a/click", "right b/click",
                                     "right thumbstick/x", "right thumbstick/click", "left menu/click"));
}

/// When the app must have the controller, and when the hand.
struct ControllerEpisode {
    double controller_from_s;
    double controller_to_s;
    double hand_from_s;
    double hand_to_s;
};

ControllerEpisode pick_up_and_put_down(sim::HandActor& hand) {
    const Vec3 down(0, -0.3F, 0);
    ControllerEpisode episode{};
    hand.move_by(down, 0.5).pick_up().move_by(-down, 0.5);
    episode.controller_from_s = hand.now();
    for (const char* input : {"trigger/value", "thumbstick/y"}) {
        hand.press(input).hold(0.1).release(input).hold(0.2);
    }
    // With a controller in it, the hand's own shape means nothing.
    hand.shape(sim::fist(), 0.2).hold(0.3).shape(sim::relaxed(), 0.2).move_by(down, 0.5);
    episode.controller_to_s = hand.now();
    hand.put_down().move_by(-down, 0.4).hold(0.8);
    episode.hand_from_s = hand.now();
    hand.shape(sim::pinch(kRing), 0.15).hold(0.4).shape(sim::relaxed(), 0.15).hold(0.4);
    hand.shape(sim::pinch(), 0.15).hold(0.3).shape(sim::relaxed(), 0.15).hold(0.4);
    episode.hand_to_s = hand.now();
    return episode;
}

TEST_P(EachRuntime, AControllerIsPickedUpAndPutDownAgainAndAgain) {
    for (const Side side : kSides) {
        sim::Story story(kNoisy);
        story.hand(side).hold(1);
        const std::array turns{pick_up_and_put_down(story.hand(side)),
                               pick_up_and_put_down(story.hand(side))};
        const Names presses = game.presses_in(story, [&](const trace::Frame& frame) {
            const double now_s = trace::to_seconds(frame.t);
            for (const ControllerEpisode& episode : turns) {
                if (now_s >= episode.controller_from_s && now_s < episode.controller_to_s) {
                    ASSERT_TRUE(same_pose(game.grip(side).pose, *frame.hands[side].device.grip)) << now_s;
                } else if (now_s >= episode.hand_from_s && now_s < episode.hand_to_s) {
                    ASSERT_LT(game.grip_from_palm_mm(frame, side), 30) << now_s;
                }
            }
        });
        Names expected;
        for (const ControllerEpisode& episode [[maybe_unused]] : turns) {
            for (const char* input :
                 {"trigger/value", "thumbstick/y", side == kLeft ? "x/click" : "a/click", "trigger/value"}) {
                expected.push_back(fmt::format("{} {}", name_of(side), input));
            }
        }
        EXPECT_EQ(presses, expected);
    }
}

TEST_P(EachRuntime, AGrabOutlastsADropoutAndAHandThatLeavesComesBackAHand) {
    sim::Story story(kNoisy);
    story.right.hold(1).shape(sim::fist(), 0.2).hold(0.3).lose(0.5).hold(0.5).shape(sim::relaxed(), 0.2);
    story.right.hold(0.5).lose(3).hold(0.5).shape(sim::pinch(kLittle), 0.15).hold(0.4);
    const Names presses = game.presses_in(story, [&](const trace::Frame& frame) {
        ASSERT_FALSE(game.grip_from_palm_mm(frame, kRight) > 60) << trace::to_seconds(frame.t);
    });
    EXPECT_THAT(presses, ElementsAre("right squeeze/value", "right b/click"));
}

TEST_P(EachRuntime, AHandThatStartsClosedAndIsLostLeavesNoKeyDown) {
    sim::Story story(kNoisy);
    story.right.shape(sim::closed_pinch()).hold(1).lose(3);
    bool is_down = false;
    game.play(story, [&](const trace::Frame&) {
        const XrActionStateFloat state = game.get_float(game.trigger(kRight));
        is_down = state.changedSinceLastSync != XR_FALSE ? state.currentState > 0.5F
                                                         : is_down || state.currentState > 0.5F;
    });
    EXPECT_FALSE(is_down);
}

TEST_P(EachRuntime, HandsInFrontOfAHeadsetThatIsOffPressNothing) {
    sim::Story story(kNoisy);
    story.right.hold(3).shape(sim::pinch(), 0.2).hold(0.3).shape(sim::fist(), 0.2).hold(0.3);
    EXPECT_THAT(game.presses_in(story.take_off(1, 10)), IsEmpty());
}

TEST(Runtimes, JointsSynthesizedFromAParkedControllerDoNotShowTheLostHandOnTheDesk) {
    Game game({"virtual_desktop"}, "");
    XrHandTrackerEXT tracker = game.make_tracker(kRight);
    sim::Story story(kNoisy);
    story.right.hold(1).lose(3);
    game.play(story, [&](const trace::Frame&) {
        const MovingHand hand = game.locate_hand(tracker);
        ASSERT_TRUE(!hand.active || hand.joints[kPalm].pose.position.y() > 1.2F);
    });
}

TEST(Runtimes, APalmTapOrAPinchAtAParkedControllerDoesNotWakeIt) {
    Game game({"fingers_work_controllers"}, "");
    sim::Story story(kNoisy);
    story.right.pick_up().press("a/click").hold(0.2).put_down().move_by({0, 0.3F, 0}, 0.3).hold(1);
    story.right.move_by({0, -0.25F, 0}, 0.5).shape(sim::pinch(), 0.1).hold(0.3).shape(sim::flat(), 0.2);
    const Vec3 palm = story.right.place_of(kPalm);
    story.left.at(story.right.now()).reach(kIndexTip, palm, 0.4).hold(0.4).move_by({-0.2F, 0, 0}, 0.3);
    story.right.at(story.left.now()).shape(sim::fist(), 0.2).hold(0.3);
    EXPECT_THAT(game.presses_in(story),
                ElementsAre("right a/click", "right trigger/value", "right squeeze/value"));
}

TEST(Runtimes, OnOneThatKeepsTouchForHandsTheHandComesBackAfterAController) {
    Game game({"wivrn", "hands_as_touch_controller"}, "");
    sim::Story story(kNoisy);
    pick_up_and_put_down(story.right.hold(1));
    EXPECT_THAT(game.presses_in(story), ElementsAre("right trigger/value", "right thumbstick/y",
                                                    "right a/click", "right trigger/value"));
}

TEST(Runtimes, HandTrackingThatIsSwitchedOnLateIsTakenUp) {
    Game game({"hands_switched_on_late"}, "");
    sim::Story story(kNoisy);
    story.right.lose(2).hold(1).shape(sim::fist(), 0.2).hold(0.3);
    EXPECT_THAT(game.presses_in(story), ElementsAre("right squeeze/value"));
    EXPECT_THAT(game.log(), testing::ContainsRegex("no hands are tracked yet[^\n]*\n.*tracking hands on"));
}

TEST(Runtimes, TrackersThatAreRefusedAtFirstAreAskedForAgain) {
    TestApp app({.start_session = false});
    app.runtime().fail("xrCreateHandTrackerEXT", XR_ERROR_FEATURE_UNSUPPORTED, 3);
    app.start_session();
    XrAction grab = app.bind(kBoolean, "squeeze");
    app.attach_bound();
    app.play(both_hands(0.5));
    EXPECT_FALSE(app.get_boolean(grab).isActive);
    app.play(both_hands(1));
    app.hold(kRight, sim::fist());
    EXPECT_TRUE(app.get_boolean(grab).currentState);
}

}  // namespace
}  // namespace barehand::test
