// Trackers that are slow, noisy or wrong, all simulated.
#include <gmock/gmock.h>

#include <cmath>

#include "support/seen.h"

namespace barehand::test {
namespace {

Vec3 place_in(const trace::Frame& frame, JointId joint = kWrist) {
    return frame.hands[kRight].joints[joint].pose.position;
}

/// The RMS distance from the truth over a span of time.
float miss_mm(const std::vector<trace::Frame>& frames, const sim::Story& story, double from_s, double to_s,
              JointId joint) {
    float sum = 0;
    float count = 0;
    for (const trace::Frame& frame : frames) {
        if (const double time_s = trace::to_seconds(frame.t); time_s >= from_s && time_s < to_s) {
            sum +=
                (place_in(frame, joint) - story.right.joints_at(time_s)[joint].pose.position).squaredNorm();
            ++count;
        }
    }
    return to_mm(std::sqrt(sum / count));
}

/// How far a joint travels over a span of time.
float path_mm(const std::vector<trace::Frame>& frames, double from_s, double to_s, JointId joint) {
    float path_m = 0;
    for (std::size_t index = 1; index < frames.size(); ++index) {
        if (const double time_s = trace::to_seconds(frames[index].t); time_s >= from_s && time_s < to_s) {
            path_m += (place_in(frames[index], joint) - place_in(frames[index - 1], joint)).norm();
        }
    }
    return to_mm(path_m);
}

void shift_hand(trace::Hand& hand, const Vec3& offset) {
    for (Joint& joint : hand.joints) {
        joint.pose.position += offset;
    }
}

TEST(Tracker, OneDefaultSteadiesAndFollowsAtAnyRateAndNoise) {
    for (const sim::Setup& setup : {sim::Setup{.rate_hz = 23, .noise_mm = 0.6F},
                                    {.rate_hz = 144, .noise_mm = 0.6F},
                                    {.timing_jitter = 0.6, .noise_mm = 0.6F},
                                    {.tracker_hz = 30, .noise_mm = 0.6F},
                                    {.noise_mm = 0.15F},
                                    {.noise_mm = 1.8F}}) {
        SCOPED_TRACE(testing::Message() << setup.rate_hz << " Hz, tracker " << setup.tracker_hz << ", "
                                        << setup.noise_mm << " mm");
        sim::Story story(setup);
        story.right.hold(8).move_by({-0.2F, 0.1F, 0}, 0.8).hold(0.3).shape(sim::pinch(), 0.25).hold(0.5);
        const std::vector<trace::Frame> raw = story.frames();
        const Seen seen = watch(raw);
        for (const JointId joint : {kWrist, kIndexTip}) {
            EXPECT_LT(path_mm(seen.frames, 3, 8, joint), 0.1F * path_mm(raw, 3, 8, joint));
            EXPECT_LT(miss_mm(seen.frames, story, 3, 8, joint), 0.75F * miss_mm(raw, story, 3, 8, joint));
            EXPECT_LT(miss_mm(seen.frames, story, 8, 8.8, joint), miss_mm(raw, story, 8, 8.8, joint) + 1.5F);
        }
        EXPECT_THAT(seen.pressed(), testing::ElementsAre("right trigger/value"));
        EXPECT_TRUE(std::all_of(seen.frames.begin(), seen.frames.end(),
                                [](const trace::Frame& frame) { return frame.hands[kRight].tracked; }));
    }
}

TEST(Tracker, ATremorInOneHandIsCalmedWithoutSlowingTheOther) {
    sim::Story story({.noise_mm = 0.6F});
    story.left.hold(4);
    story.right.hold(3).move_by({0.1F, 0, 0}, 1).hold(0.5).at(0);
    for (int cycle = 0; cycle < 18; ++cycle) {
        story.right.move_by({0, 0.014F, 0}, 1.0 / 12).move_by({0, -0.014F, 0}, 1.0 / 12);
    }
    const auto swing_mm = [](const Seen& seen) {
        Eigen::AlignedBox3f visited;
        for (int frame = 180; frame < 270; ++frame) {
            visited.extend(place_in(seen.frames[frame]));
        }
        return to_mm(visited.sizes().y());
    };
    const Seen usual = watch(story);
    const Seen calmed = watch(
        story,
        {.config =
             R"({"right": {"filter": {"smoothing": {"strength": 4}, "stillness": {"radius_mm": 4}}}})"});
    EXPECT_GT(swing_mm(usual), 7);
    EXPECT_LT(swing_mm(calmed), 2);
    EXPECT_LT(miss_mm(calmed.frames, story, 4.3, 4.5, kWrist), 8);
    EXPECT_EQ(calmed.hand(kLeft, 4).joints[kWrist].pose.position,
              usual.hand(kLeft, 4).joints[kWrist].pose.position);
}

TEST(Tracker, AFastReversalOvershootsByUnder10Mm) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(1)
        .move_by({0.3F, 0, 0}, 0.2, sim::Pace::kSteady)
        .move_by({-0.3F, 0, 0}, 0.2, sim::Pace::kSteady)
        .hold(0.2);
    for (const trace::Frame& frame : watch(story).frames) {
        ASSERT_LT(place_in(frame).x(), story.right.pose_at(1.2).position.x() + 0.01F);
    }
}

TEST(Tracker, AGarbageLastFrameIsNotExtrapolated) {
    sim::Story story({.noise_mm = 0.6F});
    story.right.hold(1).edit(0.011, [](trace::Hand& hand) { shift_hand(hand, {0.15F, 0.1F, 0}); }).lose(1);
    EXPECT_LT(miss_mm(watch(story).frames, story, 1, 2, kWrist), 5);
}

TEST(Tracker, CoastingStaysWithinReachIsValidButUntrackedAndEnds) {
    sim::Story story;
    story.right.hold(0.3).move_by({0.3F, 0, -0.8F}, 0.3).at(0.43).lose(2);
    const Seen seen = watch(story);
    const auto reach_m = [&](double time_s) { return (place_in(seen.at(time_s)) - Vec3(0, 1.6F, 0)).norm(); };
    EXPECT_GT(reach_m(0.6), reach_m(0.425) + 0.05F);
    for (const double time_s : {0.5, 0.6, 0.8, 1.9}) {
        ASSERT_TRUE(seen.hand(kRight, time_s).active);
        EXPECT_FALSE(seen.hand(kRight, time_s).tracked);
        EXPECT_LT(reach_m(time_s), 0.801);
    }
    EXPECT_FALSE(seen.hand(kRight, 2.0).active);
}

TEST(Tracker, FingersThatCoastShutPressNothing) {
    for (const sim::Shape& shape : {sim::pinch(), sim::fist()}) {
        sim::Story story;
        story.right.shape(sim::flat())
            .hold(0.5)
            .shape(shape, 0.15, sim::Pace::kSteady)
            .at(0.56)
            .lose(0.5)
            .shape(sim::flat())
            .hold(0.5);
        const Seen seen = watch(story);
        EXPECT_GT((place_in(seen.at(0.7), kIndexTip) - place_in(seen.at(0.555), kIndexTip)).norm(), 0.01);
        EXPECT_THAT(seen.pressed(), testing::IsEmpty());
    }
}

TEST(Tracker, ThePublishedFiltersCanBeChosen) {
    sim::Story story;
    story.right.hold(0.2).move_by({-0.5F, 0, 0}, 1, sim::Pace::kSteady);
    const auto lag_mm = [&](const std::string& method) {
        return miss_mm(watch(story, {.config = R"({"filter": {"method": ")" + method + "\"}}"}).frames, story,
                       0.8, 1.2, kWrist);
    };
    EXPECT_NEAR(lag_mm("first-steps"), 10, 0.1);
    EXPECT_THAT(lag_mm("one-euro"), testing::AllOf(testing::Gt(2), testing::Lt(9)));
    EXPECT_LT(lag_mm("barehand"), 1);
}

}  // namespace
}  // namespace barehand::test
