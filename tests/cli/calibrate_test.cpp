#include "cli/player.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class Calibrate : public Player {
protected:
    /// A simulated person's three shapes.
    struct Person {
        sim::Shape rest = sim::relaxed();
        sim::Shape pinch = sim::pinch();
        sim::Shape fist = sim::fist();
    };

    static sim::Story repeating(const sim::Shape& rest, const std::vector<sim::Shape>& shapes,
                                std::uint32_t seed) {
        sim::Story story({.rate_hz = 60, .noise_mm = 1, .seed = seed});
        story.right.shape(rest).hold(0.6);
        for (const sim::Shape& shape : shapes) {
            for (int attempt = 0; attempt < 3; ++attempt) {
                story.right.shape(shape, 0.2).hold(0.5).shape(rest, 0.2).hold(0.6);
            }
        }
        return story;
    }

    static Presses presses_of(const Person& person, const sim::Shape& shape) {
        return play_opted_in(repeating(person.rest, {shape}, 2).frames());
    }

    /// On another recording than the one that is judged.
    void calibrate_and_expect_every_press(const Person& person) {
        write("me.jsonl", repeating(person.rest, {person.pinch, person.fist}, 1));
        const Outcome outcome = shell("barehand calibrate me.jsonl --hand right");
        EXPECT_THAT(outcome, AllOf(Prints("right pinch: 3 attempts"), Prints("right fist: 3 attempts")));
        EXPECT_EQ(outcome.err, "");
        EXPECT_THAT(presses_of(person, person.pinch), AllOf(SizeIs(3), Each("right trigger/value")))
            << outcome.out;
        EXPECT_THAT(presses_of(person, person.fist), AllOf(SizeIs(3), Each("right squeeze/value")))
            << outcome.out;
    }
};

TEST_F(Calibrate, MendsAPinchThatNeverQuiteCloses) {
    const Person person{.pinch = sim::pinch(kIndex, 19)};
    EXPECT_THAT(presses_of(person, person.pinch), IsEmpty());
    calibrate_and_expect_every_press(person);
}

TEST_F(Calibrate, MendsAPinchThatNeverQuiteOpens) {
    const Person person{.rest = sim::pinch(kIndex, 22)};
    EXPECT_THAT(presses_of(person, person.pinch), SizeIs(1));
    calibrate_and_expect_every_press(person);
}

TEST_F(Calibrate, MendsAFistThatNeverQuiteCloses) {
    Person person;
    person.fist.rightCols<3>() = sim::blend(sim::relaxed(), sim::fist(), 0.28F).rightCols<3>();
    person.fist.leftCols<2>() = sim::relaxed().leftCols<2>();
    EXPECT_THAT(presses_of(person, person.fist), IsEmpty());
    calibrate_and_expect_every_press(person);
}

TEST_F(Calibrate, KeepsTheShippedThresholdsForAHandThatTheySuit) {
    calibrate_and_expect_every_press({.rest = sim::flat()});
    EXPECT_THAT(shell("barehand calibrate me.jsonl"),
                AllOf(Prints("on at 12 mm and off at 30 mm"), Prints("on at 120 deg and off at 100 deg"),
                      Fails(0, "found no left pinch")));
}

TEST_F(Calibrate, FitsOnlyWhatTheTraceShows) {
    write("fists.jsonl", repeating(sim::relaxed(), {sim::fist()}, 1));
    write("rest.jsonl", repeating(sim::flat(), {sim::relaxed()}, 1));
    write("pinch.jsonl", one_pinch());
    EXPECT_THAT(shell("barehand calibrate rest.jsonl"), Fails(3, "no pinch and no fist"));
    EXPECT_FALSE(std::filesystem::exists(path(".config")));
    EXPECT_EQ(json_from("barehand calibrate fists.jsonl --json")["fits"].size(), 1);
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl"), Fails(0, "only 1 attempt;"));
    EXPECT_THAT(shell("barehand config show --changed").out,
                AllOf(HasSubstr("right.gestures.fist.curl"), HasSubstr("right.gestures.pinch.distance"),
                      testing::Not(HasSubstr("left."))));
}

TEST_F(Calibrate, TakesNeitherOneNearMissForAPinchNorAHalfFistForAnOpenHand) {
    sim::Story story({.noise_mm = 1});
    story.right.hold(1).shape(sim::pinch(kIndex, 20), 0.3).hold(0.3).shape(sim::relaxed(), 0.3).hold(1);
    write("near.jsonl", story);
    write("closed.jsonl", repeating(sim::blend(sim::relaxed(), sim::fist(), 0.7F), {sim::fist()}, 1));
    EXPECT_THAT(shell("barehand calibrate near.jsonl"), Fails(3, "no pinch and no fist"));
    EXPECT_THAT(shell("barehand calibrate closed.jsonl"), Fails(3, "no pinch and no fist"));
}

TEST_F(Calibrate, SaysWhenTheUsersOwnFileWins) {
    write("pinch.jsonl", one_pinch());
    write(".config/barehand/config.json", R"({"gestures": {"pinch": {"gesture": "peace"}}})");
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl"),
                Fails(0, "config.json wins, and states gestures.pinch"));
}

}  // namespace
}  // namespace barehand::test
