// Classifying the runtime's device: the table of transitions, echoes, and scenarios with simulated hands.
#include <gmock/gmock.h>

#include <random>

#include "core/source/arbiter.h"
#include "tools/simulator/story.h"

namespace barehand::test {
namespace {

using enum Role;
using testing::ElementsAre;

constexpr std::array kRoles{kNone, kStandIn, kParked, kPresumedHeld, kHeld};

bool is_in_use(Role role) { return role == kHeld || role == kPresumedHeld; }

/// Calls `check` with random sets of facts that have all of `with` and none of `without`.
void for_any_facts(Facts with, Facts without, const std::function<bool(Facts)>& check) {
    // There are too many to try, so a seeded sample stands for them.
    constexpr int kSamples = 50'000;
    std::mt19937 random(1);
    for (int sample = 0; sample < kSamples; ++sample) {
        const Facts facts = (static_cast<Facts>(random()) & ~without) | with;
        ASSERT_TRUE(check(facts)) << "facts " << std::hex << facts;
    }
}

TEST(Roles, AnInactiveDeviceIsNeverInUse) {
    for (const Role role : kRoles) {
        for_any_facts(0, fact::kActive, [&](Facts facts) { return !is_in_use(next_role(role, facts)); });
    }
}

TEST(Roles, NoPressWakesAControllerThatLiesApartFromTheHand) {
    for_any_facts(fact::kApart, fact::kJumpedToHand | fact::kInGrasp,
                  [](Facts facts) { return !is_in_use(next_role(kParked, facts)); });
}

TEST(Roles, OnlyMotionAGraspOrAPhysicalPressWakesAParkedController) {
    for_any_facts(0, fact::kMoved | fact::kJumpedToHand | fact::kInGrasp | fact::kPhysicalPress,
                  [](Facts facts) { return !is_in_use(next_role(kParked, facts)); });
}

TEST(Roles, AStandInStaysOneThroughAnyGestureOrDropout) {
    for_any_facts(0, fact::kPhysicalPress | fact::kSynthesized | fact::kGone,
                  [](Facts facts) { return !is_in_use(next_role(kStandIn, facts)); });
}

TEST(Roles, AControllerThatIsBeingUsedKeepsTheHand) {
    for_any_facts(fact::kActive | fact::kPhysicalHold, fact::kAtRest | fact::kHandProfile,
                  [](Facts facts) { return next_role(kHeld, facts) == kHeld; });
}

TEST(Roles, AHandOnlyProfileIsAStandInFromAnyRole) {
    for (const Role role : kRoles) {
        for_any_facts(fact::kActive | fact::kHandProfile | fact::kSeen, 0,
                      [&](Facts facts) { return next_role(role, facts) == kStandIn; });
    }
}

/// Changes one frame's device or joints' origin, at a time in seconds.
using Runtime = std::function<void(double, Device&, JointOrigin&)>;

/// The sequence of roles. Unless `runtime` changes them, the story's controller comes with bare-hand joints.
std::vector<Role> roles_in(const sim::Story& story, Side side, const Runtime& runtime = {}) {
    Arbiter arbiter;
    std::vector<Role> roles;
    Time seen_at = kLongAgo;
    story.play([&](const trace::Frame& frame) {
        const trace::Hand& hand = frame.hands[side];
        Device device{.active = hand.device.active,
                      .levels = {hand.device.inputs["trigger/value"], hand.device.inputs["squeeze/value"],
                                 hand.device.inputs["a/click"], hand.device.inputs["thumbstick/y"]},
                      .has_orientation = true,
                      .has_position = true,
                      .position_tracked = true,
                      .grip = hand.device.grip.value_or(Pose{})};
        JointOrigin origin = JointOrigin::kBareHand;
        if (runtime) {
            runtime(trace::to_seconds(frame.t), device, origin);
        }
        seen_at = hand.active && origin != JointOrigin::kController ? frame.t : seen_at;
        arbiter.update({}, frame.t,
                       {hand.active ? &hand.joints : nullptr, origin, frame.t - seen_at < from_ms(1500)},
                       device);
        if (roles.empty() || roles.back() != arbiter.role()) {
            roles.push_back(arbiter.role());
        }
    });
    return roles;
}

Runtime unstated(DeviceKind kind = DeviceKind::kController) {
    return [kind](double, Device& device, JointOrigin& origin) {
        device.kind = kind;
        origin = JointOrigin::kUnstated;
    };
}

/// Makes a shape, with an input that follows it by `lag_s`.
void echo(sim::HandActor& hand, const sim::Shape& shape, const std::string& input, double change_s,
          double held_s, double lag_s) {
    const double made_s = hand.shape(shape, change_s).now();
    const double end_s = hand.hold(held_s).shape(sim::relaxed(), change_s).hold(0.5).now();
    hand.at(made_s + lag_s).press(input).hold(held_s).release(input).at(end_s);
}

TEST(Arbiter, AStandInsInputsNeverTakeTheHandHoweverEarlyOrLate) {
    const std::vector<std::pair<sim::Shape, std::string>> echoes{
        {sim::pinch(), "trigger/value"},  {sim::closed_pinch(), "trigger/value"},
        {sim::pinch(kMiddle), "a/click"}, {sim::pinch(kRing), "a/click"},
        {sim::pinch(kLittle), "a/click"}, {sim::fist(), "squeeze/value"}};
    for (std::uint32_t seed = 1; seed <= 24; ++seed) {
        std::mt19937 random(seed);
        const auto between = [&](double low, double high) {
            return std::uniform_real_distribution(low, high)(random);
        };
        const Side side = kSides.at(seed % 2);
        sim::Story story({.rate_hz = between(25, 144),
                          .noise_mm = static_cast<float>(between(0, 1.5)),
                          .hand_scale = static_cast<float>(between(0.8, 1.2)),
                          .seed = seed});
        sim::HandActor& hand = story.hand(side).pick_up().hold(0.3);
        for (const auto& [shape, input] : echoes) {
            hand.move_by(0.1F * Vec3::Unit(static_cast<int>(random() % 3)), 0.2);
            echo(hand, shape, input, between(0.06, 0.8), between(0.05, 0.5), between(-0.09, 0.25));
        }
        EXPECT_THAT(roles_in(story, side), ElementsAre(kStandIn)) << "seed " << seed;
    }
}

TEST(Arbiter, AnyPressThatTheFingersDoNotMakeShowsAController) {
    for (const char* input : {"trigger/value", "squeeze/value", "a/click", "thumbstick/y"}) {
        for (const double held_s : {0.03, 1.0}) {
            sim::Story story({.noise_mm = 1});
            story.left.shape(sim::flat()).pick_up().hold(1).press(input).hold(held_s).release(input).hold(2);
            EXPECT_THAT(roles_in(story, kLeft), ElementsAre(kStandIn, kHeld)) << input << held_s;
        }
    }
}

TEST(Arbiter, AHandThatIsSeenRoundAControllerHoldsItFromTheStartAndThroughDropouts) {
    for (const float gap_mm : {25.0F, 32.0F, 40.0F}) {
        sim::Story story({.noise_mm = 0.5F});
        story.right.shape(sim::closed_pinch(gap_mm)).pick_up().hold(1);
        story.right.press("trigger/value").hold(0.3).release("trigger/value").hold(0.3).lose(0.3).hold(2);
        EXPECT_THAT(roles_in(story, kRight), testing::Each(testing::Truly(is_in_use))) << gap_mm;
    }
}

TEST(Arbiter, AControllerThatWakesUnderAnOpenHandIsNoStandIn) {
    sim::Story story({.noise_mm = 1});
    story.right.hold(1).pick_up().hold(0.1).shape(sim::point(), 0.3).move_by({0, 0.2F, 0}, 0.5).hold(1);
    EXPECT_THAT(roles_in(story, kRight), ElementsAre(kNone, kPresumedHeld));
}

TEST(Arbiter, AStandInThatComesLateOrWithAClosedHandIsKnownOnceTheHandStaysOpen) {
    sim::Story late({.noise_mm = 1});
    late.right.hold(1).pick_up().hold(0.6);
    EXPECT_THAT(roles_in(late, kRight), ElementsAre(kNone, kPresumedHeld, kStandIn));
    sim::Story closed({.noise_mm = 1});
    closed.right.shape(sim::fist()).pick_up().hold(1).shape(sim::relaxed(), 0.2).hold(0.6);
    EXPECT_THAT(roles_in(closed, kRight), ElementsAre(kPresumedHeld, kStandIn));
}

TEST(Arbiter, AWrongRoleLastsOnlyUntilAPinchIsEchoed) {
    sim::Story story({.noise_mm = 1});
    story.right.pick_up().hold(0.5).press("a/click").hold(0.2).release("a/click").hold(0.5);
    echo(story.right, sim::pinch(), "trigger/value", 0.15, 0.2, 0.05);
    EXPECT_THAT(roles_in(story, kRight), ElementsAre(kStandIn, kHeld, kStandIn));
    EXPECT_THAT(roles_in(story, kRight, unstated()), ElementsAre(kPresumedHeld, kHeld, kStandIn));
}

TEST(Arbiter, FingersLockedToASimpleControllerAreSynthesizedAndJitteringOnesAreNot) {
    for (const float noise_mm : {0.0F, 0.3F}) {
        sim::Story story({.noise_mm = noise_mm});
        story.right.pick_up().hold(0.2).move_by({0.05F, 0, 0}, 0.3).hold(2);
        EXPECT_EQ(roles_in(story, kRight, unstated(DeviceKind::kControllerOrHand)).back(),
                  noise_mm > 0 ? kStandIn : kHeld);
    }
}

TEST(Arbiter, AParkedControllerThatBecomesTheStandInIsNotTakenForPickedUp) {
    sim::Story story({.noise_mm = 1});
    story.right.pick_up().press("a/click").hold(0.2).put_down().move_by({0, 0.3F, 0}, 0.3).hold(1);
    story.right.pick_up().move_by({0.1F, 0, 0}, 0.5);
    EXPECT_THAT(roles_in(story, kRight), ElementsAre(kHeld, kParked, kStandIn));
}

TEST(Arbiter, AControllerThatIsPassedToAnOpenHandIsHeld) {
    sim::Story story({.noise_mm = 1});
    story.right.pick_up().hold(3);
    const Runtime passing = [](double now_s, Device& device, JointOrigin&) {
        device.grip.position.x() -=
            0.4F * (1 - sim::progress(std::max(0.0, now_s - 1), 0.5, sim::Pace::kSmooth));
    };
    EXPECT_THAT(roles_in(story, kRight, passing), ElementsAre(kParked, kHeld));
}

TEST(Arbiter, AHandThatHasClosedOnWhatSeemedAStandInGetsEachButtonAtOnce) {
    for (const char* input : {"a/click", "thumbstick/y"}) {
        for (const sim::Shape& grasp : {sim::fist(), sim::point(), sim::closed_pinch(10)}) {
            sim::Story story({.noise_mm = 1});
            story.right.pick_up().hold(1).shape(grasp, 0.3).hold(0.5).press(input).hold(0.02);
            EXPECT_THAT(roles_in(story, kRight), ElementsAre(kStandIn, kHeld)) << input;
        }
    }
}

TEST(Arbiter, AControllerUnderAnOpenHandIsKnownWhenItStaysBehindAndHeldOnceGrasped) {
    sim::Story story({.noise_mm = 1});
    story.right.pick_up().put_down().hold(0.5).move_by({0, 0.06F, 0}, 0.2).hold(0.5);
    story.right.move_by({0, -0.06F, 0}, 0.2).shape(sim::point(), 0.3).pick_up().move_by({0, 0.2F, 0}, 0.3);
    EXPECT_THAT(roles_in(story, kRight), ElementsAre(kStandIn, kParked, kPresumedHeld));
}

TEST(Arbiter, ADropoutChangesNoRole) {
    sim::Story held({.noise_mm = 1});
    held.right.pick_up().press("a/click").hold(0.2).release("a/click").hold(0.5).lose(0.3).hold(1);
    EXPECT_THAT(roles_in(held, kRight), ElementsAre(kHeld));

    sim::Story stand_in({.noise_mm = 1});
    stand_in.right.pick_up()
        .hold(1)
        .lose(0.45)
        .at(1.05)
        .shape(sim::pinch(), 0.1)
        .press("trigger/value")
        .hold(1);
    EXPECT_THAT(roles_in(stand_in, kRight), ElementsAre(kStandIn));

    sim::Story parked({.noise_mm = 1});
    parked.right.pick_up().hold(1).lose(0.3).hold(1);
    const Runtime bumped = [](double now_s, Device& device, JointOrigin&) {
        device.grip.position.y() -= now_s > 1.1 ? 0.52F : 0.5F;
    };
    EXPECT_THAT(roles_in(parked, kRight, bumped), ElementsAre(kParked));
}

TEST(Arbiter, ADeviceThatComesOnWithAClosedHandIsItsStandIn) {
    sim::Story story({.noise_mm = 1});
    story.right.shape(sim::fist()).lose(0.5).pick_up().press("squeeze/value").hold(1);
    EXPECT_THAT(roles_in(story, kRight), ElementsAre(kNone, kStandIn));
}

TEST(Arbiter, AGrabThatIsEchoedShowsAStandInButJointsThatJumpWithTheButtonsDoNot) {
    sim::Story story({.noise_mm = 1});
    echo(story.right.pick_up().hold(1), sim::fist(), "squeeze/value", 0.1, 0.3, 0.1);
    EXPECT_THAT(roles_in(story, kRight, unstated()), ElementsAre(kPresumedHeld, kStandIn));

    sim::Story synthesized;
    synthesized.right.pick_up();
    for (int press = 0; press < 20; ++press) {
        synthesized.right.shape(sim::fist()).press("squeeze/value").hold(0.05);
        synthesized.right.shape(sim::relaxed()).release("squeeze/value").hold(0.05);
    }
    EXPECT_THAT(roles_in(synthesized, kRight, unstated()), ElementsAre(kPresumedHeld));
}

TEST(Arbiter, AControllerThatLiesOnItsStickIsStillParked) {
    sim::Story story({.noise_mm = 1});
    story.right.pick_up().press("a/click").hold(0.2).put_down().press("thumbstick/y");
    story.right.move_by({0, 0.3F, 0}, 0.3).hold(1).lose(3).hold(0.5).move_by({0, -0.25F, 0}, 0.3).hold(1);
    EXPECT_THAT(roles_in(story, kRight), ElementsAre(kHeld, kParked));
}

TEST(Arbiter, TheUsersChoiceWinsEvenBeforeAnySync) {
    EXPECT_EQ(Arbiter().source({.use = SourceParams::Choice::kHand}), Source::kHand);
    EXPECT_EQ(Arbiter().source({.use = SourceParams::Choice::kController}), Source::kController);
}

}  // namespace
}  // namespace barehand::test
