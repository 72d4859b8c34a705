// The recipes that depend on places and timing do what docs/recipes.md says, with simulated hands.
#include <gmock/gmock.h>

#include "support/seen.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Options recipe(const std::string& heading) {
    const std::string page = read_file(source_dir() / "docs/recipes.md");
    const std::string example = page.substr(page.find("```json", page.find("### " + heading + "\n")));
    const std::size_t start = example.find('{');
    return {.config = example.substr(start, example.find("```", start) - start)};
}

TEST(Recipes, TheLeverSlidesAndStaysWhereItIsLeft) {
    sim::Story story;
    story.left.reach(kPalm, {-0.25F, 1.15F, -0.2F}).hold(0.5).shape(sim::fist(), 0.2).hold(0.3);
    story.left.move_by({0, 0, -0.225F}, 0.5).hold(0.3).shape(sim::relaxed(), 0.2).hold(0.3);
    story.left.move_by({0, 0.2F, 0.1F}, 0.5).hold(0.2);
    const Seen seen = watch(story, recipe("A lever"));
    EXPECT_NEAR(seen.input(kLeft, "thumbstick/y", 1), -1, 0.1);
    EXPECT_NEAR(seen.input(kLeft, "thumbstick/y", story.duration_s()), 0.5, 0.1);
    EXPECT_THAT(seen.presses_of(kLeft, "squeeze/value"), IsEmpty());
}

TEST(Recipes, APinchWithThePalmToTheFacePressesOnlyWhatAsksForIt) {
    sim::Story story;
    for (const Side side : kSides) {
        story.hand(side).turn_to(sim::palm_to_face()).reach(kPalm, {mirror_sign(side) * 0.1F, 1.5F, -0.35F});
        story.hand(side).hold(0.5).shape(sim::pinch(), 0.2).hold(0.5);
    }
    EXPECT_THAT(watch(story).pressed(), IsEmpty());
    EXPECT_THAT(watch(story, recipe("Pinch with the palm toward you")).pressed(),
                ElementsAre("left y/click"));
}

TEST(Recipes, TheHeadsetsMenuGestureCanBeUnbound) {
    sim::Story story;
    story.left.hold(0.5).edit(0.05, [](trace::Hand& hand) { hand.menu_pressed = true; }).hold(0.3);
    EXPECT_THAT(watch(story).pressed(), ElementsAre("left menu/click"));
    EXPECT_THAT(watch(story, recipe("Ignore the headset's menu gesture")).pressed(), IsEmpty());
}

TEST(Recipes, TheKnobIsGrippedAndTurned) {
    sim::Story story;
    story.right.hold(0.5).shape(sim::pinch(kLittle), 0.2).hold(2);
    const Seen seen = watch(story, recipe("A knob"));
    EXPECT_THAT(seen.pressed(), ElementsAre("right trigger/value"));
    const auto aim_at = [&](double time_s) { return seen.controller(kRight, time_s).aim->orientation; };
    EXPECT_NEAR(to_rotation_vector(aim_at(1.5).conjugate() * aim_at(2.5)).z(), from_degrees(-60), 0.05);
}

TEST(Recipes, CoveringTheMouthPressesYOnce) {
    sim::Story story;
    story.left.shape(sim::flat()).turn_to(sim::palm_to_face()).hold(1);
    story.left.reach(kPalm, {0, 1.5F, -0.12F}, 0.5).hold(2);
    const Seen seen = watch(story, recipe("Mute by covering your mouth"));
    ASSERT_THAT(seen.pressed(), ElementsAre("left y/click"));
    EXPECT_EQ(seen.input(kLeft, "y/click", story.duration_s()), 0);
}

TEST(Recipes, TheTwoHandedGunPointsFromHandToHand) {
    const Vec3 rear(0.1F, 1.35F, -0.2F);
    const Vec3 front(0.02F, 1.35F, -0.5F);
    sim::Story story;
    story.right.turn_to(sim::palm_inward()).reach(kPalm, rear).hold(0.5).shape(sim::fist(), 0.2);
    story.left.turn_to(sim::palm_inward()).reach(kPalm, front).hold(1).shape(sim::fist(), 0.2).hold(0.3);
    story.left.move_by({0, 0.15F, 0}, 0.4).hold(0.4);
    const Seen seen = watch(story, recipe("A two-handed gun"));
    EXPECT_LT(angle_between(forward_of(seen.controller(kRight, story.duration_s()).aim->orientation),
                            story.left.place_of(kPalm) - rear),
              from_degrees(6));
}

TEST(Recipes, OneFistTakesHoldAndTheNextLetsGo) {
    sim::Story story;
    story.right.hold(0.5);
    for (int fists = 0; fists < 2; ++fists) {
        story.right.shape(sim::fist(), 0.2).hold(0.3).shape(sim::relaxed(), 0.2).hold(0.8);
    }
    const Seen seen = watch(story, recipe("Hold things without keeping a fist"));
    EXPECT_GT(seen.input(kRight, "squeeze/value", 1.9), 0.9);
    EXPECT_EQ(seen.input(kRight, "squeeze/value", 3.4), 0);
}

TEST(Recipes, AHandThatHangsDownClicksForTheOther) {
    sim::Story story;
    story.right.hold(0.1);
    story.left.move_to({-0.25F, 0.8F, 0.05F}).hold(0.5).shape(sim::pinch(), 0.2).hold(0.4);
    EXPECT_THAT(watch(story, recipe("Aim with one hand and click with the other")).pressed(),
                ElementsAre("right trigger/value"));
}

TEST(Recipes, TheLeftHandAloneOpensTheMenu) {
    sim::Story story;
    story.left.hold(0.5).shape(sim::peace(), 0.2).hold(0.6);
    EXPECT_THAT(watch(story, recipe("Play with the left hand alone")).pressed(),
                ElementsAre("left menu/click"));
}

}  // namespace
}  // namespace barehand::test
