// Each example in the guide does its job and presses nothing else. A test is named after its example's
// heading, and reads the JSON from the page.
#include <cctype>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "behaviour/probe.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using Presses = std::vector<std::string>;

/// "### A two-handed gun" gives "ATwoHandedGun".
std::string test_name_of(const std::string& heading) {
    std::string name;
    bool starts_word = true;
    for (const unsigned char letter : heading) {
        if (std::isalnum(letter) != 0) {
            name += static_cast<char>(starts_word ? std::toupper(letter) : letter);
        }
        starts_word = letter == ' ' || letter == '-';
    }
    return name;
}

/// The JSON under each heading that has any, by the name of its test.
std::map<std::string, std::vector<std::string>> examples_in_the_guide() {
    std::map<std::string, std::vector<std::string>> examples;
    for (const auto& page : std::filesystem::directory_iterator(source_dir() / "docs/guide")) {
        std::istringstream lines(read_file(page.path()));
        std::string name;
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with('#')) {
                name = test_name_of(line);
            } else if (line.starts_with("```json")) {
                std::string& example = examples[name].emplace_back();
                while (std::getline(lines, line) && line != "```") {
                    example += line + '\n';
                }
            }
        }
    }
    return examples;
}

/// Returns when the shape had been held for `seconds`.
double perform(sim::HandActor& hand, const sim::Shape& shape, double seconds = 0.4) {
    const double held_s = hand.shape(shape, 0.2).hold(seconds).now();
    hand.shape(sim::relaxed(), 0.2).hold(0.4);
    return held_s;
}

sim::Shape with_fingers_bent(float bend_deg) {
    sim::Shape shape = sim::relaxed();
    for (const Finger finger : {kIndex, kMiddle, kRing, kLittle}) {
        sim::angles_of(shape, finger).segment<3>(sim::kBaseBend) = bend_deg * Vec3(0.35F, 0.4F, 0.25F);
    }
    return shape;
}

class Recipes : public testing::Test {
protected:
    Recipes() {
        story_.left.hold(0.5);
        story_.right.hold(0.5);
    }

    void TearDown() override {
        EXPECT_EQ(used_.size(), examples_.size()) << "each example under the heading must be tried";
        EXPECT_TRUE(has_checked_presses_);
    }

    std::string example(std::size_t index = 0) {
        used_.insert(index);
        return examples_.at(index);
    }

    /// Plays the story, in which just these inputs must be pressed, each time and in this order.
    Seen expect_presses(const Presses& meant, const Options& options) {
        has_checked_presses_ = true;
        Seen seen = watch(story_, options);
        EXPECT_EQ(seen.pressed(), meant);
        return seen;
    }
    Seen expect_presses(const Presses& meant, std::size_t index = 0) {
        return expect_presses(meant, {.config = example(index)});
    }

    /// Shakes a hand from side to side by 8 mm, at 5 Hz.
    static void tremble(sim::HandActor& hand, int cycles) {
        for (int swing = 0; swing < 2 * cycles; ++swing) {
            hand.move_by({swing % 2 == 0 ? 0.008F : -0.008F, 0, 0}, 0.1);
        }
    }

    sim::Story story_;
    sim::HandActor& left_ = story_.left;
    sim::HandActor& right_ = story_.right;

private:
    std::vector<std::string> examples_ =
        examples_in_the_guide()[testing::UnitTest::GetInstance()->current_test_info()->name()];
    std::set<std::size_t> used_;
    bool has_checked_presses_ = false;
};

Vec3 joint_place(const Seen& seen, Side side, JointId joint, double time_s) {
    return seen.hand(side, time_s).joints[joint].pose.position;
}

/// How far the wrist that the app sees moves in the second before `end_s`.
float wrist_travel_m(const Seen& seen, Side side, double end_s) {
    float travel_m = 0;
    for (const trace::Frame* frame = &seen.at(end_s - 1); frame != &seen.at(end_s); ++frame) {
        travel_m += (frame[1].hands[side].joints[kWrist].pose.position -
                     frame[0].hands[side].joints[kWrist].pose.position)
                        .norm();
    }
    return travel_m;
}

TEST(EveryRecipe, HasATest) {
    std::set<std::string> tested;
    const testing::UnitTest& program = *testing::UnitTest::GetInstance();
    for (int index = 0; index < program.total_test_suite_count(); ++index) {
        const testing::TestSuite& suite = *program.GetTestSuite(index);
        for (int test = 0; std::string_view(suite.name()) == "Recipes" && test < suite.total_test_count();
             ++test) {
            tested.insert(suite.GetTestInfo(test)->name());
        }
    }
    std::set<std::string> written;
    for (const auto& entry : examples_in_the_guide()) {
        written.insert(entry.first);
    }
    EXPECT_THAT(tested, testing::ContainerEq(written));
}

/// Open hands that relax into recorded resting poses, and then a recording of a hand that waits.
std::vector<trace::Frame> recorded_rest() {
    sim::Story story({.rate_hz = 45});
    for (const Side side : kSides) {
        story.hand(side).shape(sim::flat()).hold(2).lose(2);
    }
    for (const trace::Frame& pose : read_frames(shared_traces() / "static-quest-handyjs/poses.jsonl")) {
        for (const Side side : kSides) {
            if (pose.hands[side].label == "rest") {
                story.edit(1, 2, [side, rest = pose.hands[side].joints](trace::Frame& frame) {
                    sim::take_fingers(rest, frame.hands[side].joints);
                });
            }
        }
    }
    std::vector<trace::Frame> frames = story.frames();
    const Time start = frames.back().t + std::chrono::milliseconds(20);
    for (trace::Frame& frame : read_frames(shared_traces() / "../more-traces/leap-leapjs/waiting.jsonl")) {
        frame.t += start;
        frames.push_back(std::move(frame));
    }
    return frames;
}

TEST(EveryRecipe, LeavesARealRestingHandAlone) {
    if (!std::filesystem::is_directory(shared_traces() / "../more-traces")) {
        GTEST_SKIP() << "no recordings in and beside " << shared_traces() << "; set BAREHAND_TRACES";
    }
    const std::vector<trace::Frame> frames = recorded_rest();
    const auto pressed_with = [&](const std::string& config) {
        // What a cockpit holds for as long as the hand is there is no press.
        return watch(frames, {.config = R"({"while_present": null})",
                              .files = {{"config/barehand/config.json", config}}})
            .pressed();
    };
    for (const auto& [name, examples] : examples_in_the_guide()) {
        for (const std::string& example : examples) {
            EXPECT_THAT(pressed_with(example), testing::IsEmpty()) << name;
        }
    }
    EXPECT_THAT(pressed_with(R"({"gestures": {"fist": {"curl": {"on_deg": 80}}}})"),
                testing::Contains("right squeeze/value"));
}

TEST_F(Recipes, LoosenAThreshold) {
    const double rested_s = perform(right_, with_fingers_bent(100));
    perform(right_, with_fingers_bent(115));
    expect_presses({}, Options{});
    const Seen seen = expect_presses({"right squeeze/value"});
    EXPECT_EQ(seen.input(kRight, "squeeze/value", right_.now()), 0);
    EXPECT_LT(seen.input(kRight, "squeeze/value", rested_s), 0.1F);
}

TEST_F(Recipes, RemoveOneBinding) {
    perform(right_, sim::pinch(kLittle));
    perform(right_, sim::pinch(kRing));
    expect_presses({"right a/click"});
}

TEST_F(Recipes, PutAButtonOnAnotherGesture) {
    perform(right_, sim::peace());
    perform(right_, sim::pinch(kRing));
    expect_presses({"right a/click", "right a/click"});
}

TEST_F(Recipes, MakeAPinchHarderToSetOff) {
    perform(right_, sim::pinch(kIndex, 9));
    const double touching_s = perform(right_, sim::pinch());
    expect_presses({"right trigger/value", "right trigger/value"}, Options{});
    EXPECT_EQ(expect_presses({"right trigger/value"}).input(kRight, kTriggerPath, touching_s), 1);
}

TEST_F(Recipes, PinchWithThePalmTowardYou) {
    for (const Side side : kSides) {
        story_.hand(side)
            .at(0)
            .turn_to(sim::palm_to_face())
            .reach(kPalm, mirrored(side, {0.1F, 1.5F, -0.35F}));
        perform(story_.hand(side).hold(0.5), sim::pinch());
    }
    expect_presses({}, Options{});
    expect_presses({"left y/click"});
}

TEST_F(Recipes, IgnoreTheHeadsetsMenuGesture) {
    left_.edit(0.05, [](trace::Hand& hand) { hand.menu_pressed = true; }).hold(0.3);
    left_.shape(sim::flat(), 0.2).turn_to(sim::yaw_pitch_roll(-25), 0.4);
    const Joint wrist = left_.joints_at(left_.now())[kWrist];
    right_.at(left_.now()).shape(sim::flat(), 0.2).turn_to(sim::yaw_pitch_roll(75, -15), 0.4);
    const double tapped_s =
        right_.reach(kIndexTip, wrist.pose.position + Vec3(0, wrist.radius_m + 0.008F, 0), 0.6)
            .hold(0.6)
            .now();
    expect_presses({"left menu/click", "left menu/click"}, Options{});
    EXPECT_EQ(expect_presses({"left menu/click"}).input(kLeft, "menu/click", tapped_s), 1);
}

TEST_F(Recipes, EnableForListedAppsOnly) {
    perform(right_, sim::pinch());
    Options options{.files = {{"config/barehand/config.json", example(0)},
                              {"config/barehand/apps/listed.json", example(1)}}};
    expect_presses({}, options);
    options.app_name = "listed";
    expect_presses({"right trigger/value"}, options);
}

TEST_F(Recipes, StopAnAppFromActingOnYourPinchTwice) {
    const double pinching_s = perform(right_, sim::pinch());
    EXPECT_FALSE(expect_presses({"right trigger/value"}).hand(kRight, pinching_s).active);
}

TEST_F(Recipes, KeepHandsOutOfTheCockpitUntilYouRaiseThem) {
    right_.at(0).move_to({0.05F, 1.05F, -0.3F}).hold(0.5);
    const double flying_s = perform(right_, sim::fist());
    perform(right_.reach(kPalm, {0.12F, 1.5F, -0.45F}, 0.6).hold(0.5), sim::pinch());
    EXPECT_FALSE(expect_presses({"right trigger/value"}).controller(kRight, flying_s).active);
}

/// Where a cockpit's hands are awake.
void raise_both(sim::Story& story) {
    for (const Side side : kSides) {
        story.hand(side).at(0).reach(kPalm, mirrored(side, {0.12F, 1.5F, -0.45F})).hold(0.8);
    }
}

TEST_F(Recipes, LeaveTheHandOnTheStickAlone) {
    raise_both(story_);
    const double right_pinching_s = perform(right_, sim::pinch());
    perform(left_.at(right_.now()), sim::pinch());
    const Seen seen = expect_presses({"left squeeze/value", "left thumbstick/y"});
    EXPECT_FALSE(seen.controller(kRight, right_pinching_s).active);
}

TEST_F(Recipes, UseBothHandsAtOnce) {
    raise_both(story_);
    perform(left_, sim::pinch(), 0.6);
    const double both_s = perform(right_.hold(0.1), sim::pinch());
    const Seen seen = expect_presses(
        {"left squeeze/value", "right squeeze/value", "left thumbstick/y", "right thumbstick/y"});
    EXPECT_EQ(seen.input(kLeft, "thumbstick/y", both_s), -1);
}

TEST_F(Recipes, AKnob) {
    const double anticlockwise_s = perform(right_, sim::pinch(kRing), 0.8);
    const double clockwise_s = perform(right_, sim::pinch(kLittle), 0.8);
    const Seen seen = expect_presses({"right trigger/value", "right trigger/value"});
    const auto roll_before = [&](double time_s) {
        const auto aim_at = [&](double at_s) { return seen.controller(kRight, at_s).aim->orientation; };
        return to_degrees(to_rotation_vector(aim_at(time_s - 0.5).conjugate() * aim_at(time_s)).z());
    };
    EXPECT_NEAR(roll_before(anticlockwise_s), 30, 3);
    EXPECT_NEAR(roll_before(clockwise_s), -30, 3);

    const Seen clicks = expect_presses(Presses(8, "right thumbstick/x"), 1);
    for (const app::Press& click : clicks.presses) {
        EXPECT_EQ(clicks.input(kRight, click.input, click.from_s + 0.005),
                  click.from_s < anticlockwise_s + 0.3 ? -1 : 1);
    }
}

TEST_F(Recipes, ALever) {
    left_.at(0).reach(kPalm, {-0.25F, 1.15F, -0.2F}).hold(0.5).shape(sim::fist(), 0.2).hold(0.3);
    left_.move_by({0, 0, -0.27F}, 0.5).hold(0.3).shape(sim::relaxed(), 0.2).hold(0.3);
    left_.move_by({0, 0.2F, 0.1F}, 0.5).lose(3);
    const Seen seen = expect_presses({"left thumbstick/y", "left thumbstick/y"});
    EXPECT_NEAR(seen.input(kLeft, "thumbstick/y", 1), -1, 0.1);
    EXPECT_NEAR(seen.input(kLeft, "thumbstick/y", left_.now() - 0.1), 0.8, 0.1);
}

TEST_F(Recipes, AnOpenVRGamePointsTooHigh) {
    const double clicking_s = perform(right_, sim::pinch());
    const Seen seen = expect_presses({"right trigger/value"}, {.config = example(), .engine_name = "XRizer"});
    const Quat raw_pose =
        seen.controller(kRight, clicking_s).grip->orientation * sim::yaw_pitch_roll(0, -20.6F);
    EXPECT_LT(degrees_between(forward_of(raw_pose), ray_of(seen, kRight, clicking_s)), 0.5F);
}

TEST_F(Recipes, KeepAnOpenVRGamesControllerOnThePalm) {
    const double clicking_s = perform(right_, sim::pinch());
    const auto grip_with = [&](const Options& options) {
        return expect_presses({"right trigger/value"}, options)
            .controller(kRight, clicking_s)
            .grip->orientation;
    };
    const Quat on_palm = grip_with({});
    EXPECT_GT(grip_with({.engine_name = "XRizer"}).angularDistance(on_palm), from_degrees(5));
    EXPECT_LT(grip_with({.config = example(), .engine_name = "XRizer"}).angularDistance(on_palm),
              from_degrees(0.1F));
}

TEST_F(Recipes, TurnSmoothlyInsteadOfInSteps) {
    right_.shape(sim::pinch(kMiddle), 0.2).hold(0.5);
    const double halfway_s = right_.move_by({0.0375F, 0, 0}, 0.4).hold(0.4).now();
    right_.move_by({0.04F, 0, 0}, 0.4).hold(1);
    const Seen seen = expect_presses({"right thumbstick/x"});
    EXPECT_NEAR(seen.input(kRight, "thumbstick/x", halfway_s), 0.25, 0.07);
    EXPECT_NEAR(seen.input(kRight, "thumbstick/x", right_.now()), 1, 0.01);
}

TEST_F(Recipes, WalkWithTheThumb) {
    const sim::Shape resting = with_thumb_on(sim::thumbs_up(), kIndex);
    left_.shape(resting, 0.2).hold(0.8).shape(with_thumb_slid(resting, {0, 14}), 0.2).hold(0.5);
    const double walking_s = left_.now();
    left_.shape(resting, 0.2).hold(0.3).shape(sim::relaxed(), 0.2).hold(0.4);
    perform(left_, sim::pinch(kMiddle), 0.1);
    perform(left_, sim::pinch(kMiddle), 0.8);
    const Seen seen = expect_presses({"left thumbstick/y", "left thumbstick/click", "left squeeze/value"});
    EXPECT_GT(seen.input(kLeft, "thumbstick/y", walking_s), 0.8F);
}

TEST_F(Recipes, MuteByCoveringYourMouth) {
    left_.at(0).shape(sim::flat()).turn_to(sim::palm_to_face()).hold(1);
    left_.reach(kPalm, {0, 1.5F, -0.12F}, 0.5).hold(2);
    EXPECT_EQ(expect_presses({"left y/click"}).input(kLeft, "y/click", left_.now()), 0);
}

TEST_F(Recipes, StopFingersFromFidgetingInsideWhatTheyHold) {
    const double holding_s = right_.shape(sim::fist(), 0.2).hold(0.6).now();
    sim::Shape fidget = sim::point();
    sim::angles_of(fidget, kRing)[sim::kMiddleBend] -= 40;
    right_.shape(fidget, 0.3).hold(0.4);
    const Seen seen = expect_presses({"right squeeze/value"});
    const auto moved_m = [&](JointId joint) {
        return (joint_place(seen, kRight, joint, right_.now()) - joint_place(seen, kRight, joint, holding_s))
            .norm();
    };
    EXPECT_LT(moved_m(kRingTip), 0.001F);
    EXPECT_GT(moved_m(kIndexTip), 0.05F);
}

TEST_F(Recipes, ATwoHandedGun) {
    const Vec3 rear(0.1F, 1.35F, -0.2F);
    const Vec3 front(0.02F, 1.35F, -0.5F);
    right_.at(0).turn_to(sim::palm_inward()).reach(kPalm, rear).hold(0.5).shape(sim::fist(), 0.2);
    left_.at(0).turn_to(sim::palm_inward()).reach(kPalm, front).hold(1).shape(sim::fist(), 0.2).hold(0.3);
    left_.move_by({0, 0.15F, 0}, 0.4).hold(0.4);
    const Seen seen = expect_presses({"right squeeze/value", "left squeeze/value"});
    EXPECT_LT(degrees_between(ray_of(seen, kRight, left_.now()), left_.place_of(kPalm) - rear), 6);
}

TEST_F(Recipes, MaskAFinger) {
    sim::Shape stiff = sim::point();
    sim::angles_of(stiff, kLittle) = sim::flat().col(static_cast<Eigen::Index>(kLittle));
    perform(right_, stiff);
    perform(right_, sim::pinch(kLittle));
    expect_presses({"right b/click"}, Options{});
    expect_presses({"right squeeze/value"});
}

TEST_F(Recipes, StrongSmoothingOnOneHand) {
    tremble(left_, 10);
    tremble(right_, 10);
    const Seen seen = expect_presses({});
    EXPECT_LT(3 * wrist_travel_m(seen, kRight, right_.now()), wrist_travel_m(seen, kLeft, right_.now()));
}

TEST_F(Recipes, HoldThingsWithoutKeepingAFist) {
    perform(right_, sim::fist());
    const double open_s = right_.hold(0.5).now();
    perform(right_, sim::fist());
    const Seen seen = expect_presses({"right squeeze/value"});
    EXPECT_EQ(seen.input(kRight, "squeeze/value", open_s), 1);
    EXPECT_EQ(seen.input(kRight, "squeeze/value", right_.now()), 0);
}

TEST_F(Recipes, PointWithYourEyesOrYourHead) {
    const Quat look = sim::yaw_pitch_roll(30, 10);
    story_.head.turn_to(look, 0.4);
    const double clicking_s = perform(right_.at(0).move_to({0.15F, 0.85F, -0.15F}).hold(1.2), sim::pinch());
    const Seen seen = expect_presses({"right trigger/value"});
    EXPECT_LT(degrees_between(ray_of(seen, kRight, clicking_s), forward_of(look)), 2);
}

TEST_F(Recipes, AimWithOneHandAndClickWithTheOther) {
    perform(right_, sim::pinch());
    const double clicking_s =
        perform(left_.at(0).move_to({-0.25F, 0.8F, 0.05F}).at(right_.now()), sim::pinch());
    EXPECT_EQ(expect_presses({"right trigger/value"}).input(kRight, kTriggerPath, clicking_s), 1);
}

TEST_F(Recipes, PlayWithOneHand) {
    right_.at(0).from_now([](trace::Hand& hand) { hand = {}; });
    perform(left_, sim::thumb_in(), 0.7);
    for (int twice = 0; twice < 2; ++twice) {
        perform(left_, sim::thumb_in(), 2.3);
        perform(left_, sim::peace(), 0.7);
        perform(left_, sim::pinch());
    }
    expect_presses({"left menu/click", "right trigger/value"}, 0);
    expect_presses({"left menu/click", "right trigger/value"}, 1);
}

TEST_F(Recipes, TestYourBindingsForAnotherController) {
    perform(right_, sim::pinch());
    expect_presses({"right trigger/value"});
    for (const std::string& wanted : {kValveIndex, kVive}) {
        TestApp app({.config = example()});
        const XrAction trigger = app.bind(kFloat, "trigger/value", kTouch);
        app.bind(trigger, "trigger/value", kVive);
        app.bind(trigger, "trigger/value", wanted);
        app.attach_bound();
        app.hold(kRight, sim::pinch());
        EXPECT_EQ(app.profile(kRight), wanted);
        EXPECT_EQ(app.get_float(trigger, kRight).currentState, 1);
    }
}

TEST_F(Recipes, WorkOneInputByItsPath) {
    perform(right_, sim::fist());
    expect_presses({});
    TestApp app({.config = example()});
    const XrAction force = app.bind(kFloat, "trackpad/force", kValveIndex);
    const XrAction squeeze = app.bind(kFloat, "squeeze/value", kValveIndex);
    app.attach_bound();
    app.hold(kRight, with_fingers_bent(140));
    EXPECT_NEAR(app.get_float(force, kRight).currentState, 0.5, 0.1);
    app.hold(kRight, sim::fist());
    EXPECT_EQ(app.get_float(force, kRight).currentState, 1);
    EXPECT_EQ(app.get_float(squeeze, kRight).currentState, 0);
}

TEST_F(Recipes, CompareFilters) {
    tremble(left_, 30);
    const double filtered_s = right_.hold(1.5).now();
    perform(right_, sim::peace());
    const double unfiltered_s = right_.hold(1).now();
    perform(right_, sim::peace());
    const Seen seen = expect_presses({});
    const Seen raw = watch(story_, {.layer = false});
    const float raw_m = wrist_travel_m(raw, kLeft, unfiltered_s);
    EXPECT_NEAR(wrist_travel_m(seen, kLeft, unfiltered_s), raw_m, 0.001F);
    EXPECT_LT(wrist_travel_m(seen, kLeft, filtered_s), raw_m / 2);
    EXPECT_LT(wrist_travel_m(seen, kLeft, left_.now()), raw_m / 2);
    EXPECT_NE(wrist_travel_m(seen, kLeft, filtered_s), wrist_travel_m(watch(story_), kLeft, filtered_s));
}

}  // namespace
}  // namespace barehand::test
