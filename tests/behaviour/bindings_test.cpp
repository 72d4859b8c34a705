// What a binding can do with a gesture, on simulated hands.
#include "behaviour/probe.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Lt;

/// The shape is complete at 0.5 s.
sim::Story story_holding(const sim::Shape& shape, double seconds = 0.5) {
    sim::Story story(kNoisy);
    story.left.hold(0);
    story.right.hold(0.3).shape(shape, 0.2).hold(seconds).shape(sim::relaxed(), 0.2).hold(0.6);
    return story;
}

TEST(Binding, ReachesEveryLogicalControl) {
    const std::map<std::string, std::string> inputs{{"trigger", "trigger/value"},
                                                    {"squeeze", "squeeze/value"},
                                                    {"primary", "a/click"},
                                                    {"secondary", "b/click"},
                                                    {"system", "system/click"},
                                                    {"stick_x", "thumbstick/x"},
                                                    {"stick_y", "thumbstick/y"},
                                                    {"stick_click", "thumbstick/click"},
                                                    {"trigger_touch", "trigger/touch"},
                                                    {"thumb_touch", "thumbrest/touch"},
                                                    {"primary_touch", "a/touch"},
                                                    {"secondary_touch", "b/touch"},
                                                    {"stick_touch", "thumbstick/touch"}};
    for (const auto& [control, path] : inputs) {
        const Seen seen =
            watch(story_holding(sim::flat()), with_bindings('"' + control + R"(": "open_palm")"));
        EXPECT_EQ(seen.input(kRight, path, 0.2), 0) << control;
        EXPECT_GE(seen.input(kRight, path, 0.95), 0.9F) << control;
    }
}

TEST(Binding, MayNameAnInputOutright) {
    TestApp app(with_bindings(R"("/input/trackpad/force": "peace")"));
    const XrAction pad = app.bind(kFloat, "trackpad/force", kValveIndex);
    const XrAction stick = app.bind(kBoolean, "thumbstick/click", kValveIndex);
    app.attach_bound();
    app.hold(kRight, sim::peace());
    EXPECT_GE(app.get_float(pad, kRight).currentState, 0.9F);
    EXPECT_FALSE(app.get_boolean(stick, kRight).currentState);
}

TEST(Binding, MayTakeItsGestureFromTheOtherHand) {
    const Options options = with_bindings(R"("trigger": {"gesture": "pinch", "hand": "other"})");
    EXPECT_THAT(watch(story_holding(sim::pinch()), options).pressed(), ElementsAre("left trigger/value"));
}

TEST(Binding, SeveralGesturesShareOneControl) {
    sim::Story story = story_holding(sim::peace());
    story.right.shape(sim::pinch(), 0.2).hold(0.4);
    EXPECT_THAT(watch(story, with_bindings(R"("trigger": ["pinch", "peace"])")).pressed(),
                ElementsAre("right trigger/value", "right trigger/value"));
}

TEST(Binding, AnAnalogValueJumpsPastAnyThresholdUnlessARampIsAskedFor) {
    sim::Story story;
    story.right.shape(sim::fist(), 2, sim::Pace::kSteady).hold(0.3);
    const auto squeezes = [&](const std::string& how) {
        std::vector<float> values;
        for (const trace::Frame& frame :
             watch(story, with_bindings(R"("squeeze": {"gesture": "fist")" + how + "}")).frames) {
            values.push_back(frame.hands[kRight].controller.inputs["squeeze/value"]);
        }
        return values;
    };
    EXPECT_THAT(squeezes(""), testing::Each(testing::AnyOf(Lt(0.5F), testing::Ge(0.9F))));
    const std::vector<float> ramp = squeezes(R"(, "ramp": true)");
    const std::vector<float> curve = squeezes(R"(, "ramp": true, "curve": 2)");
    EXPECT_EQ(ramp.front(), 0);
    EXPECT_EQ(ramp.back(), 1);
    for (std::size_t frame = 1; frame < ramp.size(); ++frame) {
        ASSERT_THAT(ramp[frame] - ramp[frame - 1], AllOf(testing::Ge(0), Lt(0.05F))) << frame;
        ASSERT_NEAR(curve[frame], ramp[frame] * ramp[frame], 1e-4) << frame;
    }
}

TEST(Binding, EmitsAConstantOrStepsThroughSeveral) {
    const Seen seen = watch(story_holding(sim::pinch(), 1.5),
                            with_bindings(R"("stick_y": {"gesture": "pinch", "value": -0.7},
                                             "stick_x": {"gesture": "pinch", "value": [0.2, 0.6], "step_ms": 500})"));
    EXPECT_EQ(stick_of(seen, kRight, 0.3), Vec2(0, 0));
    EXPECT_EQ(stick_of(seen, kRight, 0.8), Vec2(0.2F, -0.7F));
    EXPECT_EQ(stick_of(seen, kRight, 1.9), Vec2(0.6F, -0.7F));
    EXPECT_EQ(stick_of(seen, kRight, 2.5), Vec2(0, 0));
}

TEST(Binding, Repeats) {
    const auto pulls = pulls_in(story_holding(sim::pinch(), 1),
                                with_bindings(R"("trigger": {"gesture": "pinch", "repeat_ms": 300})"));
    ASSERT_EQ(pulls.size(), 4);
    EXPECT_NEAR(pulls[3].from_s - pulls[0].from_s, 0.9, 0.02);
}

TEST(Binding, PushesThePoseAlongItsRayAndRollsItClockwise) {
    const Seen seen =
        watch(story_holding(sim::pinch(), 1.2),
              with_bindings(R"("pose": {"gesture": "pinch", "push_mm": 20, "roll_deg_per_s": 45})"));
    const Pose before = seen.controller(kRight, 0.25).aim.value();
    const double pressed_s = seen.presses_of(kRight, kTriggerPath).at(0).from_s;
    const Pose during = inverse(before) * seen.controller(kRight, pressed_s + 1).aim.value();
    EXPECT_LT((during.position - Vec3(0, 0, -0.02F)).norm(), 0.002F);
    EXPECT_LT((to_rotation_vector(during.orientation) - Vec3(0, 0, -from_degrees(45))).norm(),
              from_degrees(2));
    const Pose afterwards = inverse(before) * seen.controller(kRight, 2.45).aim.value();
    EXPECT_LT(afterwards.position.norm(), 0.002F);
    EXPECT_LT(to_rotation_vector(afterwards.orientation).norm(), from_degrees(1));
}

TEST(Binding, EachCanBeRemovedAlone) {
    sim::Story story(kNoisy);
    story.left.hold(0);
    for (const sim::Shape& shape : {sim::pinch(), sim::fist(), sim::pinch(kRing), sim::pinch(kLittle)}) {
        story.right.hold(0.3).shape(shape, 0.2).hold(0.4).shape(sim::relaxed(), 0.2);
    }
    story.right.hold(0.3).shape(sim::pinch(kMiddle), 0.1).hold(0.15).shape(sim::relaxed(), 0.1).hold(0.4);
    story.right.shape(sim::pinch(kMiddle), 0.2)
        .hold(0.2)
        .move_by({0.08F, 0, 0}, 0.3)
        .shape(sim::relaxed(), 0.2);
    story.right.reach(kIndexTip, story.left.place_of(kWrist) + Vec3(0, 0.03F, 0), 0.4).hold(0.5);

    const std::vector<std::string> controls{"trigger",     "squeeze", "primary", "secondary",
                                            "stick_click", "stick",   "menu"};
    const std::vector<std::string> all = watch(story).pressed();
    ASSERT_THAT(all,
                ElementsAre("right trigger/value", "right squeeze/value", "right a/click", "right b/click",
                            "right thumbstick/click", "right thumbstick/x", "left menu/click"));
    for (std::size_t index = 0; index < controls.size(); ++index) {
        std::vector<std::string> rest = all;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(index));
        EXPECT_EQ(watch(story, with_bindings('"' + controls[index] + R"(": null)")).pressed(), rest)
            << controls[index];
    }
}

TEST(Binding, TouchesFollowTheFingers) {
    const auto touches = [](const sim::Shape& shape) {
        const Seen seen = watch(story_holding(shape));
        return std::pair(seen.input(kRight, "trigger/touch", 0.9) > 0,
                         seen.input(kRight, "thumbrest/touch", 0.9) > 0);
    };
    EXPECT_EQ(touches(sim::fist()), std::pair(true, true));
    EXPECT_EQ(touches(sim::point()), std::pair(false, true));
    EXPECT_EQ(touches(sim::thumbs_up()), std::pair(true, false));
    EXPECT_EQ(touches(sim::finger_gun()), std::pair(false, false));
    EXPECT_EQ(touches(sim::flat()), std::pair(false, false));
    EXPECT_EQ(watch(story_holding(sim::pinch(kRing))).input(kRight, "a/touch", 0.9), 1)
        << "a press implies its touch";
}

TEST(Binding, ProximityFollowsTheFingers) {
    TestApp app({.extensions = {XR_FB_TOUCH_CONTROLLER_PROXIMITY_EXTENSION_NAME}});
    const XrAction index = app.bind(kBoolean, "trigger/proximity_fb");
    const XrAction thumb = app.bind(kBoolean, "thumb_fb/proximity_fb");
    app.attach_bound();
    app.hold(kRight, sim::point());
    EXPECT_FALSE(app.get_boolean(index).currentState);
    EXPECT_TRUE(app.get_boolean(thumb).currentState);
    app.hold(kRight, sim::thumbs_up());
    EXPECT_TRUE(app.get_boolean(index).currentState);
    EXPECT_FALSE(app.get_boolean(thumb).currentState);
}

}  // namespace
}  // namespace barehand::test
