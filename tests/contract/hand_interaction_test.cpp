// XR_EXT_hand_interaction's profile, and the poses that it and the palm extensions add to every profile.
#include "contract/checks.h"

namespace barehand::test {
namespace {

Options with_hand_interaction(std::vector<std::string> quirks = {}) {
    return {.quirks = std::move(quirks),
            .extensions = {kHandTracking, XR_EXT_HAND_INTERACTION_EXTENSION_NAME,
                           XR_EXT_PALM_POSE_EXTENSION_NAME}};
}

float axis_error_deg(const Pose& pose, const Vec3& axis, const Vec3& expected) {
    return to_degrees(angle_between(pose.orientation * axis, expected));
}

TEST(HandInteraction, ValuesRunFromARelaxedHandToContactAndAreZeroUnlessReady) {
    TestApp app(with_hand_interaction());
    std::vector<XrAction> values;
    std::vector<XrAction> readies;
    for (const std::string input : {"pinch_ext", "aim_activate_ext", "grasp_ext"}) {
        values.push_back(app.bind(kFloat, input + "/value", kHandInteraction));
        readies.push_back(app.bind(kBoolean, input + "/ready_ext", kHandInteraction));
    }
    XrAction click = app.bind(kBoolean, "pinch_ext", kHandInteraction);
    app.attach_bound();
    const auto values_in = [&](const sim::Shape& shape) {
        std::array<float, 3> seen{};
        app.hold(kLeft, shape, 0.5, [&](const trace::Frame&) {
            for (std::size_t index = 0; index < seen.size(); ++index) {
                seen[index] = app.get_float(values[index], kLeft).currentState;
                EXPECT_TRUE(seen[index] == 0 || app.get_boolean(readies[index], kLeft).currentState);
            }
        });
        return seen;
    };
    const auto full = testing::FloatNear(1, 0.01F);
    EXPECT_THAT(values_in(sim::relaxed()), ElementsAre(0, 0, 0));
    EXPECT_EQ(app.profile(kLeft), kHandInteraction);
    EXPECT_TRUE(app.get_boolean(readies[0], kLeft).currentState);
    EXPECT_THAT(values_in(sim::pinch(kIndex, 16))[0], testing::AllOf(testing::Gt(0), testing::Lt(0.5F)));
    EXPECT_THAT(values_in(sim::pinch()), ElementsAre(full, full, 0));
    EXPECT_TRUE(app.get_boolean(click).currentState);
    values_in(sim::relaxed());
    EXPECT_THAT(values_in(sim::fist()), ElementsAre(0, 0, full));
}

TEST(HandInteraction, PinchAndPokePosesLieOnTheFingersInEveryProfile) {
    for (const std::string& profile : {kHandInteraction, kTouch, kSimple}) {
        TestApp app(with_hand_interaction());
        XrAction pinch = app.bind(kPose, "pinch_ext/pose", profile);
        XrAction poke = app.bind(kPose, "poke_ext/pose", profile);
        app.attach_bound();
        for (const Side side : kSides) {
            sim::Story story;
            story.hand(side).turn_to(sim::palm_inward()).shape(sim::pinch()).hold(0.2);
            app.play(story);
            const Joints joints = story.hand(side).joints_at(0.2);
            const auto at = [&](JointId joint) { return joints[joint].pose.position; };

            const Pose pinching = app.locate(app.make_space(pinch, side)).pose;
            const Vec3 knuckles = (at(kThumbProximal) + at(kIndexProximal)) / 2;
            EXPECT_LT((pinching.position - (at(kThumbTip) + at(kIndexTip)) / 2).norm(), 0.001);
            EXPECT_LT(axis_error_deg(pinching, Vec3::UnitZ(), knuckles - pinching.position), 1);
            EXPECT_LT(axis_error_deg(pinching, Vec3::UnitY(), Vec3::UnitY()), 30);

            const Pose poking = app.locate(app.make_space(poke, side)).pose;
            const Vec3 along = (at(kIndexTip) - at(kIndexDistal)).normalized();
            EXPECT_LT((poking.position - at(kIndexTip) - along * joints[kIndexTip].radius_m).norm(), 0.001);
            EXPECT_LT(axis_error_deg(poking, Vec3::UnitZ(), -along), 1);
        }
    }
}

TEST(HandInteraction, ThePalmPoseLiesInTheGripAsTheConformanceSuiteExpects) {
    TestApp app(with_hand_interaction());
    XrAction grip = app.bind(kPose, "grip");
    XrAction palm = app.bind(kPose, "palm_ext/pose");
    XrAction surface = app.bind(kPose, "grip_surface/pose");
    app.attach_bound();
    app.play(both_hands());
    for (const Side side : kSides) {
        XrSpace base = app.make_space(grip, side);
        const Location seen = app.locate(app.make_space(palm, side), base);
        ASSERT_TRUE(seen.valid());
        EXPECT_GE(mirror_sign(side) * seen.pose.position.x(), -0.0001F);
        EXPECT_LT(axis_error_deg(seen.pose, Vec3::UnitX(), Vec3::UnitX()), 75);
        EXPECT_LT(axis_error_deg(seen.pose, Vec3::UnitZ(), Vec3::UnitZ()), 90);
        EXPECT_LT(axis_error_deg(seen.pose, Vec3::UnitY(), -Vec3::UnitZ()), 85);
        EXPECT_TRUE(same_pose(app.locate(app.make_space(surface, side), base).pose, seen.pose));
    }
}

TEST(HandInteraction, IsChosenBeforeTouchIfTheRuntimeOrTheUserChoosesIt) {
    Options by_user = with_hand_interaction();
    by_user.config = R"({"profiles": ["ext/hand_interaction_ext"]})";
    for (const auto& [options, expected] :
         {std::pair{with_hand_interaction(), kTouch},
          {by_user, kHandInteraction},
          {with_hand_interaction({"hands_as_hand_interaction"}), kHandInteraction}}) {
        TestApp app(options);
        XrAction grab = app.bind(kFloat, "squeeze/value");
        app.bind(grab, "grasp_ext/value", kHandInteraction);
        app.attach_bound();
        app.hold(kRight, sim::fist());
        EXPECT_EQ(app.profile(kRight), expected);
        EXPECT_GT(app.get_float(grab).currentState, 0.9F);
    }
}

}  // namespace
}  // namespace barehand::test
