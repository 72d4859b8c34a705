// The joints that an app reads, and the switch of each filter stage.
#include <gmock/gmock.h>

#include <cmath>

#include "support/seen.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

Options with_filter(const std::string& stages) { return {.config = R"({"filter": {)" + stages + "}}"}; }

Vec3 wrist_in(const trace::Frame& frame, Side side = kRight) {
    return frame.hands[side].joints[kWrist].pose.position;
}

/// The RMS step of the wrist from frame to frame, after the first second.
float jitter_mm(const std::vector<trace::Frame>& frames, Side side = kRight) {
    float sum = 0;
    for (std::size_t index = 90; index < frames.size(); ++index) {
        sum += (wrist_in(frames[index], side) - wrist_in(frames[index - 1], side)).squaredNorm();
    }
    return to_mm(std::sqrt(sum / static_cast<float>(frames.size() - 90)));
}

TEST(Joints, StillnessAndSmoothingEachSteadyARestingHand) {
    sim::Story story({.noise_mm = 0.7F});
    story.right.hold(4);
    const std::string no_stillness = R"("stillness": {"enabled": false})";
    const std::string no_smoothing = R"("smoothing": {"enabled": false})";
    const float raw = jitter_mm(story.frames());
    const float both = jitter_mm(watch(story).frames);
    const float smoothed = jitter_mm(watch(story, with_filter(no_stillness)).frames);
    EXPECT_LT(both, 0.8F * smoothed);
    EXPECT_LT(smoothed, 0.7F * raw);
    EXPECT_LT(jitter_mm(watch(story, with_filter(no_smoothing)).frames), 0.8F * raw);
    EXPECT_NEAR(jitter_mm(watch(story, with_filter(no_stillness + "," + no_smoothing)).frames), raw,
                0.02F * raw);
}

TEST(Joints, TheQualityCheckKeepsASpikeOut) {
    sim::Story story({.noise_mm = 0.5F});
    story.right.hold(0.5)
        .edit(0.02,
              [](trace::Hand& hand) {
                  for (Joint& joint : hand.joints) {
                      joint.pose.position.x() += 0.2F;
                  }
              })
        .hold(0.3);
    const auto leak_m = [&](const Options& options) {
        return (wrist_in(watch(story, options).at(0.515)) - story.right.pose_at(0).position).norm();
    };
    EXPECT_LT(leak_m({}), 0.005);
    EXPECT_GT(leak_m(with_filter(R"("quality": {"enabled": false})")), 0.05);
}

TEST(Joints, CoastingCarriesALostHandOnAndRecoveryBlendsItBack) {
    sim::Story story;
    story.right.move_by({-0.4F, 0, 0}, 1, sim::Pace::kSteady).at(0.5).lose(0.3).hold(0.4);
    const Seen seen = watch(story);
    EXPECT_TRUE(seen.hand(kRight, 0.6).active);
    EXPECT_FALSE(seen.hand(kRight, 0.6).tracked);
    EXPECT_LT(wrist_in(seen.at(0.6)).x(), wrist_in(seen.at(0.5)).x() - 0.01F);
    EXPECT_FALSE(watch(story, with_filter(R"("coasting": {"enabled": false})")).hand(kRight, 0.6).active);

    const auto miss_m = [&](const Seen& run, double time_s) {
        return (wrist_in(run.at(time_s)) - story.right.pose_at(trace::to_seconds(run.at(time_s).t)).position)
            .norm();
    };
    EXPECT_GT(miss_m(seen, 0.815), 0.02);
    EXPECT_LT(miss_m(seen, 0.93), 0.005);
    EXPECT_LT(miss_m(watch(story, with_filter(R"("recovery": {"enabled": false})")), 0.815), 0.005);
}

TEST(Joints, VelocitiesMatchThePosesAndBonesKeepTheirLength) {
    TestApp app;
    XrHandTrackerEXT tracker = app.make_tracker(kLeft);
    sim::Story story;
    story.left.hold(0.2)
        .move_by({0.2F, 0.1F, 0}, 0.8)
        .meanwhile()
        .shape(sim::fist(), 0.8)
        .meanwhile()
        .turn_to(sim::palm_up(), 0.8);
    std::optional<MovingHand> before;
    for (const trace::Frame& frame : story.frames()) {
        app.next_frame(frame);
        const MovingHand hand = app.locate_hand(tracker);
        ASSERT_TRUE(hand.active);
        for (std::size_t joint = 0; before && joint < kJointCount; ++joint) {
            const auto bone_m = [&](const Joints& joints) {
                return (joints[joint].pose.position - joints[parent_of(joint)].pose.position).norm();
            };
            const Vec3 measured =
                (hand.joints[joint].pose.position - before->joints[joint].pose.position) * 90;
            EXPECT_LT((hand.velocities[joint].linear - measured).norm(), 0.08) << kJointNames[joint];
            EXPECT_NEAR(bone_m(hand.joints), bone_m(frame.hands[kLeft].joints), 0.001) << kJointNames[joint];
        }
        before = hand;
    }
}

TEST(Joints, AskingAgainOrForOtherTimesChangesNothing) {
    sim::Story story({.noise_mm = 1});
    story.right.move_by({0.2F, 0, 0}, 0.5);
    const auto last_wrist = [&](bool pester) {
        TestApp app;
        XrHandTrackerEXT tracker = app.make_tracker(kRight);
        MovingHand hand;
        for (const trace::Frame& frame : story.frames()) {
            app.next_frame(frame);
            for (const XrDuration offset : {40'000'000, -30'000'000, 0}) {
                hand =
                    pester || offset == 0 ? app.locate_hand(tracker, app.local, app.time() + offset) : hand;
            }
        }
        return hand.joints[kWrist].pose.position;
    };
    EXPECT_EQ(last_wrist(true), last_wrist(false));
}

TEST(Joints, SettingsApplyPerHand) {
    sim::Story story({.noise_mm = 1});
    story.left.hold(3);
    story.right.hold(3);
    const Seen seen = watch(story, {.config = R"({"right": {"filter": {"enabled": false}}})"});
    EXPECT_LT(jitter_mm(seen.frames, kLeft), 0.25F * jitter_mm(seen.frames, kRight));
}

}  // namespace
}  // namespace barehand::test
