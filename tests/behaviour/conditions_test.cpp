// Each kind of condition, on simulated hands.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "behaviour/probe.h"
#include "core/hand/shape.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr double kChangeS = 0.3;

/// A movement from the hand's starting pose to one in which a condition holds.
using Move = std::function<void(sim::HandActor& hand, sim::Story& story)>;

Move into(const sim::Shape& shape) {
    return [shape](sim::HandActor& hand, sim::Story& /*story*/) { hand.shape(shape, kChangeS); };
}

Move turning(const Quat& orientation) {
    return
        [orientation](sim::HandActor& hand, sim::Story& /*story*/) { hand.turn_to(orientation, kChangeS); };
}

Move palm_to(const Vec3& place) {
    return [place](sim::HandActor& hand, sim::Story& /*story*/) {
        hand.reach(kPalm, mirrored(hand.side(), place), kChangeS);
    };
}

sim::Shape with_angle(Finger finger, sim::Angle angle, float degrees) {
    sim::Shape shape = sim::relaxed();
    sim::angles_of(shape, finger)[angle] = degrees;
    return shape;
}

Seen after(const Move& move, const std::string& condition, Side side) {
    sim::Story story(kNoisy);
    story.hand(other(side)).hold(0);
    move(story.hand(side).hold(0.3), story);
    story.hand(side).hold(0.3);
    return watch(story, probing(condition));
}

/// Checks on both hands that `meant` turns the condition on, not before the movement, and that `near_miss`
/// never does.
void expect_tells_apart(const std::string& condition, const Move& meant, const Move& near_miss) {
    SCOPED_TRACE(condition);
    for (const Side side : kSides) {
        const Seen seen = after(meant, condition, side);
        EXPECT_EQ(seen.input(side, kTriggerPath, 0.3), 0) << name_of(side);
        EXPECT_GE(seen.input(side, kTriggerPath, 0.9), 0.9F) << name_of(side);
        EXPECT_THAT(after(near_miss, condition, side).presses_of(side, kTriggerPath), IsEmpty())
            << name_of(side);
    }
}

TEST(Condition, CurlIsOfTheWholeFingerItsBaseOrItsTip) {
    const Move base = into(with_angle(kIndex, sim::kBaseBend, 80));
    const Move tip = into(with_angle(kIndex, sim::kMiddleBend, 90));
    expect_tells_apart(R"("curl": {"fingers": "index", "on_deg": 150})", into(sim::fist()), base);
    expect_tells_apart(R"("curl": {"fingers": "index", "part": "base", "on_deg": 60})", base, tip);
    expect_tells_apart(R"("curl": {"fingers": "index", "part": "tip", "on_deg": 80})", tip, base);
}

TEST(Condition, CurlOfSeveralFingersIsOfEachOrTheirMeanOrBeyondAnother) {
    expect_tells_apart(R"("curl": {"fingers": ["index", "ring"], "on_deg": 110})", into(sim::fist()),
                       into(sim::point()));
    expect_tells_apart(R"("curl": {"fingers": ["index", "ring"], "of": "mean", "on_deg": 110})",
                       into(sim::point()), into(sim::flat()));
    expect_tells_apart(R"("curl": {"fingers": "ring", "beyond": "index", "on_deg": 100})", into(sim::point()),
                       into(sim::fist()));
}

TEST(Condition, Spread) {
    expect_tells_apart(R"("spread": {"fingers": "index", "on_deg": 22})",
                       into(with_angle(kIndex, sim::kSpread, 25)),
                       into(with_angle(kLittle, sim::kSpread, -35)));
}

TEST(Condition, DistanceIsBetweenAnyTwoJointsOfEitherHand) {
    expect_tells_apart(R"("distance": {"from": "little_tip", "to": "palm", "on_mm": 20})", into(sim::fist()),
                       into(sim::pinch()));
    const auto touching = [](JointId joint) -> Move {
        return [joint](sim::HandActor& hand, sim::Story& story) {
            hand.reach(kIndexTip, story.hand(other(hand.side())).place_of(joint), kChangeS);
        };
    };
    expect_tells_apart(
        R"("distance": {"from": "index_tip", "to": "ring_tip", "to_hand": "other", "on_mm": 5})",
        touching(kRingTip), touching(kThumbTip));
}

TEST(Condition, AnAxisIsAlignedWithOppositeOrPerpendicularToADirection) {
    const auto facing = [](std::string_view axis, std::string_view toward, std::string_view relation) {
        return fmt::format(R"("facing": {{"axis": "{}", "toward": {}, "relation": "{}", "within_deg": 20}})",
                           axis, toward, relation);
    };
    const Move up = turning(sim::palm_up());
    const Move down = turning(sim::palm_down());
    const Move inward = turning(sim::palm_inward());
    const Move forward = turning(sim::palm_forward());
    expect_tells_apart(facing("palm", R"("up")", "aligned"), up, down);
    expect_tells_apart(facing("palm", R"("up")", "opposite"), down, up);
    expect_tells_apart(facing("palm", R"("up")", "perpendicular"), inward, down);
    expect_tells_apart(facing("thumb", R"("up")", "aligned"), inward, down);
    expect_tells_apart(facing("fingers", R"("up")", "aligned"), forward, inward);
    expect_tells_apart(facing("palm", R"("gaze")", "aligned"), forward, down);
    expect_tells_apart(facing("palm", R"("inward")", "aligned"), inward, down);
    expect_tells_apart(facing("palm", R"("other_hand")", "aligned"), inward, down);
    expect_tells_apart(facing("palm", R"("head")", "aligned"), turning(sim::yaw_pitch_roll(-25, 60, -175)),
                       down);
    expect_tells_apart(facing("palm", R"({"relative_to": "room", "point_mm": [0, -9000, 0]})", "aligned"),
                       down, inward);
}

TEST(Condition, ZonesLieAroundTheHeadTheBodyOrTheRoom) {
    const Move shoulder = palm_to({0.25F, 1.55F, 0});
    const Move other_shoulder = palm_to({-0.25F, 1.55F, -0.1F});
    const std::string box = R"("min_mm": [150, -150, -100], "max_mm": [350, 100, 100]})";
    expect_tells_apart(R"("zone": {"relative_to": "body", )" + box, shoulder, other_shoulder);

    // Looking down takes the head's zones along, and leaves the body's.
    const Move looking_down = [](sim::HandActor& /*hand*/, sim::Story& story) {
        story.head.hold(0.3).turn_to(sim::yaw_pitch_roll(0, -35), kChangeS).hold(0.3);
    };
    const std::string ahead = R"("min_mm": [-300, -100, -600], "max_mm": [300, 100, -200]})";
    expect_tells_apart(R"("zone": {"relative_to": "head", )" + ahead, looking_down, shoulder);
    expect_tells_apart(R"("zone": {"relative_to": "body", )" + ahead, palm_to({0.1F, 1.6F, -0.4F}),
                       looking_down);

    const std::string shelf =
        R"("zone": {"relative_to": "room", "min_mm": [300, 1400, -500], "max_mm": [500, 1600, -300]})";
    const Move out = palm_to({0.4F, 1.5F, -0.4F});
    EXPECT_GE(after(out, shelf, kRight).input(kRight, kTriggerPath, 0.9), 0.9F);
    EXPECT_EQ(after(out, shelf, kLeft).input(kLeft, kTriggerPath, 0.9), 0) << "the room is not mirrored";
}

TEST(Condition, View) {
    expect_tells_apart(R"("view": {"within_deg": 20})", palm_to({0.05F, 1.55F, -0.4F}),
                       palm_to({0.3F, 1.6F, -0.4F}));
}

TEST(Condition, SpeedMayCountOneDirectionOnly) {
    sim::Story story(kNoisy);
    story.right.hold(0.3).move_by({0, 0, -0.2F}, 0.25).hold(0.45).move_by({0, 0, 0.2F}, 0.25).hold(0.3);
    story.right.move_by({0, 0, -0.2F}, 1.5);
    EXPECT_THAT(pulls_in(story, probing(R"("speed": {"on_mm_per_s": 800})")),
                ElementsAre(Lasts(0.36, 0.49, 0.04), Lasts(1.06, 1.19, 0.04)));
    EXPECT_THAT(pulls_in(story, probing(R"("speed": {"toward": "forward", "on_mm_per_s": 800})")),
                ElementsAre(Lasts(0.36, 0.49, 0.04)));
}

TEST(Condition, AFlickIsAQuickTurnTowardItsDirection) {
    const auto flicks = [](const Quat& turn, double seconds) {
        sim::Story story(kNoisy);
        story.right.turn_to(sim::palm_inward()).hold(0.3).turn_by(turn, seconds).hold(0.3);
        return pulls_in(story,
                        probing(R"("flick": {"toward": "up", "on_deg_per_s": 200, "off_deg_per_s": 80})"))
            .size();
    };
    EXPECT_EQ(flicks(sim::yaw_pitch_roll(0, 35), 0.12), 1);
    EXPECT_EQ(flicks(sim::yaw_pitch_roll(0, 35), 0.8), 0);
    EXPECT_EQ(flicks(sim::yaw_pitch_roll(0, -35), 0.12), 0);
    EXPECT_EQ(flicks(sim::yaw_pitch_roll(50, 20), 0.12), 0);
}

TEST(Condition, OneTemplateServesBothHandsAndMayIgnoreFingers) {
    const BoneDirections bones = bone_directions(sim::joints_of(sim::peace(), kLeft), kLeft);
    const std::string likeness =
        fmt::format(R"("template": {{"within_deg": 15, "bones": [{}])", fmt::join(bones.reshaped(), ","));
    expect_tells_apart(likeness + "}", into(sim::peace()), into(sim::point()));
    expect_tells_apart(likeness + R"(, "fingers": ["index", "ring"]})", into(sim::point()),
                       into(sim::fist()));
}

TEST(Condition, CombinesWithAllAnyNotAndOtherGesturesOfEitherHand) {
    expect_tells_apart(R"("all": ["fist", "pinch"])", into(sim::closed_pinch()), into(sim::pinch()));
    expect_tells_apart(R"("any": ["fist", "pinch"])", into(sim::pinch()), into(sim::peace()));
    expect_tells_apart(R"("any": ["pinch", "fist"])", into(sim::fist()), into(sim::peace()));
    expect_tells_apart(R"("all": ["pinch", {"not": "fist"}])", into(sim::pinch()), into(sim::closed_pinch()));
    const Move other_closes = [](sim::HandActor& hand, sim::Story& story) {
        story.hand(other(hand.side())).hold(0.3).shape(sim::fist(), kChangeS).hold(0.3);
    };
    expect_tells_apart(R"("gesture": "fist", "hand": "other")", other_closes, into(sim::fist()));
}

TEST(Condition, NoiseAroundAThresholdGivesOnePress) {
    sim::Story story({.noise_mm = 1});
    for (int wobble = 0; wobble < 5; ++wobble) {
        story.right.shape(sim::pinch(kIndex, 24), 0.2).shape(sim::pinch(kIndex, 14), 0.2);
    }
    const std::string gap = R"("distance": {"from": "thumb_tip", "to": "index_tip", "on_mm": 19)";
    EXPECT_EQ(pulls_in(story, probing(gap + R"(, "off_mm": 30})")).size(), 1);
    EXPECT_EQ(pulls_in(story, probing(gap + "}")).size(), 5);
}

TEST(Condition, WithoutAHeadPoseGatesAreOpenAndShapesThatNeedOneAreOff) {
    sim::Story story({.has_head = false});
    story.right.move_to({0, 0, 0.5F}).hold(0.3).shape(sim::pinch(), 0.2).hold(0.3);
    EXPECT_THAT(watch(story).pressed(), ElementsAre("right trigger/value"));
    EXPECT_THAT(pulls_in(story, probing(R"("view": {"within_deg": 180})")), IsEmpty());
    EXPECT_THAT(pulls_in(story, probing(R"("not": {"view": {"within_deg": 1}})")), IsEmpty());
}

TEST(Group, LetsOnlyItsBestMatchFireAndKeepsIt) {
    const auto pressed = [](const sim::Story& story, const std::string& group) {
        const auto gap = [&](std::string_view tip) {
            return fmt::format(
                R"({{"distance": {{"from": "thumb_tip", "to": "{}", "on_mm": 150, "off_mm": 160}},
                                    "start": "ready" {}}})",
                tip, group);
        };
        const std::string gestures = R"("ready": {"gesture": "peace", "hand": "other"}, "first": )" +
                                     gap("ring_tip") + R"(, "second": )" + gap("little_tip");
        return watch(story,
                     {.config = R"({"bindings": {"primary": "first", "secondary": "second"}, "gestures": {)" +
                                gestures + "}}"})
            .pressed();
    };
    for (const auto& [nearer, then, button] :
         {std::tuple(kRing, kLittle, "right a/click"), std::tuple(kLittle, kRing, "right b/click")}) {
        sim::Story story(kNoisy);
        story.left.hold(0.3).shape(sim::peace(), 0.2).hold(1.1);
        story.right.shape(sim::pinch(nearer)).hold(1).shape(sim::pinch(then), 0.3).hold(0.3);
        EXPECT_THAT(pressed(story, R"(, "group": "g")"), ElementsAre(button));
        EXPECT_EQ(pressed(story, "").size(), 2);
    }
}

}  // namespace
}  // namespace barehand::test
