// The gestures of the default configuration, on simulated hands of every size.
#include "behaviour/probe.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class HandOfSize : public testing::TestWithParam<float> {
protected:
    static sim::Story blank() { return sim::Story({.noise_mm = 0.5F, .hand_scale = GetParam()}); }
};

INSTANTIATE_TEST_SUITE_P(Shipped, HandOfSize, testing::Values(0.75F, 1.0F, 1.25F));

TEST_P(HandOfSize, MakesEachOneHandedGestureWithItsOwnShapesOnly) {
    const std::vector<std::pair<std::string, sim::Shape>> shapes{
        {"relaxed", sim::relaxed()},    {"flat", sim::flat()},           {"fist", sim::fist()},
        {"point", sim::point()},        {"thumbs_up", sim::thumbs_up()}, {"peace", sim::peace()},
        {"pinch", sim::pinch()},        {"middle", sim::pinch(kMiddle)}, {"ring", sim::pinch(kRing)},
        {"little", sim::pinch(kLittle)}};
    const std::map<std::string, std::vector<std::string>> meant{{"fist", {"fist", "point", "thumbs_up"}},
                                                                {"pinch", {"pinch"}},
                                                                {"middle_pinch", {"middle"}},
                                                                {"ring_pinch", {"ring"}},
                                                                {"little_pinch", {"little"}},
                                                                {"point", {"point"}},
                                                                {"thumbs_up", {"thumbs_up"}},
                                                                {"open_palm", {"flat"}},
                                                                {"peace", {"peace"}}};
    sim::Story story = blank();
    for (const Side side : kSides) {
        story.hand(side).turn_to(sim::palm_inward());
        for (const auto& [name, shape] : shapes) {
            story.hand(side).shape(sim::relaxed(), 0.2).hold(0.2).shape(shape, 0.2).hold(0.4);
        }
    }
    for (const auto& [gesture, expected] : meant) {
        const Seen seen = watch(story, with_bindings(R"("trigger": ")" + gesture + '"'));
        for (const Side side : kSides) {
            std::vector<std::string> made;
            for (const app::Press& pull : seen.presses_of(side, kTriggerPath)) {
                made.push_back(shapes.at(static_cast<std::size_t>(pull.from_s)).first);
            }
            EXPECT_EQ(made, expected) << gesture;
        }
    }
}

/// The right index tip comes to rest on the skin over one of the left hand's joints, and leaves.
void tap(sim::Story& story, JointId joint, double seconds) {
    const Joint target = story.left.joints_at(story.left.end())[joint];
    const Vec3 outward =
        joint == kPalm ? Vec3(target.pose.orientation * -Vec3::UnitY()) : Vec3(Vec3::UnitY());
    const Vec3 skin = target.pose.position + outward * (target.radius_m + 0.008F);
    story.right.turn_to(sim::yaw_pitch_roll(60, -30), 0.3).reach(kIndexTip, skin + 0.1F * outward, 0.3);
    story.right.reach(kIndexTip, skin, 0.15).hold(seconds).move_by(0.1F * outward, 0.15).hold(0.4);
}

TEST_P(HandOfSize, OpensTheMenuByHoldingAWristTapWithNeitherHandGripping) {
    const auto menus = [](double seconds, const sim::Shape& left, const sim::Shape& right) {
        sim::Story story = blank();
        story.left.shape(left);
        story.right.shape(right);
        tap(story, kWrist, seconds);
        return watch(story).presses_of(kLeft, "menu/click").size();
    };
    EXPECT_EQ(menus(0.4, sim::relaxed(), sim::relaxed()), 1);
    EXPECT_EQ(menus(0, sim::relaxed(), sim::relaxed()), 0);
    EXPECT_EQ(menus(0.4, sim::fist(), sim::relaxed()), 0);
    EXPECT_EQ(menus(0.4, sim::relaxed(), sim::fist()), 0);
}

TEST_P(HandOfSize, TapsAPalmWithoutOpeningTheMenu) {
    sim::Story story = blank();
    story.left.turn_to(sim::palm_up()).shape(sim::flat());
    tap(story, kPalm, 0.4);
    EXPECT_THAT(watch(story, with_bindings(R"("primary": "palm_tap")")).pressed(),
                ElementsAre("left x/click"));
}

TEST_P(HandOfSize, Pauses) {
    sim::Story story = blank();
    frame_a_diamond(story, 1.3);
    story.right.shape(sim::fist(), 0.2).hold(0.3);
    EXPECT_THAT(watch(story).presses, IsEmpty());
}

TEST_P(HandOfSize, WorksAThumbStick) {
    const sim::Shape resting = with_thumb_on(sim::thumbs_up(), kIndex);
    sim::Story story = blank();
    story.right.shape(sim::thumbs_up(), 0.3).hold(0.2).shape(resting, 0.2).hold(0.5);
    story.right.shape(with_thumb_slid(resting, Vec2(0, 13.5F / GetParam())), 0.2).hold(0.3);
    const Seen seen =
        watch(story, with_bindings(R"("stick": {"gesture": "thumb_on_index", "motion": "thumb"})"));
    EXPECT_GT(stick_of(seen, kRight, 1.7).y(), 0.95F);
}

TEST(Shipped, FaceButtonsWorkInAnyOrientationWithin300MsOfContact) {
    for (const Quat& orientation :
         {sim::palm_down(), sim::palm_up(), sim::palm_inward(), sim::palm_forward(), sim::palm_to_face()}) {
        for (const Finger finger : {kRing, kLittle}) {
            sim::Story story(kNoisy);
            story.right.turn_to(orientation).hold(0.3).shape(sim::pinch(finger), 0.2).hold(0.3);
            EXPECT_EQ(watch(story).input(kRight, finger == kRing ? "a/click" : "b/click", 0.75), 1);
        }
    }
}

TEST(Shipped, LoweredHandsStartNothingButKeepWhatTheyHold) {
    for (const Vec3& place : {Vec3(0.22F, 0.85F, -0.05F), Vec3(0.25F, 1.2F, 0.25F)}) {
        sim::Story lowered(kNoisy);
        lowered.right.move_to(place).turn_to(sim::yaw_pitch_roll(0, -80, -90));
        for (const sim::Shape& shape : {sim::fist(), sim::pinch(), sim::pinch(kRing), sim::pinch(kLittle)}) {
            lowered.right.hold(0.2).shape(shape, 0.2).hold(0.4).shape(sim::relaxed(), 0.2);
        }
        EXPECT_THAT(watch(lowered).presses, IsEmpty());

        sim::Story carrying(kNoisy);
        carrying.right.shape(sim::fist(), 0.3).hold(0.2).move_to(place, 0.8).hold(0.5);
        EXPECT_GE(watch(carrying).input(kRight, "squeeze/value", 1.8), 0.9F);
    }
}

TEST(Shipped, GesturesWorkWhenEveryJointHasTheSameRadiusOrNone) {
    for (const float radius_m : {0.0F, 0.005F, 0.01F, 0.02F, std::numeric_limits<float>::quiet_NaN()}) {
        sim::Story story(kNoisy);
        story.right.from_now([radius_m](trace::Hand& hand) {
            for (Joint& joint : hand.joints) {
                joint.radius_m = radius_m;
            }
        });
        for (const sim::Shape& shape :
             {sim::pinch(kIndex, 25), sim::pinch(), sim::fist(), sim::pinch(kRing), sim::pinch(kLittle)}) {
            story.right.hold(0.2).shape(shape, 0.2).hold(0.4).shape(sim::relaxed(), 0.2);
        }
        EXPECT_THAT(watch(story).pressed(), ElementsAre("right trigger/value", "right squeeze/value",
                                                        "right a/click", "right b/click"))
            << radius_m;
    }
}

TEST(Shipped, NothingStartsWhileTheRuntimeHasTakenTheHandForItsOwnMenu) {
    sim::Story story(kNoisy);
    story.right.from_now([](trace::Hand& hand) {
        hand.aim = Pose{};
        hand.system_gesture = true;
    });
    story.right.hold(0.3).shape(sim::pinch(), 0.2).hold(0.4);
    EXPECT_THAT(watch(story).presses, IsEmpty());
}

}  // namespace
}  // namespace barehand::test
