// What the intent stage decides and why, on simulated hands.
#include "support/core.h"
#include "tools/simulator/story.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using State = Presence::State;

constexpr sim::Setup kCamera{.noise_mm = 0.5F};

/// What the stage published for the right hand at each frame.
class IntentLog {
public:
    explicit IntentLog(const sim::Story& story, const std::string& config = "{}") {
        score::CoreReplay replay(params_of(config));
        story.play([&](const trace::Frame& frame) {
            intents_.emplace(trace::to_seconds(frame.t), replay.step(frame).intents[kRight]);
        });
    }

    [[nodiscard]] const Intent& at(double time_s) const {
        return std::prev(intents_.upper_bound(time_s))->second;
    }

    /// The pinches, grips and trigger pulls that turned on, in order.
    [[nodiscard]] std::vector<IntentId> begun() const {
        std::vector<IntentId> ids;
        Intent before;
        for (const auto& [time_s, intent] : intents_) {
            for (std::size_t id = 0; id < kIntentCount; ++id) {
                if (intent.decisions[id].is_on() && !before.decisions[id].is_on()) {
                    ids.push_back(IntentId{id});
                }
            }
            before = intent;
        }
        return ids;
    }

    template <typename Test>
    [[nodiscard]] double first_time_s(Test test) const {
        const auto found = std::find_if(intents_.begin(), intents_.end(),
                                        [&](const auto& entry) { return test(entry.second); });
        return found == intents_.end() ? sim::kForever : found->first;
    }

private:
    std::map<double, Intent> intents_;
};

sim::Story making(const sim::Shape& shape) {
    sim::Story story(kCamera);
    story.right.hold(0.5).shape(shape, 0.2).hold(0.8);
    return story;
}

sim::Shape with_finger_of(sim::Shape shape, const sim::Shape& donor, Finger finger) {
    sim::angles_of(shape, finger) = donor.col(static_cast<Eigen::Index>(finger));
    return shape;
}

TEST(IntentStage, EachShapeIsOneDecision) {
    for (const Finger finger : kPinchingFingers) {
        EXPECT_THAT(IntentLog(making(sim::pinch(finger))).begun(), ElementsAre(pinch_of(finger)));
    }
    EXPECT_THAT(IntentLog(making(sim::fist())).begun(), ElementsAre(kGrip));
    EXPECT_THAT(IntentLog(making(sim::closed_pinch())).begun(), ElementsAre(kGrip, kIndexPinch));
    EXPECT_THAT(IntentLog(making(sim::peace())).begun(), IsEmpty());
}

TEST(IntentStage, ACleanContactCountsWithinTwoFramesAndIsDatedFromTheContact) {
    const IntentLog intents(making(sim::pinch()));
    const double contact_s = intents.first_time_s([](const Intent& intent) {
        return intent.presence.is_steady() && intent[kIndexPinch].measure <= from_mm(12);
    });
    EXPECT_TRUE(intents.at(contact_s + 0.023)[kIndexPinch].is_on());
    EXPECT_NEAR(trace::to_seconds(intents.at(1.4)[kIndexPinch].onset), contact_s, 1e-6);
}

TEST(IntentStage, StrengthRisesAsTheTipsNearAndIsOneOnlyWhenMade) {
    float before = 0;
    for (const float gap_mm : {40.0F, 28.0F, 16.0F}) {
        const Decision pinch = IntentLog(making(sim::pinch(kIndex, gap_mm))).at(1.4)[kIndexPinch];
        EXPECT_EQ(pinch.hold_back, HoldBack::kNotClosed);
        EXPECT_THAT(pinch.strength, testing::AllOf(testing::Gt(before), testing::Lt(1)));
        before = pinch.strength;
    }
    EXPECT_EQ(IntentLog(making(sim::pinch(kIndex, 8))).at(1.4)[kIndexPinch].strength, 1);
}

TEST(IntentStage, AJumpIntoOrOutOfAPinchIsNotAcceptedAtOnce) {
    sim::Story story(kCamera);
    story.right.hold(1).shape(sim::pinch()).hold(0.04).shape(sim::relaxed()).at(1.5).shape(sim::pinch());
    story.right.at(2).shape(sim::relaxed()).hold(0.04).shape(sim::pinch()).hold(0.5);
    const IntentLog intents(story);
    EXPECT_EQ(intents.at(1.03)[kIndexPinch].hold_back, HoldBack::kTrackerJump);
    EXPECT_TRUE(intents.at(1.62)[kIndexPinch].is_on());
    EXPECT_THAT(intents.begun(), ElementsAre(kIndexPinch));
}

TEST(IntentStage, APinchEndsWhenTheTipsClearlyPartAndAt30MmAtTheLatest) {
    for (const auto& [closed_mm, parted_mm, ends] :
         {std::tuple(0.0F, 13.0F, false), {0.0F, 24.0F, true}, {10.0F, 22.0F, false}, {10.0F, 32.0F, true}}) {
        sim::Story story = making(sim::pinch(kIndex, closed_mm));
        story.right.shape(sim::pinch(kIndex, parted_mm), 0.3).hold(0.2);
        EXPECT_EQ(IntentLog(story).at(2)[kIndexPinch].is_on(), !ends) << closed_mm << " to " << parted_mm;
    }
}

TEST(IntentStage, TipsThatOverlapFromTheFirstSampleAreOnePinchAtAnyRate) {
    for (const double rate_hz : {0.025, 0.3, 30.0}) {
        sim::Story story({.rate_hz = rate_hz});
        story.right.hold(10.5 / rate_hz).shape(sim::pinch()).edit(20 / rate_hz, [](trace::Hand& hand) {
            hand.joints[kThumbTip].radius_m += from_mm(20);
        });
        story.right.hold(19 / rate_hz);
        EXPECT_THAT(IntentLog(story).begun(), ElementsAre(kIndexPinch)) << rate_hz;
    }
}

TEST(IntentStage, OneStuckOrSlackFingerChangesNothing) {
    for (const Finger finger : {kMiddle, kRing, kLittle}) {
        SCOPED_TRACE(finger);
        EXPECT_THAT(IntentLog(making(with_finger_of(sim::fist(), sim::flat(), finger))).begun(),
                    ElementsAre(kGrip));

        sim::Story curled(kCamera);
        curled.right.shape(with_finger_of(sim::relaxed(), sim::fist(), finger)).hold(0.5);
        curled.right.shape(with_finger_of(sim::pinch(), sim::fist(), finger), 0.2).hold(0.5);
        EXPECT_THAT(IntentLog(curled).begun(), ElementsAre(kIndexPinch));

        sim::Story slack = making(sim::fist());
        slack.right.shape(with_finger_of(sim::fist(), sim::relaxed(), finger), 0.5).hold(0.5);
        EXPECT_TRUE(IntentLog(slack).at(2.5)[kGrip].is_on());
    }
}

TEST(IntentStage, AFingerThatIsLeftOutOfTheFistDoesNotPinch) {
    const IntentLog intents(making(sim::pinch(kLittle)),
                            R"({"gestures": {"fist": {"curl": {"fingers": ["middle", "ring"]}}}})");
    EXPECT_THAT(intents.begun(), IsEmpty());
    EXPECT_EQ(intents.at(1.4)[kLittlePinch].hold_back, HoldBack::kMasked);
}

TEST(IntentStage, TheThresholdsOfTheShippedGesturesTuneIt) {
    const sim::Story loose = making(sim::pinch(kIndex, 20));
    EXPECT_THAT(IntentLog(loose).begun(), IsEmpty());
    EXPECT_THAT(IntentLog(loose, R"({"gestures": {"pinch": {"distance": {"on_mm": 24}}}})").begun(),
                ElementsAre(kIndexPinch));
    const sim::Story stiff = making(sim::blend(sim::relaxed(), sim::fist(), 0.25F));
    EXPECT_THAT(IntentLog(stiff).begun(), IsEmpty());
    EXPECT_THAT(IntentLog(stiff, R"({"gestures": {"fist": {"curl": {"on_deg": 95}}}})").begun(),
                ElementsAre(kGrip));
}

TEST(IntentStage, AFistIsNoPinchHoweverTightAGrabMustBe) {
    for (const double change_s : {0.15, 0.6}) {
        sim::Story story(kCamera);
        story.right.hold(0.5)
            .shape(sim::fist(), change_s)
            .hold(0.5)
            .shape(sim::relaxed(), change_s)
            .hold(0.3);
        EXPECT_THAT(IntentLog(story, R"({"gestures": {"fist": {"curl": {"on_deg": 190}}}})").begun(),
                    ElementsAre(kGrip));
        EXPECT_THAT(IntentLog(story, R"({"gestures": {"fist": {"curl": {"on_deg": 240}}}})").begun(),
                    IsEmpty());
    }
}

TEST(IntentStage, ATriggerIsPulledOnlyByAnIndexThatWasHeldOut) {
    sim::Story story = making(sim::fist());
    story.right.shape(sim::finger_gun(), 0.2).hold(0.5).shape(sim::finger_gun(1), 0.15).hold(0.3);
    const IntentLog intents(story);
    EXPECT_EQ(intents.at(0.4)[kTriggerPull].hold_back, HoldBack::kNoGrip);
    EXPECT_EQ(intents.at(1.4)[kTriggerPull].hold_back, HoldBack::kNotArmed);
    EXPECT_TRUE(intents.at(2.15).trigger_armed);
    EXPECT_THAT(intents.begun(), ElementsAre(kGrip, kTriggerPull));
}

TEST(IntentStage, APinchWithThePalmToTheFaceStaysTheHeadsetsWhenTheHandTurnsAway) {
    sim::Story story(kCamera);
    story.right.turn_to(sim::palm_to_face()).reach(kPalm, {0.08F, 1.5F, -0.35F}).hold(0.5);
    story.right.shape(sim::pinch(), 0.2).hold(0.3).turn_to(sim::at_ease(), 0.5).hold(0.3);
    const IntentLog intents(story);
    EXPECT_EQ(intents.at(1.8)[kIndexPinch].hold_back, HoldBack::kPalmToFace);
    EXPECT_THAT(intents.begun(), IsEmpty());
}

TEST(IntentStage, AShortDropoutDoesNotLoseTheHandButAFreezeDoes) {
    sim::Story story(kCamera);
    story.right.hold(1).lose(0.1).at(2).lose(0.5).at(3.5);
    const Joints frozen = story.frames().back().hands[kRight].joints;
    story.right.edit(1, [&](trace::Hand& hand) { hand.joints = frozen; });
    const IntentLog intents(story);
    EXPECT_EQ(intents.at(1.09).presence.state, State::kSteady);
    EXPECT_EQ(intents.at(2.25).presence.state, State::kLost);
    EXPECT_EQ(intents.at(2.52).presence.state, State::kFound);
    EXPECT_EQ(intents.at(3).presence.state, State::kSteady);
    EXPECT_EQ(intents.at(3.8).presence.state, State::kLost);
}

TEST(IntentStage, AShapeHeldWhenTheHandIsFoundMustBeRepeatedToPress) {
    for (const auto& [shape, id] : {std::pair(sim::pinch(), kIndexPinch), {sim::fist(), kGrip}}) {
        sim::Story story(kCamera);
        story.right.hold(0.5).lose(0.5).meanwhile().shape(shape, 0.2).hold(1);
        story.right.shape(sim::relaxed(), 0.2).hold(0.4).shape(shape, 0.2).hold(0.3);
        const IntentLog intents(story);
        EXPECT_EQ(intents.at(1.9)[id].hold_back, HoldBack::kHeldOver);
        EXPECT_THAT(intents.begun(), ElementsAre(id));
    }
}

TEST(IntentStage, ABrieflyTrackedHandPressesNothing) {
    sim::Story story(kCamera);
    story.right.lose(1).shape(sim::pinch(), 0.12).hold(0.04).lose(1);
    EXPECT_THAT(IntentLog(story).begun(), IsEmpty());
}

TEST(IntentStage, AMislabelledHandPressesNothing) {
    sim::Story story(kCamera);
    story.left.hold(1).hold(0.25).shape(sim::pinch(), 0.15).hold(1);
    story.right.hold(2.4);
    story.edit(1, 2, [](trace::Frame& frame) { std::swap(frame.hands[kLeft], frame.hands[kRight]); });
    const IntentLog intents(story);
    EXPECT_THAT(intents.begun(), IsEmpty());
    EXPECT_TRUE(intents.at(1.8).presence.is_lost());
}

}  // namespace
}  // namespace barehand::test
