// Every interaction profile's inputs, and the conversions between types.
#include <sstream>

#include "contract/checks.h"

namespace barehand::test {
namespace {

/// From the OpenXR registry. The first input is the one that a pinch presses. "L:" and "R:" mean one hand.
std::vector<std::pair<std::string, std::string>> registry_profiles() {
    const std::string stick = " thumbstick/x thumbstick/y thumbstick/click";
    const std::string pad = " trackpad/x trackpad/y trackpad/touch";
    const std::string face_buttons = " L:x/click L:y/click R:a/click R:b/click";
    const std::string touches = " L:x/touch L:y/touch R:a/touch R:b/touch trigger/touch thumbstick/touch";
    const std::string analog = "trigger/value squeeze/value" + stick;
    const std::string rift_s = analog + face_buttons + touches + " L:menu/click R:system/click";
    const std::string touch = rift_s + " thumbrest/touch";
    const std::string proximity = " trigger/proximity thumb_resting_surfaces/proximity";
    const std::string proximity_fb = " trigger/proximity_fb thumb_fb/proximity_fb";
    const std::string curl = " trigger_curl/value trigger_slide/value";
    return {
        {"khr/simple_controller", "select/click menu/click"},
        {"oculus/touch_controller", touch + proximity + proximity_fb},
        {"meta/touch_controller_rift_cv1", touch + proximity},
        {"meta/touch_controller_quest_2", touch + proximity},
        {"meta/touch_controller_quest_1_rift_s", rift_s + proximity},
        {"meta/touch_plus_controller", touch + proximity + curl + " trigger/force"},
        {"meta/touch_pro_controller", touch + proximity + curl + " thumbrest/force stylus/force"},
        {"meta/touch_controller_plus", touch + " trigger/force trigger/curl_meta trigger/slide_meta"
                                               " trigger/proximity_meta thumb_meta/proximity_meta"},
        {"facebook/touch_controller_pro",
         touch + proximity_fb + " thumbrest/force stylus_fb/force trigger/curl_fb trigger/slide_fb"},
        {"valve/index_controller",
         analog + pad +
             " system/click system/touch a/click a/touch b/click b/touch"
             " squeeze/force trigger/click trigger/touch thumbstick/touch trackpad/force"},
        {"htc/vive_controller",
         "trigger/value trigger/click system/click menu/click squeeze/click trackpad/click" + pad},
        {"microsoft/motion_controller",
         "trigger/value menu/click squeeze/click trackpad/click" + stick + pad},
        {"hp/mixed_reality_controller", analog + face_buttons + " menu/click"},
        {"bytedance/pico4_controller",
         analog + face_buttons + touches + " L:menu/click system/click squeeze/click trigger/click"},
        {"ext/hand_interaction_ext", "pinch_ext/value grasp_ext/value aim_activate_ext/value"},
        {"microsoft/hand_interaction", "select/value squeeze/value"},
        {"khr/generic_controller", analog + " primary/click secondary/click"},
        {"google/daydream_controller", "select/click trackpad/click" + pad},
        {"oculus/go_controller", "trigger/click system/click back/click trackpad/click" + pad},
    };
}

void check_profile(const std::string& profile, const std::string& inputs) {
    TestApp app;
    std::vector<std::pair<std::string, XrAction>> actions;
    std::istringstream words(inputs);
    for (std::string word; words >> word;) {
        for (const Side side : kSides) {
            if (!word.starts_with(side == kLeft ? "R:" : "L:")) {
                const std::string path =
                    replay::kHandPaths[side] + ("/input/" + word.substr(word.find(':') + 1));
                actions.emplace_back(path, app.bind(kFloat, path, profile));
            }
        }
    }
    XrAction pose = app.bind(kPose, "grip_surface/pose", profile);
    app.attach_bound();
    app.play(both_hands(0.1));
    EXPECT_EQ(app.profile(kLeft), "/interaction_profiles/" + profile);
    EXPECT_TRUE(app.is_pose_active(pose));
    for (const auto& [path, action] : actions) {
        EXPECT_TRUE(app.get_float(action).isActive) << path;
        EXPECT_EQ(app.get_float(action).currentState, 0) << path;
        EXPECT_THAT(app.bound_sources(action), ElementsAre(path));
        for (XrInputSourceLocalizedNameFlags parts = 1; parts < 8; ++parts) {
            EXPECT_NE(app.source_name(path, parts), "") << path;
        }
    }
    app.hold(kLeft, sim::pinch(), 0.2);
    EXPECT_GT(app.get_float(actions.front().second).currentState, 0.9F);
}

TEST(EveryProfile, HasEachInputActiveAtRestListedAndNamed) {
    for (const auto& [profile, inputs] : registry_profiles()) {
        SCOPED_TRACE(profile);
        check_profile(profile, inputs);
    }
}

TEST(EveryProfile, AHandGetsOneThatBindsIt) {
    TestApp app;
    XrAction grab = app.bind(kBoolean, "/user/hand/left/input/squeeze");
    app.bind(grab, "/user/hand/right/input/squeeze", kVive);
    app.attach_bound();
    app.play(both_hands());
    EXPECT_EQ(app.profile(kLeft), kTouch);
    EXPECT_EQ(app.profile(kRight), kVive);
}

/// The right hand's profile, once it has put down a controller of the runtime's.
std::string profile_after(const std::string& controller,
                          const std::map<std::string, std::vector<std::string>>& bound) {
    TestApp app({.quirks = {"sticky_profile"}});
    for (const auto& [profile, inputs] : bound) {
        for (const std::string& input : inputs) {
            app.bind(input.ends_with("pose") ? kPose : kFloat, input, profile);
        }
    }
    app.attach_bound();
    sim::Story story;
    story.right.pick_up(controller).lose(0.2).switch_off().hold(0.3);
    app.play(story);
    return app.profile(kRight);
}

TEST(ProfileChoice, TheRuntimesOwnIsKeptOnlyIfItLosesNoControl) {
    const std::vector<std::string> touch{"grip/pose", "squeeze/value", "/user/hand/left/input/menu/click"};
    EXPECT_EQ(profile_after(kValveIndex,
                            {{kTouch, touch}, {kValveIndex, {"grip/pose", "squeeze/force", "b/click"}}}),
              kTouch);
    EXPECT_EQ(profile_after(kVive, {{kTouch, touch}, {kVive, {"squeeze/click", "menu/click"}}}), kTouch);
    EXPECT_EQ(profile_after(kVive, {{kTouch, touch}, {kVive, {"grip/pose", "squeeze/click", "menu/click"}}}),
              kVive);
}

TEST(ProfileChoice, OneThatIsBoundInFullBeatsTouchThatIsBoundInPart) {
    EXPECT_EQ(
        profile_after(kTouch, {{kTouch, {"grip/pose", "trigger/value", "trigger/touch", "thumbrest/touch"}},
                               {kValveIndex, {"grip/pose", "trigger/value", "a/click"}}}),
        kValveIndex);
}

TEST(Conversions, AParentPathMeansTheComponentThatSuitsTheTypeAndTheProfile) {
    for (const auto& [profile, type, parent, component] : {std::tuple{kTouch, kBoolean, "trigger", "/value"},
                                                           {kValveIndex, kBoolean, "trigger", "/click"},
                                                           {kValveIndex, kFloat, "trigger", "/value"},
                                                           {kVive, kFloat, "squeeze", "/click"},
                                                           {kTouch, kBoolean, "thumbstick", "/click"},
                                                           {kTouch, kVector, "thumbstick", ""},
                                                           {kTouch, kPose, "aim", "/pose"}}) {
        TestApp app;
        XrAction action = app.bind(type, parent, profile);
        app.attach_bound();
        app.hold(kLeft, sim::relaxed(), 0);
        EXPECT_THAT(app.bound_sources(action),
                    ElementsAre("/user/hand/left/input/" + std::string(parent) + component));
    }
}

TEST(Conversions, WhatDoesNotConvertStaysInactive) {
    TestApp app;
    const std::array vectors{app.bind(kVector, "trigger"), app.bind(kVector, "thumbstick/x"),
                             app.bind(kVector, "thumbstick/click"), app.bind(kVector, "grip/pose")};
    const std::array poses{app.bind(kPose, "trigger/value"), app.bind(kPose, "thumbstick")};
    XrAction number = app.bind(kFloat, "grip/pose");
    XrAction flag = app.bind(kBoolean, "haptic");
    app.attach_bound();
    app.play(both_hands());
    for (XrAction action : vectors) {
        EXPECT_FALSE(app.get_vector(action).isActive);
    }
    for (XrAction action : poses) {
        EXPECT_FALSE(app.is_pose_active(action));
    }
    EXPECT_FALSE(app.get_float(number).isActive);
    EXPECT_FALSE(app.get_boolean(flag).isActive);
}

TEST(Conversions, ABooleanFromAScalarHasHysteresisAndAScalarFromABooleanIsWhole) {
    TestApp app({.config = R"({"bindings": {"squeeze": null,
        "trigger": {"gesture": "fist", "value": [0.55, 0.7, 0.5, 0.4, 0.55], "step_ms": 100}}})"});
    XrAction pulled = app.bind(kBoolean, "trigger/value", kValveIndex);
    XrAction click = app.bind(kFloat, "trigger/click", kValveIndex);
    app.attach_bound();
    sim::Story story;
    story.right.hold(0.2).shape(sim::fist(), 0.1).hold(0.7);
    int frames_down = 0;
    app.play(story, [&](const trace::Frame&) {
        const XrBool32 down = app.get_boolean(pulled).currentState;
        frames_down += static_cast<int>(down);
        EXPECT_EQ(app.get_float(click).currentState, down);
    });
    EXPECT_NEAR(frames_down, 18, 1);
}

}  // namespace
}  // namespace barehand::test
