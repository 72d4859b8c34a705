#include <regex>

#include "cli/command.h"
#include "trace/reader.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Replay : public Command {
protected:
    Replay() { write("a.jsonl", one_pinch()); }
};

TEST_F(Replay, SaysWhatWasPressed) {
    const Outcome outcome = shell("barehand replay a.jsonl");
    EXPECT_THAT(outcome, Prints("(simulated hands)\n  right trigger/value from 1."));
    EXPECT_THAT(outcome, Prints("1 press in 181 frames, 2.0 s\nleft hand:  not in the trace"));
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome, Prints("right hand: no wander figure"));
}

TEST_F(Replay, MeasuresTheWanderOfRestsAtAnyRate) {
    for (const double rate_hz : {30, 72, 1000}) {
        // It sways by 2 mm and half a degree, five times a second, and reaches out once.
        sim::Story story({.rate_hz = rate_hz});
        for (int sway = 0; sway < 40; ++sway) {
            const float sign = sway % 2 == 0 ? 1 : -1;
            story.right.move_by({sign * 0.002F, 0, sway == 20 ? -0.2F : 0}, 0.2, sim::Pace::kSteady)
                .meanwhile()
                .turn_to(sim::yaw_pitch_roll(sign * 0.25F, 0), 0.2);
        }
        write("sway.jsonl", story);
        const std::string out = shell("barehand replay sway.jsonl").out;
        std::smatch found;
        ASSERT_TRUE(std::regex_search(
            out, found,
            std::regex(R"((\S+) mm/s and (\S+) deg/s raw, (\S+) mm/s and (\S+) .* over (\S+) s)")))
            << out;
        EXPECT_THAT(std::vector({std::stod(found[1]), std::stod(found[2]), std::stod(found[3]),
                                 std::stod(found[4]), std::stod(found[5])}),
                    ElementsAre(testing::DoubleNear(10, 0.8), testing::DoubleNear(2.5, 0.2), testing::Lt(3),
                                testing::Lt(1), testing::DoubleNear(5.8, 0.3)))
            << rate_hz;
    }
}

TEST_F(Replay, CountsADropoutAsBridgedOnlyIfTheAppKeptTheHand) {
    sim::Story story({.rate_hz = 50});
    story.left.lose(0.2).hold(0.5).lose(0.1).hold(0.5).lose(8).hold(0.5);
    story.left.from_now([](trace::Hand& hand) { hand = {}; }).hold(0.2);
    write("gaps.jsonl", story);
    EXPECT_THAT(shell("barehand replay gaps.jsonl"),
                Prints("left hand:  1 of 2 dropouts bridged, the longest for 0.10 s"));
}

TEST_F(Replay, WritesAFrameForEachFrameAndCanReplayThatToo) {
    ASSERT_THAT(shell("barehand replay a.jsonl --out b.jsonl && barehand replay b.jsonl"),
                Prints("b.jsonl (simulated"));
    const auto given = read_frames(path("a.jsonl"));
    const auto seen = read_frames(path("b.jsonl"));
    ASSERT_EQ(seen.size(), given.size());
    for (std::size_t index = 0; index < seen.size(); ++index) {
        EXPECT_EQ(seen[index].t, given[index].t);
        EXPECT_EQ(seen[index].hands[kRight].label, given[index].hands[kRight].label);
    }
    const std::string text = read_file(path("b.jsonl"));
    for (const char* key :
         {R"("controller":{"grip":[)", R"("velocity":[)", R"("trigger/value":1,)", R"("a/click":false)"}) {
        EXPECT_NE(text.find(key), std::string::npos) << key;
    }
    EXPECT_TRUE(shell("cat a.jsonl | barehand replay /dev/stdin --out -").out == text);
}

TEST_F(Replay, IgnoresTheUsersVariablesAndFiles) {
    write(".config/barehand/config.json", R"({"version":1,"bindings":{"trigger":null}})");
    EXPECT_THAT(
        shell("BAREHAND_DISABLE=1 BAREHAND_CONFIG=~/.config/barehand/config.json XDG_CONFIG_HOME=~/.config "
              "XR_RUNTIME_JSON=absent XR_ENABLE_API_LAYERS=absent barehand replay a.jsonl"),
        Prints("1 press in"));
    EXPECT_THAT(shell("barehand replay a.jsonl --config .config/barehand/config.json"),
                Prints("0 presses in"));
}

TEST_F(Replay, PlaysTheRuntimeThatTheHeaderAsksFor) {
    write("b.jsonl", one_pinch(), {.runtime_quirks = {"no_hand_tracking"}});
    EXPECT_THAT(shell("barehand replay b.jsonl"), Prints("0 presses in"));
    write("b.jsonl", one_pinch(), {.runtime_quirks = {"no_stag"}});
    EXPECT_THAT(shell("barehand replay b.jsonl"),
                Fails(3, R"(b.jsonl: "runtime_habits": unknown runtime quirk "no_stag")"));
}

TEST_F(Replay, BadInputIsNamedAndLeavesTheOutputAsItWas) {
    const std::string precious = R"({"format":"hand-trace","version":1,"replayed":"earlier"})";
    write("out.jsonl", precious);
    write("bad.jsonl", read_file(path("a.jsonl")) + "{\"t\":3}\n");
    write("bad.json", "{\n\"version\": 1,,}");
    EXPECT_THAT(shell("barehand replay bad.jsonl --out out.jsonl"), Fails(3, R"(bad.jsonl:183: "t")"));
    EXPECT_THAT(shell("barehand replay absent --out out.jsonl"), Fails(3, "absent: cannot be opened"));
    EXPECT_THAT(shell("barehand replay a.jsonl --config bad.json --out out.jsonl"), Fails(3, "bad.json"));
    EXPECT_THAT(shell("barehand replay a.jsonl --config absent --out out.jsonl"), Fails(3, "absent"));
    EXPECT_THAT(shell("echo {} | barehand replay a.jsonl --config /dev/stdin"), Fails(3, "ordinary file"));
    EXPECT_THAT(shell("trap '' XFSZ; ulimit -f 20; barehand replay a.jsonl --out out.jsonl"),
                Fails(4, "out.jsonl: cannot be written"));
    EXPECT_THAT(shell("barehand replay a.jsonl --out absent/out.jsonl"), Fails(4, "cannot be written"));
    EXPECT_EQ(read_file(path("out.jsonl")), precious);
    EXPECT_THAT(files(), ElementsAre("a.jsonl", "bad.json", "bad.jsonl", "out.jsonl"));
}

TEST_F(Replay, AnInterruptLeavesNothingBehind) {
    // The pipe takes the whole trace only once the replay is under way, and then stays open.
    EXPECT_THAT(
        shell("mkdir tmp; mkfifo pipe; TMPDIR=tmp barehand replay pipe --out out.jsonl &\n"
              "exec 3>pipe; cat a.jsonl >&3; kill $!; exec 3>&-; wait $!; code=$?; rmdir tmp; exit $code"),
        Fails(130, "interrupted"));
    EXPECT_THAT(files(), ElementsAre("a.jsonl", "pipe"));
}

TEST_F(Replay, NeverReplacesAnInputUnderAnyName) {
    const std::string trace_text = read_file(path("a.jsonl"));
    write("c.json", R"({"version":1,"presses":[]})");
    shell("ln -s a.jsonl soft; ln a.jsonl hard");
    for (const std::string out :
         {"./a.jsonl", "soft", "hard", "c.json --config c.json", "c.json --expect c.json"}) {
        EXPECT_THAT(shell("barehand replay a.jsonl --force --out " + out),
                    Fails(2, "would replace the input"));
    }
    EXPECT_TRUE(read_file(path("a.jsonl")) == trace_text);
}

TEST_F(Replay, PlaysARecordingThatWasCutShort) {
    const std::string text = read_file(path("a.jsonl"));
    write("a.jsonl", text.substr(0, text.size() - 100));
    const Outcome outcome = shell("barehand replay a.jsonl");
    EXPECT_THAT(outcome, Prints("1 press in 180 frames"));
    EXPECT_THAT(outcome.err, HasSubstr("warning: a.jsonl:182: the last line is cut short"));
}

TEST_F(Replay, WorksFromAnyPrefixAndFailsWithoutTheLayer) {
    EXPECT_THAT(shell(R"(mkdir -p "my prefix/bin" && cd "my prefix" && cp "$BUILD/bin/barehand" bin &&
                         mkdir lib && cp -R "$BUILD/lib/barehand" lib && bin/barehand replay ../a.jsonl)"),
                Prints("1 press in"));
    const std::string layer = "my prefix/lib/barehand/libbarehand_layer.so";
    write(layer, "not a library");
    EXPECT_THAT(shell("'my prefix/bin/barehand' replay a.jsonl"),
                Fails(4, "check that Barehand is complete"));
    std::filesystem::remove(path(layer));
    EXPECT_THAT(shell("'my prefix/bin/barehand' replay a.jsonl"), Fails(4, "did not load the layer"));
    EXPECT_THAT(shell("'my prefix/bin/barehand' run -- true"), Fails(4, "is missing"));
}

TEST_F(Replay, ShowsProgressOnlyOnATerminal) {
    shell("yes '' | head -c 10000000 | cat a.jsonl - >long.jsonl");
    EXPECT_EQ(shell("barehand replay long.jsonl").err, "");
    EXPECT_THAT(shell("script -qec 'barehand replay long.jsonl' /dev/null"), Prints("] 100%"));
    EXPECT_THAT(shell("script -qec 'barehand replay a.jsonl' /dev/null").out, Not(HasSubstr("%")));
}

TEST_F(Command, TheSimulatedMapWorksEveryControlAndThenPauses) {
    ASSERT_EQ(shell("barehand simulate --default-map --out map.jsonl").code, 0);
    EXPECT_THAT(watch(read_frames(path("map.jsonl"))).pressed(),
                ElementsAre("right trigger/value", "right squeeze/value", "right squeeze/value",
                            "right trigger/value", "right a/click", "right b/click", "right thumbstick/x",
                            "right thumbstick/click", "left menu/click"));
}

TEST_F(Command, AReplaysJsonServesAsItsExpectations) {
    sim::Story story = one_pinch();
    story.right.shape(sim::fist(), 0.2).hold(0.5);
    write("held.jsonl", story);
    write("pinch.jsonl", one_pinch());
    EXPECT_EQ(shell("barehand replay held.jsonl --json >seen.json").code, 0);
    EXPECT_THAT(shell("barehand replay held.jsonl --expect seen.json"), Prints("As expected"));
    EXPECT_THAT(shell("barehand replay pinch.jsonl --expect seen.json"), Fails(1, "squeeze"));
    EXPECT_THAT(shell("barehand replay held.jsonl --json --out -"), Fails(2, "standard output"));
}

TEST_F(Command, TheSimulatedDemoPressesWhatItActsOut) {
    const Outcome outcome = shell("barehand simulate --out demo.jsonl && barehand replay demo.jsonl");
    EXPECT_THAT(outcome, Prints("right hand: 1 of 1 dropout bridged"));
    EXPECT_TRUE(trace::Reader(path("demo.jsonl")).header().simulated);
    EXPECT_THAT(watch(read_frames(path("demo.jsonl"))).pressed(),
                ElementsAre("right trigger/value", "left trigger/value", "right squeeze/value",
                            "left thumbstick/x", "right a/click"));
    EXPECT_EQ(shell("barehand simulate | cmp - demo.jsonl").code, 0);
    EXPECT_EQ(shell("barehand simulate --seed 2 | cmp - demo.jsonl").code, 1);
}

}  // namespace
}  // namespace barehand::test
