// What commands do to the files that they write, and to the terminal.

#include "cli/user_home.h"
#include "platform/log.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Output : public UserHome {
protected:
    static constexpr std::array kWriters{"barehand replay a.jsonl", "barehand view a.jsonl",
                                         "barehand simulate"};

    Output() {
        sim::Story story({.rate_hz = 30});
        story.right.hold(1);
        write("a.jsonl", story);
    }
};

TEST_F(Output, ReplacesOnlyItsOwnKindUnlessForced) {
    write("base.json", R"({"version": 1})");
    write("mine.json", R"({"extends": "base.json"})");
    EXPECT_THAT(shell("barehand replay a.jsonl --config mine.json --out base.json"), Fails(2, "--force"));
    write("recording", R"({"format":"hand-trace","version":1,"recorded_by":"Barehand"})");
    ASSERT_EQ(shell("barehand simulate --out 2 && barehand replay 2 --out 0 && barehand view a.jsonl --out 1 "
                    "&& cp a.jsonl scripted && cksum * >../before")
                  .code,
              0);
    for (std::size_t own = 0; own < kWriters.size(); ++own) {
        const std::string command = kWriters[own] + std::string(" --out ");
        for (const std::string& other : {std::to_string((own + 1) % 3),
                                         std::to_string((own + 2) % 3),
                                         {"base.json"},
                                         {"recording"},
                                         {"scripted"}}) {
            EXPECT_THAT(shell(command + other), Fails(2, other + " exists, and is no ")) << command;
        }
    }
    EXPECT_EQ(shell("cksum * | cmp - ../before").code, 0);
    for (const std::string command : kWriters) {
        // A file as mktemp leaves it, then the command's own, then someone else's.
        EXPECT_EQ(shell("command='" + command + R"('; set -e; : >new; $command --out new; $command --out new
                        $command --out recording --force; cmp new recording)")
                      .code,
                  0)
            << command;
    }
}

TEST_F(Output, LeavesAFileThatAppearsMeanwhile) {
    // The pipe takes all of this only once the replay is under way.
    write("long.jsonl", one_pinch());
    EXPECT_THAT(shell("mkfifo pipe; barehand replay pipe --out out &\n"
                      "exec 3>pipe; cat long.jsonl >&3; echo mine >out; exec 3>&-; wait $!"),
                Fails(2, "out exists"));
    EXPECT_EQ(read_file(path("out")), "mine\n");
}

TEST_F(Output, IsPrivateWhenNewAndKeepsLinksAndPermissions) {
    for (const std::string command : kWriters) {
        EXPECT_THAT(shell("command='" + command + R"('; set -e; umask 0
                          rm -rf there link; mkdir there; ln -s there/file link
                          $command --out link >&2; stat -c %a there/file; chmod 640 there/file
                          $command --out link >&2; stat -c %a there/file; readlink link; ls -A there)"),
                    Prints("600\n640\nthere/file\nfile\n"))
            << command;
    }
    EXPECT_THAT(shell("ln -s loop loop; barehand simulate --out loop"), Fails(4, "loop: cannot be written"));
    EXPECT_THAT(shell("barehand simulate --out ''"), Fails(2, "--out is empty"));
}

TEST_F(Output, GoesToPipesAndDevicesAsTheyAre) {
    EXPECT_EQ(shell("set -e; barehand simulate >plain; barehand simulate --out /dev/stdout | cmp - plain\n"
                    "barehand simulate --out /dev/stdout >redirected; cmp redirected plain\n"
                    "mkfifo pipe; barehand simulate --out pipe & cmp pipe plain; wait $!")
                  .code,
              0);
    for (const std::string command : kWriters) {
        EXPECT_THAT(shell(command + " --out /dev/full"), Fails(4, "No space left")) << command;
        EXPECT_THAT(shell(command + " --out - >/dev/full"), Fails(4, "cannot be written")) << command;
    }
}

TEST_F(Output, ViewFailsWhenTheTemporaryFolderIsFull) {
    // The limit is on files, so the page itself would fit.
    EXPECT_THAT(shell("ulimit -f 40; barehand view a.jsonl --out - >/dev/null"),
                Fails(4, "has no room for the replay"));
    write("off.json", R"({"enabled": false})");
    EXPECT_THAT(shell("barehand view a.jsonl --config off.json"), Prints("a.html"));
}

TEST_F(Output, FailsAtALimitOnFileSizeAndLeavesNoDraft) {
    for (const std::string command : kWriters) {
        EXPECT_THAT(shell("ulimit -f 2; " + command + " --out new"), Fails(4, "error")) << command;
        EXPECT_THAT(files(), testing::ElementsAre("a.jsonl")) << command;
    }
}

TEST_F(Output, AnAppMeetsALimitOnFileSizeAsItWouldAlone) {
    const std::string app = "sh -c 'ulimit -f 1; cat a.jsonl >../big; echo ended $?'";
    for (const std::string start : {"env --default-signal=XFSZ ", "env --ignore-signal=XFSZ "}) {
        const std::string alone = shell(start + app).out;
        for (const char* command : {"barehand run -- ", "barehand record b.jsonl -- "}) {
            EXPECT_EQ(shell(std::string(start).append(command).append(app)).out, alone) << start << command;
        }
    }
}

TEST_F(Output, ABlankOwnFileIsReplaced) {
    for (const std::string blank : {"", R"( \r\n\t)", R"(\0\0\0)"}) {
        EXPECT_THAT(shell("blank='" + blank + R"('; set -e; file=.config/barehand/switches/game.json
                          barehand disable game; printf "$blank" >$file; barehand enable game; cat $file)"),
                    Prints(R"("enabled":true)"))
            << blank;
    }
}

TEST_F(Output, SettingsAndTheLogArePrivate) {
    write("pinch.jsonl", one_pinch());
    EXPECT_EQ(shell("umask 0; barehand enable game && barehand calibrate pinch.jsonl").code, 0);
    play("game");
    EXPECT_EQ(shell("find .config .local -perm /077").out, "");
    // As an earlier release left it.
    shell("chmod 755 .local/state/barehand");
    play("game");
    EXPECT_THAT(shell("cd .local/state; stat -c %a barehand barehand/barehand.log"), Prints("700\n600\n"));
}

TEST_F(Output, SwitchesChangedAtOnceKeepEachChange) {
    EXPECT_THAT(shell("barehand enable game --preset dcs & for n in 1 2 3; do barehand enable game & done\n"
                      "wait; cat .config/barehand/switches/game.json"),
                Prints(R"({"enabled":true,"extends":"dcs")"));
}

TEST(Printable, SpellsOutEveryControlAndKeepsText) {
    EXPECT_EQ(platform::printable("\x1b\n\x7f"), R"(\x1b\x0a\x7f)");
    EXPECT_EQ(platform::printable("\u0080\u009b\u009f"), R"(\xc2\x80\xc2\x9b\xc2\x9f)");
    // Alone, in overlong forms, and in a character that is cut short.
    EXPECT_EQ(platform::printable("\x9b \xc0\x9b \xe0\x82\x9b \xf0\x80\x82\x9b \xe2\x9b"),
              R"(\x9b \xc0\x9b \xe0\x82\x9b \xf0\x80\x82\x9b \xe2\x9b)");
    // Several of these have a C1 control's value in a later byte.
    const std::string text = "\u00a0Hörner ś кулак 手 ⛔ 🤘";
    EXPECT_EQ(platform::printable(text), text);
}

TEST_F(Output, NoControlInANameReachesTheTerminalOrTheLog) {
    const std::string control = "\u009b";
    sim::Story story({.rate_hz = 30});
    story.right.label("l" + control).shape(sim::peace()).hold(1);
    write("t" + control, story, {.notes = {{"app", "a" + control}, {"config", "c" + control}}});
    write("c" + control, R"({"k\u009b": 1, "gestures": {"g\u009b": {"gesture": "peace"}},
                             "bindings": {"primary": "g\u009b"}})");
    for (std::string command :
         {"replay t# --config c#", "replay t# --config c# --out -", "view t#", "view t# --config c# --out -",
          "score t# --config c#", "teach n# t#", "teach n t# --out o#", "calibrate t#", "config check c#",
          "config check c# --json", "config show --config c#", "enable a#", "record c#", "run -- ./a#",
          "a#"}) {
        for (std::size_t mark = 0; (mark = command.find('#')) != std::string::npos;) {
            command.replace(mark, 1, control);
        }
        const Outcome outcome = shell("barehand " + command);
        EXPECT_NE(outcome.out + outcome.err, "") << command;
        EXPECT_EQ((outcome.out + outcome.err).find(control), std::string::npos) << command;
    }
    play("a" + control);
    const auto is_spelled_out = AllOf(HasSubstr(R"(a\xc2\x9b)"), Not(HasSubstr(control)));
    EXPECT_THAT(read_file(platform::log_path()), is_spelled_out);
    EXPECT_THAT(shell("barehand doctor").out, is_spelled_out);
}

}  // namespace
}  // namespace barehand::test
