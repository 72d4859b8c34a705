// One simulated hand works both controllers.
#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::IsEmpty;

const Options kOneHanded{.config = R"({"extends": "one-handed"})"};

std::string input_of(Side side, const std::string& path) { return std::string(name_of(side)) + " " + path; }

sim::HandActor& hold_and_relax(sim::HandActor& hand, const sim::Shape& shape, double seconds = 0.4) {
    return hand.shape(shape, 0.2).hold(seconds).shape(sim::relaxed(), 0.2).hold(0.4);
}

sim::HandActor& switch_controllers(sim::HandActor& hand) { return hold_and_relax(hand, sim::peace(), 0.7); }

sim::HandActor& drag_with(sim::HandActor& hand, const sim::Shape& shape, const Vec3& way) {
    hand.shape(shape, 0.2).hold(0.4).move_by(0.08F * way, 0.3).hold(0.2);
    return hand.shape(sim::relaxed(), 0.2).hold(0.3).move_by(-0.08F * way, 0.3);
}

/// Both controllers are there from `from_s` on, and move no faster than an arm.
void expect_two_smooth_controllers(const Seen& seen, double from_s, bool must_be_tracked = true) {
    for (const trace::Frame* frame = &seen.at(from_s); frame != &seen.frames.back(); ++frame) {
        for (const Side side : kSides) {
            const trace::SeenController& now = frame[0].hands[side].controller;
            const trace::SeenController& next = frame[1].hands[side].controller;
            SCOPED_TRACE(input_of(side, std::to_string(trace::to_seconds(frame->t))));
            ASSERT_TRUE(now.active && now.grip && (now.tracked || !must_be_tracked) && now.aim && next.grip &&
                        next.aim);
            ASSERT_LT((next.grip->position - now.grip->position).norm(), 0.03F);
            ASSERT_LT(next.aim->orientation.angularDistance(now.aim->orientation), from_degrees(6));
        }
    }
}

class OneHanded : public testing::TestWithParam<Side> {
protected:
    const Side own_ = GetParam();
    const Side far_ = other(own_);
    sim::Story story_{{.rate_hz = 72, .noise_mm = 0.5F}};
    sim::HandActor& hand_ = story_.hand(own_).hold(0.6);
    sim::HandActor& stump_ = story_.hand(far_);
};

INSTANTIATE_TEST_SUITE_P(EitherHand, OneHanded, testing::ValuesIn(kSides),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST_P(OneHanded, EveryControlOfBothControllersIsPressedAlone) {
    std::vector<std::string> meant;
    for (const Side held : {own_, far_}) {
        hold_and_relax(hand_, sim::pinch());
        hold_and_relax(hand_, sim::fist());
        hold_and_relax(hand_, sim::pinch(kRing));
        hold_and_relax(hand_, sim::pinch(kLittle));
        hold_and_relax(hand_, sim::pinch(kMiddle), 0.1);
        hold_and_relax(hand_, sim::thumb_in(), 0.7);
        meant.insert(meant.end(), {input_of(held, "trigger/value"), input_of(held, "squeeze/value"),
                                   input_of(held, held == kLeft ? "x/click" : "a/click"),
                                   input_of(held, held == kLeft ? "y/click" : "b/click"),
                                   input_of(held, "thumbstick/click"), "left menu/click"});
        for (const auto& [shape, side] :
             {std::pair(sim::pinch(kMiddle), held), {sim::horns(), other(held)}}) {
            drag_with(hand_, shape, Vec3::UnitX());
            drag_with(hand_, shape, -Vec3::UnitZ());
            meant.insert(meant.end(), {input_of(side, "thumbstick/x"), input_of(side, "thumbstick/y")});
        }
        switch_controllers(hand_);
    }
    hold_and_relax(hand_, sim::pinch());
    meant.push_back(input_of(own_, "trigger/value"));

    const Seen seen = watch(story_, kOneHanded);
    EXPECT_THAT(seen.pressed(), ElementsAreArray(meant));
    for (const app::Press& press : seen.presses) {
        ASSERT_LT(press.to_s.value_or(sim::kForever), press.from_s + 1) << app::describe(press);
        EXPECT_GT(seen.input(press.side, press.input, (press.from_s + *press.to_s) / 2), 0.9F)
            << app::describe(press);
    }
    expect_two_smooth_controllers(seen, 0.1);
}

TEST_P(OneHanded, ItsOwnGesturesSuitOtherHandsAndAFlickeringTracker) {
    for (const float scale : {0.8F, 1.2F}) {
        sim::Story story({.tracker_hz = 30, .noise_mm = 1, .hand_scale = scale});
        sim::HandActor& hand = story.hand(own_).hold(0.6);
        switch_controllers(hand.shape(sim::fist(), 0.2).hold(0.4));
        drag_with(hold_and_relax(hand, sim::thumb_in(), 0.7), sim::horns(), Vec3::UnitX());
        for (int twice = 0; twice < 2; ++twice) {
            hold_and_relax(hold_and_relax(hand, sim::thumb_in(), 2.4), sim::pinch());
        }
        for (int flicker = 1; 0.37 * flicker < story.duration_s(); ++flicker) {
            hand.at(0.37 * flicker).lose(std::min(0.05, story.duration_s() - hand.now()));
        }
        EXPECT_THAT(watch(story, kOneHanded).pressed(),
                    ElementsAre(input_of(own_, "squeeze/value"), "left menu/click",
                                input_of(own_, "thumbstick/x"), input_of(far_, "trigger/value")))
            << scale;
    }
}

TEST_P(OneHanded, AChangeToOrFromItsOwnShapesPressesNothingOnTheWay) {
    const std::vector<std::pair<sim::Shape, std::string>> others{
        {sim::flat(), "nothing"},      {sim::fist(), "squeeze"},         {sim::thumbs_up(), "squeeze"},
        {sim::pinch(), "trigger"},     {sim::pinch(kMiddle), "nothing"}, {sim::pinch(kRing), "[ax]/"},
        {sim::pinch(kLittle), "[by]/"}};
    for (const auto& [shape, meant] : others) {
        sim::Story story({.rate_hz = 60, .noise_mm = 0.7F});
        sim::HandActor& hand = story.hand(own_).hold(0.6);
        for (const double change_s : {0.15, 0.5}) {
            for (const sim::Shape& own_shape : {sim::peace(), sim::horns(), sim::thumb_in()}) {
                hand.shape(shape, change_s).hold(0.7).shape(own_shape, change_s).hold(0.7);
            }
        }
        hand.shape(shape, 0.5).hold(0.7);
        std::vector<std::string> pressed = watch(story, kOneHanded).pressed();
        EXPECT_EQ(std::erase(pressed, "left menu/click"), 2) << meant;
        EXPECT_THAT(pressed, testing::Each(testing::ContainsRegex(" " + meant)));
    }
}

TEST_P(OneHanded, APausePressesNothingAndLetsGoOfWhatIsKept) {
    switch_controllers(hand_.shape(sim::fist(), 0.2).hold(0.4));
    const double paused_s = hold_and_relax(hand_, sim::thumb_in(), 2.3).now();
    switch_controllers(hold_and_relax(hand_, sim::pinch()));
    hold_and_relax(hand_, sim::thumb_in(), 2.3);
    const double resumed_s = hand_.now();
    hold_and_relax(hand_, sim::pinch());
    const Seen seen = watch(story_, kOneHanded);
    ASSERT_THAT(seen.pressed(),
                ElementsAre(input_of(own_, "squeeze/value"), input_of(far_, "trigger/value")));
    EXPECT_LT(seen.presses[0].to_s.value_or(sim::kForever), paused_s);
    EXPECT_GT(seen.presses[1].from_s, resumed_s);
}

TEST_P(OneHanded, TheSecondControllerRestsBesideTheWaistAndIsTracked) {
    const Seen seen = watch(story_, kOneHanded);
    EXPECT_LT((grip_place(seen, far_, 0.5) - mirrored(far_, {0.2F, 1.15F, -0.3F})).norm(), 0.05F);
    EXPECT_LT(degrees_between(ray_of(seen, far_, 0.5), -Vec3::UnitZ()), 40);
    expect_two_smooth_controllers(seen, 0.1);
}

TEST_P(OneHanded, TheSecondControllerIsAimedByTheHandAndStaysWhereItIsLeft) {
    switch_controllers(hand_).reach(kPalm, mirrored(far_, {0.15F, 1.5F, -0.4F}), 0.8).hold(0.4);
    const double placed_s = hand_.now();
    switch_controllers(hand_).move_by(mirrored(own_, {0.3F, -0.1F, 0}), 0.6);
    // Looking at the parked controller and reaching for it must not move it away.
    story_.head.at(hand_.now()).turn_by(sim::yaw_pitch_roll(mirror_sign(own_) * 40), 0.6);
    hand_.move_by(mirrored(far_, {0.3F, 0, 0}), 0.6).hold(1);
    const Seen seen = watch(story_, kOneHanded);
    const Seen plain = watch(story_);
    EXPECT_LT((grip_place(seen, far_, placed_s) - grip_place(plain, own_, placed_s)).norm(), 0.001F);
    EXPECT_LT(degrees_between(ray_of(seen, far_, placed_s), ray_of(plain, own_, placed_s)), 2);
    EXPECT_LT((grip_place(seen, far_, hand_.now()) - grip_place(seen, far_, placed_s)).norm(), 0.01F);
    EXPECT_LT(degrees_between(ray_of(seen, far_, hand_.now()), ray_of(seen, far_, placed_s)), 2);
    EXPECT_THAT(seen.pressed(), IsEmpty());
}

TEST_P(OneHanded, TheSecondControllerFollowsABodyThatWalksAndTurns) {
    const Pose change{sim::yaw_pitch_roll(90), {1, 0, 0}};
    story_.head.hold(0.6).move_by(change.position, 2).meanwhile().turn_by(change.orientation, 2).hold(2.5);
    hand_.move_to(change * hand_.pose_at(0).position, 2).meanwhile().turn_by(change.orientation, 2);
    const Seen seen = watch(story_, kOneHanded);
    EXPECT_LT((grip_place(seen, far_, story_.duration_s()) - change * grip_place(seen, far_, 0.5)).norm(),
              0.15F);
    expect_two_smooth_controllers(seen, 0.1);
}

TEST_P(OneHanded, WhatOneControllerHoldsStaysHeldWhileTheOtherIsUsed) {
    for (const double change_s : {0.1, 0.6}) {
        sim::Story story(kNoisy);
        sim::HandActor& hand = story.hand(own_).hold(0.6).shape(sim::fist(), 0.2).hold(0.4);
        hand.shape(sim::peace(), change_s).hold(0.7).shape(sim::relaxed(), 0.2).hold(0.4);
        switch_controllers(hold_and_relax(hold_and_relax(hand, sim::pinch()), sim::fist()));
        hold_and_relax(hand, sim::pinch(kRing));
        const double opens_s = hand.shape(sim::fist(), 0.2).hold(0.4).now();
        hand.shape(sim::relaxed(), 0.2).hold(0.5);
        const Seen seen = watch(story, kOneHanded);
        ASSERT_THAT(seen.pressed(),
                    ElementsAre(input_of(own_, "squeeze/value"), input_of(far_, "trigger/value"),
                                input_of(far_, "squeeze/value"),
                                input_of(own_, own_ == kLeft ? "x/click" : "a/click")));
        EXPECT_NEAR(seen.presses[0].to_s.value_or(0), opens_s + 0.2, 0.15);
    }
}

TEST_P(OneHanded, TheHandWalksWhileItHoldsAimsAndFires) {
    hand_.shape(sim::fist(), 0.2).hold(0.4).shape(sim::horns(), 0.2).hold(0.4);
    const double walking_s = hand_.move_by({0, 0, -0.08F}, 0.3).hold(0.2).now();
    const double aimed_s = hand_.move_by({0, 0.15F, 0}, 0.4).hold(0.2).now();
    sim::Shape firing = sim::horns();
    for (const Finger finger : {kThumb, kIndex}) {
        sim::angles_of(firing, finger) = sim::pinch().col(static_cast<Eigen::Index>(finger));
    }
    const double fired_s = hand_.shape(firing, 0.15).hold(0.3).now();
    hand_.shape(sim::horns(), 0.15).hold(0.3).shape(sim::fist(), 0.2).hold(0.6);
    const Seen seen = watch(story_, kOneHanded);
    ASSERT_THAT(seen.pressed(), ElementsAre(input_of(own_, "squeeze/value"), input_of(far_, "thumbstick/y"),
                                            input_of(own_, "trigger/value")));
    EXPECT_FALSE(seen.presses[0].to_s);
    EXPECT_GT(seen.presses[1].to_s.value_or(0), fired_s);
    EXPECT_GT(degrees_between(ray_of(seen, own_, walking_s), ray_of(seen, own_, aimed_s)), 10);
}

TEST_P(OneHanded, TheHornsWithABentIndexAreNoFist) {
    sim::Shape bent = sim::horns();
    sim::angles_of(bent, kIndex) = sim::fist().col(static_cast<Eigen::Index>(kIndex));
    hand_.shape(sim::horns(), 0.2).hold(0.5).shape(bent, 0.15).hold(0.5).shape(sim::horns(), 0.15).hold(1);
    const double closing_s = hand_.now();
    hold_and_relax(hand_, sim::fist(), 0.8);
    const Seen seen = watch(story_, kOneHanded);
    ASSERT_THAT(seen.pressed(), ElementsAre(input_of(own_, "squeeze/value")));
    EXPECT_GT(seen.presses[0].from_s, closing_s);
}

TEST_P(OneHanded, OneFistTurnsTheToggleOfTheControllerThatIsHeld) {
    switch_controllers(hold_and_relax(hand_, sim::fist()));
    switch_controllers(hold_and_relax(hand_, sim::fist()));
    const double own_back_s = hand_.now();
    switch_controllers(hold_and_relax(hand_, sim::fist()));
    const double far_back_s = hand_.now();
    hold_and_relax(hand_, sim::fist());
    const Seen seen = watch(story_, {.config = R"({"extends": "one-handed", "bindings": {"squeeze": "grab"},
                                      "gestures": {"grab": {"gesture": "fist", "mode": "toggle"}}})"});
    ASSERT_THAT(seen.pressed(),
                ElementsAre(input_of(own_, "squeeze/value"), input_of(far_, "squeeze/value")));
    EXPECT_NEAR(seen.presses[0].to_s.value_or(0), own_back_s + 0.2, 0.15);
    EXPECT_NEAR(seen.presses[1].to_s.value_or(0), far_back_s + 0.2, 0.15);
}

TEST_P(OneHanded, TheHornsSnapTheStickThatAPresetSnaps) {
    const double dragging_s = hand_.shape(sim::horns(), 0.2).hold(0.5).now();
    hand_.move_by({0.08F, 0, 0}, 1).hold(0.3);
    for (const std::string presets : {R"("one-handed", "social")", R"("shooter", "one-handed")"}) {
        const Seen seen = watch(story_, {.config = R"({"extends": [)" + presets + "]}"});
        bool is_analog = false;
        for (double time_s = dragging_s; time_s < hand_.now(); time_s += 0.02) {
            const float push = seen.input(far_, "thumbstick/x", time_s);
            is_analog = is_analog || (push > 0 && push < 0.9F);
        }
        EXPECT_THAT(seen.pressed(), ElementsAre(input_of(far_, "thumbstick/x"))) << presets;
        EXPECT_EQ(is_analog, far_ == kLeft) << presets;
    }
}

TEST_P(OneHanded, APilotHasAClickTheMenuAndThePause) {
    hand_.reach(kPalm, mirrored(own_, {0.08F, 1.5F, -0.4F}), 0.3).hold(0.5);
    hold_and_relax(hold_and_relax(hand_, sim::pinch()), sim::thumb_in(), 0.7);
    const double switched_s = switch_controllers(hand_).now();
    hold_and_relax(hold_and_relax(hold_and_relax(hand_, sim::pinch()), sim::thumb_in(), 2.4), sim::pinch());
    for (const auto& [presets, click] : {std::pair(R"("one-handed", "dcs")", "thumbstick/y"),
                                         {R"("dcs", "one-handed")", "thumbstick/y"},
                                         {R"("one-handed", "msfs")", "trigger/value"},
                                         {R"("msfs", "one-handed")", "trigger/value"}}) {
        const Seen seen = watch(story_, {.config = std::string(R"({"extends": [)") + presets + "]}"});
        std::vector<std::string> pressed = seen.pressed();
        std::erase_if(pressed, [](const std::string& input) { return input.ends_with("squeeze/value"); });
        EXPECT_THAT(pressed, ElementsAre(input_of(own_, click), "left menu/click", input_of(far_, click)))
            << presets;
        // To DCS, a squeeze says that the controller is in use.
        EXPECT_EQ(seen.input(own_, "squeeze/value", switched_s), 0) << presets;
    }
}

TEST_P(OneHanded, ABriefLossStopsTheStickAndItsEndPressesNothing) {
    switch_controllers(hand_).shape(sim::horns(), 0.2).hold(0.4).move_by({0, 0, -0.08F}, 0.3).hold(0.2);
    const double lost_s = hand_.now();
    for (const sim::Shape& shape : {sim::pinch(), sim::peace(), sim::thumb_in(), sim::fist()}) {
        hand_.lose(0.6).meanwhile().shape(shape, 0.2).hold(0.8).shape(sim::relaxed(), 0.2).hold(0.4);
    }
    hold_and_relax(hand_, sim::pinch());
    const Seen seen = watch(story_, kOneHanded);
    ASSERT_THAT(seen.pressed(), ElementsAre(input_of(own_, "thumbstick/y"), input_of(far_, "trigger/value")));
    EXPECT_NEAR(seen.presses[0].to_s.value_or(0), lost_s + 0.15, 0.15);
    expect_two_smooth_controllers(seen, 0.1, false);
}

TEST_P(OneHanded, ALongLossReleasesAllAndTheHandComesBackToTheSameController) {
    switch_controllers(hand_.shape(sim::fist(), 0.2).hold(0.4));
    const double gone_s = hand_.lose(2.5).now() - 0.1;
    hold_and_relax(hand_.hold(0.6), sim::pinch());
    const Seen seen = watch(story_, kOneHanded);
    ASSERT_THAT(seen.pressed(),
                ElementsAre(input_of(own_, "squeeze/value"), input_of(far_, "trigger/value")));
    EXPECT_LT(seen.presses[0].to_s.value_or(sim::kForever), gone_s);
    EXPECT_FALSE(seen.controller(kLeft, gone_s).active || seen.controller(kRight, gone_s).active);
}

TEST_P(OneHanded, AStumpThatIsTrackedNowAndThenPressesAndMovesNothing) {
    stump_.lose(hold_and_relax(hold_and_relax(hand_, sim::pinch()), sim::pinch()).now());
    for (const sim::Shape& misread : {sim::fist(), sim::pinch(), sim::peace()}) {
        hold_and_relax(stump_.move_by({0, 0.05F, 0}, 1.1), misread, 0.7).lose(2);
    }
    hold_and_relax(hand_.at(stump_.now()), sim::pinch());
    const Seen seen = watch(story_, kOneHanded);
    EXPECT_THAT(seen.pressed(), ElementsAreArray(std::vector(3, input_of(own_, "trigger/value"))));
    for (double time_s = 0.5; time_s < hand_.now(); time_s += 0.25) {
        EXPECT_LT((grip_place(seen, far_, time_s) - grip_place(seen, far_, 0.2)).norm(), 0.001F) << time_s;
    }
}

TEST_P(OneHanded, TheHandThatIsUsedTakesOverFromOneThatWasSeenFirst) {
    stump_.hold(3);
    hand_.at(0).lose(3).hold(1.2);
    for (int pinches = 0; pinches < 3; ++pinches) {
        hold_and_relax(hand_, sim::pinch());
    }
    const std::string trigger = input_of(own_, "trigger/value");
    EXPECT_THAT(watch(story_, kOneHanded).pressed(), ElementsAre(trigger));
    const Options named{.config = R"({"extends": "one-handed", "working_hand": ")" +
                                  std::string(name_of(own_)) + "\"}"};
    EXPECT_THAT(watch(story_, named).pressed(), ElementsAre(trigger, trigger, trigger));
}

TEST_P(OneHanded, AGlimpseOfTheWrongHandDoesNotShutTheRightOneOut) {
    stump_.hold(0.3).lose(10);
    hold_and_relax(hand_.at(0).lose(1).hold(1.5), sim::pinch());
    EXPECT_THAT(watch(story_, kOneHanded).pressed(), ElementsAre(input_of(own_, "trigger/value")));
}

TEST_P(OneHanded, AControllerThatIsOnButLiesIdleDoesNotTakeTheMissingSide) {
    stump_.pick_up().hold(0.05).put_down().at(0).lose(10);
    hold_and_relax(switch_controllers(hand_), sim::pinch());
    EXPECT_THAT(watch(story_, kOneHanded).pressed(), ElementsAre(input_of(far_, "trigger/value")));
}

TEST_P(OneHanded, ARealControllerInTheHandEndsASwitch) {
    switch_controllers(hand_).shape(sim::fist(), 0.2).pick_up().move_by({0, 0.1F, 0}, 0.5);
    const double pressing_s = hand_.press("trigger/value").hold(0.3).now();
    hand_.release("trigger/value").hold(0.2).switch_off().shape(sim::relaxed(), 0.2).hold(1);
    const double bare_s = hand_.now();
    hold_and_relax(hand_, sim::pinch());
    const Seen seen = watch(story_, kOneHanded);
    EXPECT_EQ(seen.input(own_, kTriggerPath, pressing_s - 0.05), 1);
    EXPECT_EQ(seen.input(far_, "squeeze/value", pressing_s), 0);
    EXPECT_EQ(seen.input(own_, kTriggerPath, bare_s + 0.5), 1);
    EXPECT_THAT(seen.presses_of(far_, kTriggerPath), IsEmpty());
}

TEST_P(OneHanded, ALossOfFocusLetsGoOfWhatIsKept) {
    const double away_s = switch_controllers(hand_.shape(sim::fist(), 0.2).hold(0.4)).now();
    story_.unfocus(away_s, away_s + 0.5);
    hold_and_relax(hand_.hold(1.2), sim::pinch());
    const Seen seen = watch(story_, kOneHanded);
    ASSERT_THAT(seen.pressed(),
                ElementsAre(input_of(own_, "squeeze/value"), input_of(far_, "trigger/value")));
    EXPECT_NEAR(seen.presses[0].to_s.value_or(0), away_s, 0.05);
}

TEST_P(OneHanded, ItWorksWithoutAHeadPose) {
    sim::Story story({.has_head = false});
    hold_and_relax(switch_controllers(story.hand(own_).hold(0.6)), sim::pinch());
    const Seen seen = watch(story, kOneHanded);
    EXPECT_THAT(seen.pressed(), ElementsAre(input_of(far_, "trigger/value")));
    EXPECT_NEAR((grip_place(seen, far_, 0.5) - grip_place(seen, own_, 0.5)).norm(), 0.4F, 0.05F);
}

TEST_P(OneHanded, ItCombinesWithOtherPresets) {
    hand_.reach(kPalm, mirrored(own_, {0.25F, 1.1F, -0.25F}), 0.3).hold(0.5);
    hold_and_relax(switch_controllers(hold_and_relax(hand_, sim::pinch(), 0.6)), sim::pinch(), 0.6);
    drag_with(hand_, sim::horns(), -Vec3::UnitZ() * 1.5F).hold(0.5);
    for (const std::string preset : {"tremor", "seated", "social", "shooter"}) {
        const Options both{.config = "one-handed",
                           .files = {{"config/barehand/config.json", R"({"extends": ")" + preset + "\"}"}}};
        EXPECT_THAT(watch(story_, both).pressed(),
                    ElementsAre(input_of(own_, "trigger/value"), input_of(far_, "trigger/value"),
                                input_of(own_, "thumbstick/y")))
            << preset;
    }
}

TEST_P(OneHanded, TheControllerThatIsTakenKeepsItsOwnBindings) {
    hold_and_relax(switch_controllers(hold_and_relax(hand_, sim::thumbs_up())), sim::thumbs_up());
    const Options options{.config = R"({"extends": "one-handed", "bindings": {"squeeze": null}, ")" +
                                    std::string(name_of(far_)) +
                                    R"(": {"bindings": {"trigger": "thumbs_up"}}})"};
    story_.hand(own_).at(0).turn_to(sim::palm_inward());
    EXPECT_THAT(watch(story_, options).pressed(), ElementsAre(input_of(far_, "trigger/value")));
}

TEST_P(OneHanded, ABindingFromTheOtherHandNeedsNoHandOfItsOwn) {
    hold_and_relax(hand_, sim::pinch());
    stump_.lose(hand_.now()).reach(kPalm, mirrored(far_, {0.2F, 1.5F, -0.4F})).hold(1).lose(5);
    hold_and_relax(hand_.hold(3.2), sim::pinch());
    const Seen seen = watch(story_, with_bindings(R"("trigger": {"gesture": "pinch", "hand": "other"})"));
    EXPECT_THAT(seen.pressed(),
                ElementsAre(input_of(far_, "trigger/value"), input_of(far_, "trigger/value")));
    EXPECT_LT((grip_place(seen, far_, 2.7) - mirrored(far_, {0.2F, 1.5F, -0.4F})).norm(), 0.03F);
    expect_two_smooth_controllers(seen, 0.1, false);
}

TEST_P(OneHanded, TheDefaultShowsNoControllerForAMissingHand) {
    hold_and_relax(switch_controllers(hand_), sim::pinch());
    const Seen seen = watch(story_);
    EXPECT_THAT(seen.pressed(), ElementsAre(input_of(own_, "trigger/value")));
    for (const trace::Frame& frame : seen.frames) {
        ASSERT_FALSE(frame.hands[far_].controller.active || frame.hands[far_].controller.grip);
    }
}

}  // namespace
}  // namespace barehand::test
