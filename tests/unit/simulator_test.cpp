#include <gtest/gtest.h>

#include <sstream>

#include "core/hand/shape.h"
#include "tools/simulator/story.h"

namespace barehand::sim {
namespace {

float curl_deg(const Shape& shape, Finger finger) {
    return to_degrees(curls_of(joints_of(shape, kRight))[finger].full_rad());
}

float thumb_gap_mm(const Joints& joints, Finger finger) {
    return to_mm(gap_m(joints, kThumbTip, joints, tip_of(finger)));
}

Vec3 wrist_in(const trace::Frame& frame) { return frame.hands[kRight].joints[kWrist].pose.position; }

constexpr std::array kLongFingers{kIndex, kMiddle, kRing, kLittle};

TEST(Simulator, FingersBendAsFarAsRealOnesDo) {
    for (const Finger finger : kLongFingers) {
        EXPECT_NEAR(curl_deg(flat(), finger), 35, 15);
        EXPECT_NEAR(curl_deg(relaxed(), finger), 73, 23);
        EXPECT_NEAR(curl_deg(fist(), finger), 212, 47);
        EXPECT_EQ(curl_deg(point(), finger) < 50, finger == kIndex);
        EXPECT_EQ(curl_deg(peace(), finger) < 50, finger <= kMiddle);
    }
}

TEST(Simulator, OnlyThePinchingFingerTouchesTheThumbAtAnyScale) {
    for (const Finger pinching : kLongFingers) {
        for (const float scale : {0.8F, 1.0F, 1.2F}) {
            const Joints joints = joints_of(pinch(pinching), kLeft, {}, scale);
            for (const Finger finger : kLongFingers) {
                if (finger == pinching) {
                    EXPECT_NEAR(thumb_gap_mm(joints, finger), 0, 0.5) << finger;
                } else {
                    EXPECT_GT(thumb_gap_mm(joints, finger), 30) << pinching << " and " << finger;
                }
            }
        }
        EXPECT_NEAR(thumb_gap_mm(joints_of(pinch(pinching, 20), kRight), pinching), 20, 0.1);
        EXPECT_GT(thumb_gap_mm(joints_of(relaxed(), kRight), pinching), 45);
    }
    EXPECT_NEAR(thumb_gap_mm(joints_of(closed_pinch(), kRight), kIndex), 0, 0.5);
    EXPECT_GT(curl_deg(closed_pinch(), kRing), 165);
}

TEST(Simulator, AFistsThumbLiesOnTheMiddleBones) {
    const Joints joints = joints_of(fist(), kRight);
    for (const JointId bone : {kIndexIntermediate, kMiddleIntermediate}) {
        const Vec3 on_bone = inverse(joints[bone].pose) * joints[kThumbTip].pose.position;
        EXPECT_NEAR(to_mm(on_bone.y()), 19, 4);
        EXPECT_NEAR(to_mm(on_bone.z()), -13, 8);
    }
}

TEST(Simulator, JointsFollowOpenXrConventionsOnBothHands) {
    for (const Side side : kSides) {
        const Joints joints = joints_of(relaxed(), side);
        EXPECT_LT(joints[kThumbTip].pose.position.x() * mirror_sign(side), 0);
        for (std::size_t joint = kThumbMetacarpal; joint < kJointCount; ++joint) {
            const Pose& parent = joints[parent_of(joint)].pose;
            if (parent_of(joint) != kWrist) {
                const Vec3 bone = joints[joint].pose.position - parent.position;
                EXPECT_LT(angle_between(bone, forward_of(parent.orientation)), 1e-3) << joint;
                EXPECT_LE((inverse(parent) * joints[joint].pose * Vec3(0, 0, -1)).y(), 1e-5) << joint;
            }
        }
    }
}

TEST(Simulator, StepsFollowEachOtherOrOverlap) {
    Story story({.rate_hz = 100});
    story.right.move_to({0, 1, 0}).hold(0.1).move_by({1, 0, 0}, 0.4).meanwhile().lose(0.1).hold(0.1);
    const auto frames = story.frames();
    ASSERT_EQ(frames.size(), 61U);
    for (std::size_t index = 0; index < frames.size(); ++index) {
        EXPECT_EQ(frames[index].hands[kRight].active, index < 10 || index >= 20) << index;
        EXPECT_FALSE(frames[index].hands[kLeft].active);
    }
    EXPECT_NEAR(wrist_in(frames[30]).x(), 0.5, 1e-4);
    EXPECT_NEAR(wrist_in(frames[50]).x(), 1, 1e-4);
}

TEST(Simulator, ReachPutsAJointInPlace) {
    Story story;
    story.right.shape(point(), 0.3).meanwhile().reach(kIndexTip, story.left.place_of(kWrist), 0.3);
    EXPECT_LT((story.right.place_of(kIndexTip) - story.left.place_of(kWrist)).norm(), 1e-5);
}

TEST(Simulator, NoiseHasItsDeviationAndFollowsTheSeed) {
    const auto text_of = [](std::uint32_t seed) {
        Story story({.noise_mm = 2, .seed = seed});
        story.right.hold(0.1);
        std::ostringstream text;
        story.write(text);
        return text.str();
    };
    EXPECT_EQ(text_of(1), text_of(1));
    EXPECT_NE(text_of(1).substr(200), text_of(2).substr(200));
    EXPECT_NE(text_of(1).find(R"("simulated":true)"), std::string::npos);

    Story story({.noise_mm = 2});
    story.right.move_to(Vec3::Zero()).hold(10);
    float squares = 0;
    story.play([&](const trace::Frame& frame) { squares += wrist_in(frame).squaredNorm(); });
    EXPECT_NEAR(to_mm(std::sqrt(squares / 901 / 3)), 2, 0.15);
}

TEST(Simulator, ASlowTrackerRepeatsItsSamples) {
    Story story({.tracker_hz = 30, .noise_mm = 1});
    story.right.move_by({1, 0, 0}, 1);
    const auto frames = story.frames();
    for (std::size_t index = 1; index < frames.size(); ++index) {
        EXPECT_EQ(wrist_in(frames[index]) == wrist_in(frames[index - 1]), index % 3 != 0) << index;
    }
}

}  // namespace
}  // namespace barehand::sim
