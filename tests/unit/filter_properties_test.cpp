#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "unit/filter_run.h"

namespace barehand::filter_test {
namespace {

/// Rest, reach, grab, spike, gap and return.
sim::Story eventful() {
    sim::Story story({.timing_jitter = 0.3, .noise_mm = 0.6F});
    story.right.hold(0.5).move_by({0.2F, 0.1F, -0.1F}, 0.5).meanwhile().turn_to(sim::palm_up(), 0.5);
    story.right.shape(sim::fist(), 0.2)
        .edit(0.02, shift({0, 0.2F, 0}))
        .move_by({-0.3F, 0, -0.4F}, 0.4)
        .hold(0.3);
    story.right.at(1.4).lose(0.15);
    return story;
}

/// The largest difference between filtering transformed poses and transforming the filtered ones.
float disagreement_mm(const std::function<Pose(const Pose&)>& change) {
    sim::Story changed = eventful();
    changed.edit(0, sim::kForever, [&](trace::Frame& frame) {
        frame.head = change(*frame.head);
        for (Joint& joint : frame.hands[kRight].joints) {
            joint.pose = change(joint.pose);
        }
    });
    const Steps plain = run(eventful());
    const Steps other = run(changed);
    float worst_m = 0;
    for (std::size_t index = 0; index < plain.size(); ++index) {
        EXPECT_EQ(plain[index].quality, other[index].quality);
        for (const JointId joint : {kWrist, kThumbTip, kLittleTip}) {
            const Vec3 expected = change(plain[index].hand.joints[joint].pose).position;
            worst_m = std::max(worst_m, (expected - other[index].position(joint)).norm());
        }
    }
    return to_mm(worst_m);
}

TEST(FilterProperties, MirroredInputGivesMirroredOutput) {
    EXPECT_LT(disagreement_mm([](const Pose& pose) { return for_side(pose, kLeft); }), 0.01F);
}

TEST(FilterProperties, MovingTheWorldMovesTheOutput) {
    const Pose move{sim::yaw_pitch_roll(130, 40, -70), Vec3(3, -1, 2)};
    EXPECT_LT(disagreement_mm([&](const Pose& pose) { return move * pose; }), 0.1F);
}

TEST(FilterProperties, AQuaternionsSignDoesNotAffectTheOutput) {
    std::mt19937 random(1);
    const auto flip_some = [&](Pose pose) {
        pose.orientation.coeffs() *= random() % 2 == 0 ? 1 : -1;
        return pose;
    };
    EXPECT_LT(disagreement_mm(flip_some), 0.01F);
}

TEST(FilterProperties, BonesKeepTheirLengths) {
    const auto stretch_mm = [](const Step& step) {
        float worst_m = 0;
        for (std::size_t joint = 0; joint < kJointCount; ++joint) {
            const auto length_m = [&](const Joints& joints) {
                return (joints[joint].pose.position - joints[parent_of(joint)].pose.position).norm();
            };
            worst_m = std::max(worst_m, std::abs(length_m(step.hand.joints) - length_m(step.truth)));
        }
        return to_mm(worst_m);
    };
    EXPECT_LT(maximum(run(eventful()), stretch_mm), 0.5F);
}

TEST(FilterProperties, VelocitiesLeadFromPoseToPoseExceptInABlend) {
    const Steps steps = run(eventful());
    for (std::size_t index = 1; index < steps.size(); ++index) {
        if (steps[index].blending) {
            continue;
        }
        const Seconds elapsed(static_cast<float>(steps[index].time_s - steps[index - 1].time_s));
        for (const JointId joint : {kPalm, kWrist, kMiddleTip}) {
            const Velocity expected = velocity_between(steps[index - 1].hand.joints[joint].pose,
                                                       steps[index].hand.joints[joint].pose, elapsed);
            const Velocity& given = steps[index].hand.velocities[joint];
            ASSERT_LT((given.linear - expected.linear).norm(), 1e-3F);
            ASSERT_LT((given.angular - expected.angular).norm(), 1e-2F);
        }
    }
}

TEST(FilterProperties, AfterAResetOrALongPauseTheHandAppearsInPlace) {
    for (const bool reset : {false, true}) {
        HandFilter filter;
        Time now{};
        eventful().play([&](const trace::Frame& frame) {
            filter.step({}, now = frame.t, frame.hands[kRight], frame.head);
        });
        if (reset) {
            filter.reset();
            EXPECT_FALSE(filter.hand().active);
        }
        const Pose wrist{sim::palm_forward(), Vec3(2, 1, 0)};
        now += reset ? Time(std::chrono::milliseconds(11)) : std::chrono::hours(3);
        filter.step({}, now, {true, true, sim::joints_of(sim::flat(), kRight, wrist)}, std::nullopt);
        EXPECT_TRUE(filter.hand().tracked);
        EXPECT_LT((filter.hand().joints[kWrist].pose.position - wrist.position).norm(), 1e-6F);
        EXPECT_LT(filter.hand().velocities[kWrist].linear.norm(), 1e-3F);
    }
}

bool is_well_formed(const MovingHand& hand) {
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const auto& [pose, radius_m] = hand.joints[joint];
        const auto& [linear, angular] = hand.velocities[joint];
        const bool finite = pose.position.allFinite() && linear.allFinite() && angular.allFinite();
        if (!(finite && std::abs(pose.orientation.norm() - 1) < 1e-4F && radius_m > 0 && radius_m < 1)) {
            return false;
        }
    }
    return hand.active || !hand.tracked;
}

/// Generates seeded random settings, corrupted samples and frame times.
class Fuzzer {
public:
    explicit Fuzzer(unsigned seed) : random_(seed) {}

    bool one_in(unsigned count) { return random_() % count == 0; }

    template <class Value>
    Value one_of(std::initializer_list<Value> values) {
        return values.begin()[random_() % values.size()];
    }

    FilterParams params() {
        return {.enabled = !one_in(8),
                .method = one_in(3) ? one_of({FilterMethod::kFirstSteps, FilterMethod::kOneEuro})
                                    : FilterMethod::kBarehand,
                .stillness = {!one_in(3), one_of({0.0F, 0.004F, 1.0F})},
                .smoothing = {!one_in(3), one_of({0.1F, 1.0F, 100.0F})},
                .quality = {one_in(2)},
                .coasting = {!one_in(3), one_of({Seconds(0), Seconds(1.5F), Seconds(1e6F)})},
                .recovery = {!one_in(3), one_of({Seconds(0), Seconds(0.1F), Seconds(10)})}};
    }

    void corrupt(Joint& joint) {
        using Limits = std::numeric_limits<float>;
        const float value =
            one_of({Limits::quiet_NaN(), Limits::infinity(), Limits::max(), 0.0F, -1.0F, 500.0F});
        switch (random_() % 5) {
            case 0:
                joint.pose.position.x() = value;
                break;
            case 1:
                joint.pose.orientation.coeffs().setConstant(value);
                break;
            case 2:
                joint.pose.orientation = joint.pose.orientation * sim::palm_up();
                break;
            case 3:
                joint.pose.orientation.coeffs() *= 1.04F;
                break;
            default:
                joint.radius_m = value;
        }
    }

    void corrupt(trace::Frame& frame) {
        trace::Hand& hand = frame.hands[kRight];
        hand.active = !one_in(10);
        hand.tracked = !one_in(10);
        while (one_in(3)) {
            corrupt(hand.joints[random_() % kJointCount]);
        }
        shift(Vec3::UnitX() * (one_in(5) ? one_of({0.05F, 0.9F, -900.0F}) : 0))(hand);
        if (one_in(10)) {
            Joint head{*frame.head};
            corrupt(head);
            frame.head = head.pose;
        }
    }

private:
    std::mt19937 random_;
};

TEST(FilterProperties, OutputIsWellFormedWhateverComesInAndRecovers) {
    const std::vector<trace::Frame> frames = eventful().frames();
    sim::Story rest({.noise_mm = 0.1F});
    rest.right.hold(1);
    const std::vector<trace::Frame> resting = rest.frames();
    for (unsigned seed = 0; seed < 40; ++seed) {
        Fuzzer fuzzer(seed);
        HandFilter filter;
        ASSERT_TRUE(is_well_formed(filter.hand()));
        FilterParams params = fuzzer.params();
        Time now{};
        for (trace::Frame frame : frames) {
            params = fuzzer.one_in(20) ? fuzzer.params() : params;
            fuzzer.corrupt(frame);
            now += Time(fuzzer.one_in(5) ? fuzzer.one_of({1LL, 1'000LL, 110'000'000LL, 1'000'000'000'000LL})
                                         : 11'000'000);
            ASSERT_TRUE(is_well_formed(filter.step(params, now, frame.hands[kRight], frame.head))) << seed;
        }
        for (const trace::Frame& frame : resting) {
            filter.step({}, now += std::chrono::milliseconds(11), frame.hands[kRight], frame.head);
        }
        const Vec3& tip = resting.back().hands[kRight].joints[kIndexTip].pose.position;
        EXPECT_TRUE(filter.hand().tracked) << seed;
        EXPECT_LT((filter.hand().joints[kIndexTip].pose.position - tip).norm(), from_mm(1)) << seed;
    }
}

}  // namespace
}  // namespace barehand::filter_test
