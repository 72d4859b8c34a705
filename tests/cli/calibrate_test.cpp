#include "cli/user_home.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

class Calibrate : public UserHome {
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

TEST_F(Calibrate, SuitsAPinchThatNeverQuiteOpens) {
    calibrate_and_expect_every_press({.rest = sim::pinch(kIndex, 22)});
}

TEST_F(Calibrate, MendsTheOtherPinches) {
    const std::vector loose{sim::pinch(kMiddle, 18), sim::pinch(kRing, 18), sim::pinch(kLittle, 18)};
    const auto presses = [&] { return play_opted_in(repeating(sim::flat(), loose, 2).frames()); };
    write(".config/barehand/config.json", R"({"bindings": {"stick_click": "middle_pinch"}})");
    write("me.jsonl", repeating(sim::flat(), loose, 1));
    EXPECT_THAT(presses(), IsEmpty());
    EXPECT_EQ(json_from("barehand calibrate me.jsonl --json")["fits"].size(), 3);
    EXPECT_THAT(presses(), AllOf(SizeIs(9), Contains("right thumbstick/click").Times(3),
                                 Contains("right a/click").Times(3), Contains("right b/click").Times(3)));
}

TEST_F(Calibrate, MendsAShortTriggerPull) {
    const auto pulls = [](std::uint32_t seed) {
        sim::Story story({.rate_hz = 60, .noise_mm = 1, .seed = seed});
        story.right.hold(0.6).shape(sim::finger_gun(), 0.2).hold(1);
        for (int attempt = 0; attempt < 3; ++attempt) {
            story.right.shape(sim::finger_gun(0.55F), 0.2).hold(0.5).shape(sim::finger_gun(), 0.2).hold(0.6);
        }
        return story;
    };
    write("me.jsonl", pulls(1));
    EXPECT_THAT(play_opted_in(pulls(2).frames()), Each("right squeeze/value"));
    EXPECT_THAT(shell("barehand calibrate me.jsonl"), Prints("right gun_trigger: 3 attempts"));
    EXPECT_THAT(play_opted_in(pulls(2).frames()), Contains("right trigger/value").Times(3));
}

TEST_F(Calibrate, ProvesItselfOnRealTapsAndRefusesRealPlay) {
    const std::filesystem::path taps = shared_traces() / "../more-traces/ultraleap-habets/vr-3.jsonl";
    if (!std::filesystem::exists(taps)) {
        GTEST_SKIP() << "no recordings in and beside " << shared_traces() << "; set BAREHAND_TRACES";
    }
    for (const std::string clip :
         {"hololens2-duke/session1a-left.jsonl", "hololens2-duke/session1b-left.jsonl",
          "leap-leapjs/wave.jsonl", "leap-leapjs/gun.jsonl"}) {
        EXPECT_EQ(shell("barehand calibrate '" + (shared_traces() / clip).string() + "'").code, 3) << clip;
    }
    EXPECT_FALSE(std::filesystem::exists(path(".config")));
    const nlohmann::json fit = json_from("barehand calibrate --json '" + taps.string() + "'")["fits"].at(0);
    EXPECT_GE(fit["attempts"], 20);
    EXPECT_EQ(fit["pressed"], fit["attempts"]);
}

TEST_F(Calibrate, MendsAFistThatNeverQuiteCloses) {
    Person person;
    person.fist.rightCols<3>() = sim::blend(sim::relaxed(), sim::fist(), 0.28F).rightCols<3>();
    person.fist.leftCols<2>() = sim::relaxed().leftCols<2>();
    EXPECT_THAT(presses_of(person, person.fist), IsEmpty());
    calibrate_and_expect_every_press(person);
}

TEST_F(Calibrate, MendsAFistThatNeverQuiteOpens) {
    const Person person{.rest = sim::blend(sim::relaxed(), sim::fist(), 0.7F)};
    write("closed.jsonl", repeating(person.rest, {person.fist}, 1));
    EXPECT_THAT(presses_of(person, person.fist), Not(SizeIs(3)));
    EXPECT_THAT(shell("barehand calibrate closed.jsonl"), Prints("right fist: 3 attempts"));
    EXPECT_THAT(presses_of(person, person.fist), AllOf(SizeIs(3), Each("right squeeze/value")));
}

TEST_F(Calibrate, TakesNeitherAWeakFistForAPinchNorAReturnToRestForAFist) {
    const auto fitted = [&](const sim::Shape& rest, const sim::Shape& shape) {
        write("me.jsonl", repeating(rest, {shape}, 1));
        const nlohmann::json fits = json_from("barehand calibrate me.jsonl --json")["fits"];
        return fits.size() == 1 ? fits[0]["gesture"] : fits;
    };
    EXPECT_EQ(fitted(sim::flat(), sim::blend(sim::flat(), sim::fist(), 0.45F)), "fist");
    sim::Shape curled = sim::relaxed();
    curled.rightCols<4>() = sim::blend(sim::relaxed(), sim::fist(), 0.15F).rightCols<4>();
    EXPECT_EQ(fitted(curled, sim::pinch(kRing, 18)), "ring_pinch");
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
    EXPECT_THAT(shell("barehand calibrate rest.jsonl"), Fails(3, "found no clear attempts"));
    EXPECT_FALSE(std::filesystem::exists(path(".config")));
    EXPECT_EQ(json_from("barehand calibrate fists.jsonl --json")["fits"].size(), 1);
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl"), Fails(0, "only 1 attempt;"));
    EXPECT_THAT(shell("barehand config show --changed").out,
                AllOf(HasSubstr("right.gestures.fist.curl"), HasSubstr("right.gestures.pinch.distance"),
                      Not(HasSubstr("left."))));
}

TEST_F(Calibrate, CanBeUndoneAndSaysHow) {
    const auto settings = [&] { return json_from("barehand config show --changed --json").at("settings"); };
    write("fists.jsonl", repeating(sim::relaxed(), {sim::fist()}, 1));
    write("pinch.jsonl", one_pinch());
    EXPECT_THAT(shell("barehand calibrate --undo"), Fails(4, "no calibration to undo"));
    EXPECT_THAT(shell("barehand calibrate"), Fails(2, "TRACE is required"));
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl --undo"), Fails(2, "excludes"));
    const nlohmann::json none = settings();
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl"), Prints("barehand calibrate --undo\n"));
    const nlohmann::json first = settings();
    EXPECT_THAT(shell("barehand calibrate --undo"), Prints("back to no calibration"));
    EXPECT_EQ(settings(), none);

    // Repeating a calibration does not use up the way back, and nor does a full disk.
    shell("barehand calibrate --undo; barehand calibrate fists.jsonl; barehand calibrate fists.jsonl");
    const nlohmann::json second = settings();
    EXPECT_NE(second, first);
    EXPECT_EQ(shell("trap '' XFSZ; ulimit -f 0; barehand calibrate --undo").code, 4);
    EXPECT_THAT(shell("barehand calibrate --undo"), Prints("back to the previous calibration"));
    EXPECT_EQ(settings(), first);
    shell("barehand calibrate --undo");
    EXPECT_EQ(settings(), second);
}

TEST_F(Calibrate, UndoingLeavesWhatWasTaughtInTheSameFile) {
    write("pinch.jsonl", one_pinch());
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl --out 'my own.json'"),
                Prints("barehand calibrate --undo --out='my own.json'\n"));
    EXPECT_EQ(shell("barehand teach rest pinch.jsonl --to 1 --out 'my own.json' && "
                    "barehand calibrate --undo --out='my own.json'")
                  .code,
              0);
    EXPECT_THAT(read_file(path("my own.json")), AllOf(HasSubstr("template"), Not(HasSubstr("distance"))));
}

TEST_F(Calibrate, DoesNotTakeOneNearMissForAPinch) {
    sim::Story story({.noise_mm = 1});
    story.right.hold(1).shape(sim::pinch(kIndex, 20), 0.3).hold(0.3).shape(sim::relaxed(), 0.3).hold(1);
    write("near.jsonl", story);
    EXPECT_THAT(shell("barehand calibrate near.jsonl"), Fails(3, "found no clear attempts"));
}

TEST_F(Calibrate, SaysWhenTheUsersOwnFileWins) {
    write("pinch.jsonl", one_pinch());
    write(".config/barehand/config.json", R"({"gestures": {"pinch": {"gesture": "peace"}}})");
    EXPECT_THAT(shell("barehand calibrate pinch.jsonl"),
                Fails(0, "config.json wins, and states gestures.pinch"));
    shell("barehand calibrate --undo");
    EXPECT_THAT(shell("barehand calibrate --undo"), Fails(0, "config.json wins"));
}

}  // namespace
}  // namespace barehand::test
