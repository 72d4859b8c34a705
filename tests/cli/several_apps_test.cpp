// The commands beside several apps at once, each in a process of its own.

#include "cli/command.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class SeveralApps : public Command {
protected:
    /// In the script, `start NAME SIDE` starts a game that grabs with that hand, and leaves its process id in
    /// $game. `await COMMAND` repeats a command until it succeeds. `ids` lists the running apps' ids. `drafts
    /// COUNT LINES` is whether that many recordings are longer than that.
    Outcome with_games(const std::string& script) {
        return shell_beside(R"sh(PATH=$BUILD/tests/bin:$PATH
            await() { until "$@"; do sleep 0.02; done; }
            start() {
                rm -f ../playing
                BAREHAND_ENABLE=1 simulated_game "$@" >../playing &
                game=$!; games="$games $game"
                await test -s ../playing
            }
            stop() {
                kill -s ${2:-TERM} $1; wait $1
                games=$(for other in $games; do [ $other = $1 ] || echo $other; done)
            }
            ids() { barehand doctor | sed -n 's/.*running with id //p'; }
            drafts() {
                count=$(grep -csH '' $XDG_STATE_HOME/barehand/apps/*/recording.jsonl | awk -F: "\$NF > $2" | wc -l)
                [ $count = $1 ]
            }
            trap 'code=$?; [ -z "$games" ] || kill $games; wait; exit $code' EXIT
            )sh" + script,
                            [] {});
    }
};

TEST_F(SeveralApps, WatchAndRecordListThemAndAskForAChoice) {
    const Outcome outcome = with_games(R"(start one left; start two right
        barehand watch; echo $?; barehand watch --once; echo $?; barehand record a.jsonl; echo $?; ls)");
    EXPECT_EQ(outcome.out, "2\n2\n2\n");
    EXPECT_THAT(outcome.err,
                ContainsRegex("several apps are running.*--app.*[0-9a-f]{6} is \"one\" .simulated_game., "
                              "started 2.*; [0-9a-f]{6} is \"two\""));
}

TEST_F(SeveralApps, TheOnlyOneThatGetsHandsNeedsNoChoice) {
    const Outcome outcome = with_games(R"sh(unset BAREHAND_CONFIG_ONLY; export XDG_CONFIG_HOME=$PWD/config
        start paused left; kill -USR2 $game; start off left; start game right
        mkdir -p $XDG_CONFIG_HOME/barehand/apps; echo '{"enabled": false}' >$XDG_CONFIG_HOME/barehand/apps/off.json
        await grep -q '"app": "paused".*"has_focus": false' $XDG_STATE_HOME/barehand/apps/*/status.json
        is_off() { barehand doctor | grep -q 'disabled for it'; }
        await is_off
        barehand watch --json | head -1 | cut -d, -f1)sh");
    EXPECT_EQ(outcome.out, "{\"app\":\"game\"\n");
    EXPECT_THAT(outcome.err, ContainsRegex("note: several apps are running.*--app.*is \"paused\""));
}

TEST_F(SeveralApps, AnAppIsFoundByANameLikeAPathAndAfterItsFolderWasDeleted) {
    EXPECT_THAT(with_games(R"sh(start ../x left; start other right
        rm -r $XDG_STATE_HOME/barehand
        barehand watch --json --app ../x | head -1)sh"),
                Prints("{\"app\":\"../x\""));
}

TEST_F(SeveralApps, DoctorSaysWhenAppsCannotLeaveTheirStatus) {
    // The limit on file size stands in for a full disk, and binds root too.
    EXPECT_THAT(
        with_games(R"sh(start one left; (trap '' XFSZ; ulimit -f 0; barehand doctor --json) | cat)sh"),
        Prints("app-status-unwritable"));
}

TEST_F(SeveralApps, WatchTakesANameAsEnableDoesOrAnId) {
    const Outcome outcome = with_games(R"(start one left; start one right; start two right
        first_report() { barehand watch --json "$@" | head -1; }
        first_report --app TWO | cut -d, -f1
        for id in $(ids | head -2); do first_report --app $id | grep -o '"left":{"source":"[a-z]*'; done
        barehand watch --app one; echo $?
        barehand watch --app /games/simulated_game)");
    EXPECT_EQ(outcome.out, "{\"app\":\"two\"\n\"left\":{\"source\":\"hand\n\"left\":{\"source\":\"none\n2\n");
    EXPECT_THAT(outcome, Fails(2, "is \"two\""));
}

TEST_F(SeveralApps, WatchStaysWithItsAppAndGoesOnWhenThatEnds) {
    EXPECT_THAT(with_games(R"sh(start one left; one=$game
        barehand watch --json >seen & watch=$!
        await test -s seen
        start two right
        barehand watch --json --app two | head -20 >/dev/null
        grep -c '"app":"two"' seen
        stop $one KILL
        await grep -q '"app":"two"' seen
        kill $watch; wait $watch; cut -d, -f1 seen | uniq)sh"),
                Prints("0\n{\"app\":\"one\"\n{\"app\":\"two\"\n"));
}

TEST_F(SeveralApps, TwoRecordCommandsEachGetTheirOwnApp) {
    EXPECT_EQ(with_games(R"(start one left; start two right
        barehand record one.jsonl --app one & first=$!
        barehand record two.jsonl --app two & second=$!
        await drafts 2 150
        kill $first $second; wait $first && wait $second)")
                  .code,
              0);
    EXPECT_THAT(files(), testing::ElementsAre("one.jsonl", "two.jsonl"));
    EXPECT_THAT(shell("barehand replay one.jsonl").out,
                AllOf(HasSubstr("left squeeze"), HasSubstr("right hand: not in the trace")));
    EXPECT_THAT(shell("barehand replay two.jsonl").out,
                AllOf(HasSubstr("right squeeze"), HasSubstr("left hand:  not in the trace")));
}

TEST_F(SeveralApps, RecordFollowsItsAppToANewInstanceButNeverToItsNamesake) {
    const Outcome outcome = with_games(R"sh(start game left; first=$game
        barehand record a.jsonl & record=$!
        await drafts 1 5
        start game right
        kill -USR1 $first; await drafts 2 5
        stop $first
        barehand watch --json | head -40 >/dev/null
        kill $record; wait $record)sh");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(files(), testing::ElementsAre("a-2.jsonl", "a.jsonl"));
    for (const std::string& name : files()) {
        EXPECT_TRUE(read_frames(path(name)).front().hands[kLeft].active) << name;
    }
}

TEST_F(SeveralApps, ARecordingSurvivesTheDeathOfBothItsAppAndItsCommand) {
    EXPECT_THAT(with_games(R"(start one left
        barehand record a.jsonl & record=$!
        await drafts 1 5
        kill -KILL $record; stop $game KILL
        for run in 1 2 3 4 5 6; do BAREHAND_ENABLE=1 simulated_game later right 1; done
        barehand record b.jsonl -- simulated_game new right 1)"),
                Fails(0, "recovered as recovered.jsonl"));
    EXPECT_TRUE(read_frames(path("recovered.jsonl")).front().hands[kLeft].active);
}

TEST_F(SeveralApps, ACommandThatStartsAnAppHearsAndRecordsOnlyThatOne) {
    write("bin/aplay", "#!/bin/sh\ncp \"$2\" heard/\n");
    const std::string app =
        R"( -- sh -c 'simulated_game game right & until [ -e heard/drop-right.wav ]; do sleep 0.02; done
                                         kill $!; wait $!; exit 42'
                               echo $? $(ls heard) >>../results; rm heard/*
                              )";
    with_games("chmod +x bin/aplay; PATH=$PWD/bin:$PATH; mkdir heard; start game left\nbarehand run --sound" +
               app + "barehand record 'a&b%26.jsonl' --sound" + app);
    EXPECT_THAT(read_file(path("../results")),
                AllOf(ContainsRegex("^42 drop-right.wav[^\n]*\n42 drop-right.wav"), Not(HasSubstr("left"))));
    EXPECT_THAT(shell("barehand replay 'a&b%26.jsonl'").out,
                AllOf(HasSubstr("right squeeze"), HasSubstr("left hand:  not in the trace")));
}

TEST_F(SeveralApps, DoctorAndTheLogKeepThemApart) {
    const Outcome outcome = with_games(R"sh(start one left; one=$game; start two right
        both() { [ $(barehand doctor | grep -c 'It got the bare') = 2 ]; }
        await both
        barehand doctor | grep -o '"one" (\|"two" (\|running\|bare left\|bare right' | tr '\n' ' '
        grep -c "simulated_game.$one. .* bare left\|simulated_game.$game. .* bare right" $XDG_STATE_HOME/barehand/barehand.log
        stop $game KILL; ids | wc -l)sh");
    EXPECT_EQ(outcome.out, "\"one\" ( running bare left \"two\" ( running bare right 2\n1\n");
}

TEST_F(SeveralApps, AnAppWithAStateFolderOfItsOwnAsInFlatpakIsFound) {
    EXPECT_THAT(
        with_games(R"(host=$XDG_STATE_HOME; XDG_STATE_HOME=$HOME/.var/app/org.example.Game/.local/state
        start boxed left; XDG_STATE_HOME=$host
        barehand watch --json | head -1; barehand record a.jsonl --seconds 0.1 --wait 50)"),
        AllOf(Prints("{\"app\":\"boxed\""), Prints("Recorded ")));
}

TEST_F(SeveralApps, AStartedAppWithAnotherVersionOfTheLinkIsNamed) {
    write("../app", R"(BAREHAND_LINK=version=99\&${BAREHAND_LINK#*&} simulated_game new left 1
        sed -i 's/"link_version": 1/"link_version": 99/' $XDG_STATE_HOME/barehand/apps/*/status.json)");
    EXPECT_THAT(with_games("barehand record a.jsonl -- sh ../app"),
                AllOf(Fails(4, "(link version 99)"), Fails(4, "nothing was recorded")));
}

TEST_F(SeveralApps, ALayerOfAnotherReleaseIsNamed) {
    const Outcome outcome =
        with_games(R"(start old left; status=$(echo $XDG_STATE_HOME/barehand/apps/*/status.json)
        await grep -q '"profile": "oculus' $status
        sed -i 's/"layer_version": "[^"]*"/"layer_version": "0.0.1"/' $status
        barehand doctor; barehand watch; echo watch $?; barehand record a.jsonl)");
    EXPECT_THAT(outcome, Fails(4, "\"old\" has the layer of Barehand 0.0.1"));
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("Its layer is from Barehand 0.0.1"), HasSubstr("watch 4")));
}

}  // namespace
}  // namespace barehand::test
