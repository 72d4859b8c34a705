// The replay runtime's own action system, through the loader.
#include <gmock/gmock.h>

#include "support/test_app.h"

namespace barehand::test {
namespace {

using Pressed = std::map<std::string, float>;

trace::Frame holding(const Pressed& right, const std::optional<Pressed>& left = {}) {
    trace::Frame frame;
    for (const Side side : kSides) {
        trace::Device& device = frame.hands[side].device;
        device.active = side == kRight || left;
        device.grip = Pose{Quat::Identity(), Vec3(mirror_sign(side), 0, 0)};
        for (const auto& [path, value] : side == kRight ? right : left.value_or(Pressed{})) {
            device.inputs.set(path, value);
        }
    }
    return frame;
}

class RuntimeActions : public testing::Test {
protected:
    TestApp app{{.layer = false, .extensions = {XR_EXT_ACTIVE_ACTION_SET_PRIORITY_EXTENSION_NAME}}};
};

TEST_F(RuntimeActions, EdgesFollowTheCombinedValueAndComeOnlyAtASync) {
    const XrAction fire = app.bind(kBoolean, "trigger");
    app.attach_bound();
    app.step(holding({{"trigger/value", 1}}));
    EXPECT_TRUE(app.get_boolean(fire).currentState);
    EXPECT_FALSE(app.get_boolean(fire).changedSinceLastSync);
    EXPECT_FALSE(app.get_boolean(fire, kLeft).isActive);

    app.step(holding({}, Pressed{{"trigger/value", 1}}));
    EXPECT_TRUE(app.get_boolean(fire, kRight).changedSinceLastSync);
    EXPECT_FALSE(app.get_boolean(fire).changedSinceLastSync);
    const XrTime released = app.time();
    app.next_frame(holding({}));
    EXPECT_TRUE(app.get_boolean(fire).currentState);
    app.sync();
    EXPECT_TRUE(app.get_boolean(fire).changedSinceLastSync);
    EXPECT_EQ(app.get_boolean(fire, kRight).lastChangeTime, released);
}

TEST_F(RuntimeActions, ValuesConvertAndTheLargestWins) {
    const XrAction stick = app.bind(kVector, "thumbstick");
    const XrAction across = app.bind(kFloat, "thumbstick/x");
    const XrAction button = app.bind(kFloat, "/user/hand/right/input/a");
    const XrAction unsuited = app.bind(kVector, "trigger/value");
    app.attach_bound();
    app.step(holding({{"thumbstick/x", 0.4F}, {"thumbstick/y", 0.8F}, {"a/click", 1}},
                     Pressed{{"thumbstick/x", -0.6F}}));
    EXPECT_EQ(app.get_vector(stick).currentState.y, 0.8F);
    EXPECT_EQ(app.get_float(across).currentState, -0.6F);
    EXPECT_EQ(app.get_float(button).currentState, 1);
    EXPECT_FALSE(app.get_vector(unsuited).isActive);
}

TEST_F(RuntimeActions, PriorityIsSettledBySourceAndCanBeOverridden) {
    const XrActionSet low = app.make_set("low");
    const XrActionSet high = app.make_set("high", 5);
    const XrAction pull = app.bind(kFloat, "trigger/value", kTouch, low);
    const XrAction grab = app.bind(kFloat, "squeeze/value", kTouch, low);
    const XrAction touch = app.bind(kBoolean, "trigger/touch", kTouch, high);
    app.attach_bound();
    app.step(holding({}, Pressed{}));
    EXPECT_FALSE(app.get_float(pull).isActive);
    EXPECT_TRUE(app.get_float(grab).isActive);

    app.sync({{low}, {high, app.path(kLeft)}});
    EXPECT_TRUE(app.get_float(pull, kRight).isActive);
    EXPECT_FALSE(app.get_float(pull, kLeft).isActive);

    const XrActiveActionSetPriorityEXT raised{low, 9};
    const XrActiveActionSetPrioritiesEXT priorities{XR_TYPE_ACTIVE_ACTION_SET_PRIORITIES_EXT, nullptr, 1,
                                                    &raised};
    app.sync({{low}, {high}}, &priorities);
    EXPECT_TRUE(app.get_float(pull).isActive);
    EXPECT_FALSE(app.get_boolean(touch).isActive);
}

TEST_F(RuntimeActions, WithoutFocusNothingIsActive) {
    const XrAction grip = app.bind(kPose, "grip/pose");
    const XrAction buzz = app.bind(kHaptic, "haptic");
    const XrSpace space = app.make_space(grip, kRight, {Quat::Identity(), Vec3(0, 2, 0)});
    app.attach_bound();
    trace::Frame frame = holding({});
    frame.hands[kRight].device.position_tracked = false;
    app.step(frame);
    EXPECT_EQ(app.locate(space).pose.position, Vec3(1, 2, 0));
    EXPECT_TRUE(app.locate(space).valid() && !app.locate(space).tracked());
    EXPECT_EQ(app.vibrate(buzz, kEitherHand), XR_SUCCESS);
    EXPECT_THAT(app.runtime().pulses().at(0).felt, testing::ElementsAre(false, true));

    frame.focused = false;
    app.next_frame(frame);
    EXPECT_FALSE(app.is_pose_active(grip));
    EXPECT_EQ(app.sync(), XR_SESSION_NOT_FOCUSED);
    EXPECT_EQ(app.locate(space).flags, 0U);
    EXPECT_TRUE(app.locate(app.make_space(grip, kRight), space).tracked());
    EXPECT_EQ(app.vibrate(buzz, kRight), XR_SESSION_NOT_FOCUSED);
}

TEST_F(RuntimeActions, TheProfileComesAndGoesWithTheController) {
    const XrAction fire = app.bind(kBoolean, "select/click", kSimple);
    app.bind(fire, "trigger/click", kVive);
    app.attach_bound();
    const auto changes_after = [&](const trace::Frame& frame) {
        app.step(frame);
        return app.count_events(XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED);
    };
    EXPECT_EQ(changes_after({}), 0U);
    EXPECT_EQ(changes_after(holding({})), 1U);
    EXPECT_EQ(changes_after(holding({})), 0U);
    EXPECT_EQ(app.profile(kRight), kVive);
    EXPECT_EQ(app.profile(kLeft), "");
    ASSERT_THAT(app.bound_sources(fire), testing::ElementsAre("/user/hand/right/input/trigger/click"));
    EXPECT_EQ(app.source_name(app.bound_sources(fire)[0]), "right hand vive_controller trigger/click");
    EXPECT_EQ(changes_after({}), 1U);
    EXPECT_THAT(app.bound_sources(fire), testing::IsEmpty());
}

TEST_F(RuntimeActions, MistakesGetTheSpecifiedErrors) {
    const XrActionSet set = app.make_set("set");
    const XrActionSet spare = app.make_set("spare");
    const XrAction fire = app.make_action(set, "fire", kBoolean, {kRight});
    const std::vector<std::pair<XrResult, std::function<void()>>> steps{
        {XR_ERROR_NAME_DUPLICATED, [&] { app.make_set("set"); }},
        {XR_ERROR_PATH_FORMAT_INVALID, [&] { app.make_set("Set"); }},
        {XR_ERROR_NAME_INVALID, [&] { app.make_action(set, "", kPose); }},
        {XR_ERROR_PATH_UNSUPPORTED, [&] { app.make_action(set, "twice", kPose, {kLeft, kLeft}); }},
        {XR_ERROR_PATH_FORMAT_INVALID, [&] { static_cast<void>(app.path("/user//hand")); }},
        {XR_ERROR_PATH_INVALID, [&] { static_cast<void>(app.text(XrPath{9999})); }},
        {XR_ERROR_PATH_UNSUPPORTED, [&] { app.suggest(kTouch, {{fire, "/user/hand/left"}}); }},
        {XR_ERROR_ACTIONSET_NOT_ATTACHED, [&] { static_cast<void>(app.get_boolean(fire)); }},
        {XR_ERROR_ACTIONSET_NOT_ATTACHED, [&] { static_cast<void>(app.profile(kLeft)); }},
        {XR_SUCCESS, [&] { app.attach({set}); }},
        {XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, [&] { app.attach({spare}); }},
        {XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, [&] { app.make_action(set, "late", kPose); }},
        {XR_ERROR_ACTIONSETS_ALREADY_ATTACHED, [&] { app.suggest(kTouch, {{fire, "trigger"}}); }},
        {XR_ERROR_ACTIONSET_NOT_ATTACHED, [&] { app.sync({{spare}}); }},
        {XR_ERROR_ACTION_TYPE_MISMATCH, [&] { static_cast<void>(app.get_float(fire)); }},
        {XR_ERROR_ACTION_TYPE_MISMATCH, [&] { app.make_space(fire, kRight); }},
        {XR_ERROR_PATH_UNSUPPORTED, [&] { static_cast<void>(app.get_boolean(fire, kLeft)); }},
        {XR_SUCCESS, [&] { check(xrDestroyActionSet(set)); }},
        {XR_ERROR_HANDLE_INVALID, [&] { static_cast<void>(app.get_boolean(fire)); }},
    };
    for (std::size_t step = 0; step < steps.size(); ++step) {
        EXPECT_EQ(result_of(steps[step].second), steps[step].first) << "step " << step;
    }
}

TEST(RuntimeQuirks, AProfileCanStayWithoutAController) {
    TestApp app({.layer = false, .quirks = {"sticky_profile"}});
    const XrAction fire = app.bind(kFloat, "trigger/value");
    app.attach_bound();
    app.step({});
    EXPECT_EQ(app.profile(kLeft), kTouch);
    EXPECT_FALSE(app.get_float(fire).isActive);
}

TEST(RuntimeQuirks, HandsCanPassForASimpleController) {
    TestApp app({.layer = false, .quirks = {"hands_as_simple_controller"}});
    const XrAction select = app.bind(kBoolean, "select/click", kSimple);
    app.bind(select, "trigger/value");
    app.attach_bound();
    app.hold(kRight, sim::flat());
    EXPECT_EQ(app.profile(kRight), kSimple);
    EXPECT_FALSE(app.get_boolean(select).currentState);
    app.hold(kRight, sim::pinch());
    EXPECT_TRUE(app.get_boolean(select).currentState);
}

}  // namespace
}  // namespace barehand::test
