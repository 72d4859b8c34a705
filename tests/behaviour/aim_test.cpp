// Clicks must land on their target. The simulated hands have the jolt that a pinch gives a real wrist.
#include <gmock/gmock.h>

#include "support/seen.h"

namespace barehand::test {
namespace {

Vec3 ray_at(const Seen& seen, double time_s, Side side = kRight) {
    return forward_of(seen.controller(side, time_s).aim->orientation);
}

float largest_turn_deg(const Seen& seen, double from_s, double to_s) {
    float largest = 0;
    for (const trace::Frame& frame : seen.frames) {
        if (const double time_s = trace::to_seconds(frame.t); time_s >= from_s && time_s <= to_s) {
            largest =
                std::max(largest, to_degrees(angle_between(ray_at(seen, from_s), ray_at(seen, time_s))));
        }
    }
    return largest;
}

void pinch_with_a_jolt(sim::HandActor& hand, double seconds) {
    hand.shape(sim::pinch(), seconds)
        .meanwhile()
        .move_by({0, -0.004F, 0}, seconds)
        .meanwhile()
        .turn_by(sim::yaw_pitch_roll(0, -3), seconds);
}

Options aim_options(const std::string& keys) { return {.config = R"({"aim": {)" + keys + "}}"}; }

TEST(Aim, StaysPutFromBeforeAPinchUntilAfterItsReleaseWithEverySource) {
    for (const char* source : {"shoulder", "head", "wrist", "finger", "arm_model"}) {
        for (const double seconds : {0.12, 0.3}) {
            sim::Story story({.noise_mm = 0.3F});
            pinch_with_a_jolt(story.right.hold(1.5), seconds);
            story.right.hold(0.4).shape(sim::relaxed(), 0.15).hold(0.4);
            const std::string chosen = std::string(R"("source": ")") + source + '"';
            const Seen seen = watch(story, aim_options(chosen));
            const app::Press press = seen.presses_of(kRight, "trigger/value").at(0);
            EXPECT_LT(to_degrees(angle_between(ray_at(seen, 1.5), ray_at(seen, press.from_s))), 0.2)
                << source;
            EXPECT_LT(largest_turn_deg(seen, press.from_s, press.to_s.value() + 0.02), 0.01) << source;
            EXPECT_GT(largest_turn_deg(watch(story, aim_options(chosen + R"(, "hold": false)")), 1.5, 2.0),
                      0.3)
                << source;
        }
    }
}

TEST(Aim, AHeldPinchBecomesASmoothDragWithinSixDegrees) {
    sim::Story story({.noise_mm = 0.3F});
    pinch_with_a_jolt(story.right.hold(1), 0.2);
    story.right.hold(0.3).move_by({0.15F, 0, 0}, 2, sim::Pace::kSteady).hold(0.3);
    const Seen held = watch(story);
    const Seen free = watch(story, aim_options(R"("hold": false)"));
    for (std::size_t index = 135; index < held.frames.size(); ++index) {
        const double time_s = trace::to_seconds(held.frames[index].t);
        EXPECT_LT(to_degrees(angle_between(ray_at(held, time_s), ray_at(free, time_s))), 6);
        EXPECT_LT(largest_turn_deg(held, time_s - 0.011, time_s), 1.2);
    }
    EXPECT_LT(largest_turn_deg(held, 1.3, 1.5), 0.01);
    EXPECT_NEAR(largest_turn_deg(held, 1.5, 3.8), largest_turn_deg(free, 1.5, 3.8), 0.3);
    const Seen long_click = watch(story, aim_options(R"("click_ms": 5000)"));
    EXPECT_LT(largest_turn_deg(long_click, 1.3, 1.7), 0.01);
    EXPECT_LT(to_degrees(angle_between(ray_at(long_click, 3.8), ray_at(free, 3.8))), 0.5);
    EXPECT_GT(largest_turn_deg(watch(story, aim_options(R"("click_ms": 5000, "drag_deg": 1.5)")), 1.3, 1.8),
              1);
}

TEST(Aim, ByTheGazeAHandInTheLapClicksWhereTheEyesLookAndThenDrags) {
    sim::Story story({.noise_mm = 0.3F});
    pinch_with_a_jolt(story.right.move_to({0.2F, 0.85F, -0.25F}).hold(1), 0.2);
    story.right.hold(0.5).move_by({0, 0.05F, 0}, 0.5).hold(0.5);
    const Quat look = sim::yaw_pitch_roll(20);
    story.edit(0, 1.2, [&](trace::Frame& frame) { frame.eyes = {look, frame.head->position}; });
    const Seen seen = watch(story, aim_options(R"("source": "gaze")"));
    const app::Press press = seen.presses_of(kRight, "trigger/value").at(0);
    EXPECT_LT(to_degrees(angle_between(ray_at(seen, press.from_s + 0.01), forward_of(look))), 0.1);
    EXPECT_LT(to_degrees(angle_between(ray_at(seen, 2.7), forward_of(look) + Vec3(0, 0.1F, 0))), 0.5);
}

TEST(Aim, AnOpenHandIsNeverHeldBack) {
    sim::Story story({.noise_mm = 1});
    story.right.hold(1).move_by({0.05F, 0, 0}, 5, sim::Pace::kSteady);
    const Seen held = watch(story);
    const Seen free = watch(story, aim_options(R"("hold": false)"));
    for (const trace::Frame& frame : held.frames) {
        const double time_s = trace::to_seconds(frame.t);
        ASSERT_TRUE(time_s < 1 || to_degrees(angle_between(ray_at(held, time_s), ray_at(free, time_s))) < 0.3)
            << time_s;
    }
}

TEST(Aim, TurningTheHeadWithAStillHandLeavesItAlone) {
    // About the eyes, and about the neck, which also moves them.
    for (const Vec3& eye_shift : {Vec3(0, 0, 0), Vec3(-0.07F, 0, 0.04F)}) {
        sim::Story story({.noise_mm = 0.5F});
        story.right.hold(5);
        story.head.hold(1.5)
            .turn_to(sim::yaw_pitch_roll(60, -20), 0.4)
            .meanwhile()
            .move_by(eye_shift, 0.4)
            .hold(1.5);
        story.head.turn_to(sim::yaw_pitch_roll(-45), 0.5).meanwhile().move_by(-2 * eye_shift, 0.5);
        EXPECT_LT(largest_turn_deg(watch(story), 1.5, 5), 0.3);
    }
}

TEST(Aim, WalkingCarriesTheShoulderAlong) {
    sim::Story story;
    story.right.hold(0.5).move_by({1, 0, 0}, 1.5).hold(0.2);
    story.head.hold(0.5).move_by({1, 0, 0}, 1.5);
    EXPECT_LT(largest_turn_deg(watch(story), 0.5, 2.2), 1);
}

TEST(Aim, EachSourcePointsAsItSays) {
    sim::Story story;
    story.right.shape(sim::point()).turn_to(sim::yaw_pitch_roll(40, 10)).hold(0.3);
    const Joints joints = story.right.joints_at(0.3);
    const auto place = [&](JointId joint) { return joints[joint].pose.position; };
    const auto miss_deg = [&](const std::string& keys, const Vec3& direction) {
        return to_degrees(angle_between(ray_at(watch(story, aim_options(keys)), 0.3), direction));
    };
    EXPECT_LT(miss_deg(R"("source": "wrist")", forward_of(joints[kWrist].pose.orientation)), 0.1);
    EXPECT_LT(miss_deg(R"("source": "arm_model")", forward_of(joints[kWrist].pose.orientation)), 0.1);
    EXPECT_LT(miss_deg(R"("source": "head")", place(kIndexProximal) - Vec3(0, 1.6F, 0)), 0.1);
    EXPECT_LT(miss_deg(R"("source": "finger")", place(kIndexTip) - place(kIndexDistal)), 0.1);
    EXPECT_LT(miss_deg(R"("source": "finger", "finger": "thumb")", place(kThumbTip) - place(kThumbDistal)),
              0.1);
    EXPECT_LT(miss_deg(R"("source": "runtime")", ray_at(watch(story), 0.3)), 0.1);
    story.right.at(0).from_now(
        [](trace::Hand& hand) { hand.aim = Pose{sim::yaw_pitch_roll(-70), {0, 1, 0}}; });
    EXPECT_LT(miss_deg(R"("source": "runtime")", forward_of(sim::yaw_pitch_roll(-70))), 0.1);
}

TEST(Aim, MirroredHandsGiveMirroredControllersOffsetsIncluded) {
    sim::Story story;
    for (const Side side : kSides) {
        story.hand(side)
            .hold(0.3)
            .move_by({mirror_sign(side) * 0.1F, 0.1F, -0.1F}, 0.5)
            .meanwhile()
            .turn_to(sim::palm_inward(), 0.5);
        story.hand(side)
            .shape(sim::pinch(), 0.2)
            .hold(0.2)
            .shape(sim::relaxed(), 0.2)
            .shape(sim::fist(), 0.2)
            .hold(0.2);
    }
    const Seen plain = watch(story);
    const Seen seen =
        watch(story, {.config = R"({"aim": {"offset_mm": [10, 20, -30], "turn_deg": [5, 10, 15]},
                                                 "grip": {"offset_mm": [30, 0, 40], "turn_deg": [0, 20, 0]}})"});
    for (const trace::Frame& frame : seen.frames) {
        const auto& [left, right] = std::pair(frame.hands[kLeft].controller, frame.hands[kRight].controller);
        for (const auto& [a, b] : {std::pair(*left.grip, *right.grip), std::pair(*left.aim, *right.aim)}) {
            ASSERT_LT((for_side(a, kLeft).position - b.position).norm(), 1e-4);
            ASSERT_LT(for_side(a, kLeft).orientation.angularDistance(b.orientation), 2e-3);
        }
        ASSERT_NEAR(left.inputs["trigger/value"], right.inputs["trigger/value"], 1e-3);
        ASSERT_NEAR(left.inputs["squeeze/value"], right.inputs["squeeze/value"], 1e-3);
    }
    const Pose grip_offset =
        inverse(*plain.controller(kRight, 0.2).grip) * *seen.controller(kRight, 0.2).grip;
    const Pose aim_offset = inverse(*plain.controller(kRight, 0.2).aim) * *seen.controller(kRight, 0.2).aim;
    EXPECT_TRUE(grip_offset.position.isApprox(Vec3(0.03F, 0, 0.04F), 1e-3F));
    EXPECT_LT(grip_offset.orientation.angularDistance(sim::yaw_pitch_roll(20)), 1e-3);
    EXPECT_TRUE(aim_offset.position.isApprox(Vec3(0.01F, 0.02F, -0.03F), 1e-3F));
}

}  // namespace
}  // namespace barehand::test
