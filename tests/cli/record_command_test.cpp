// What `barehand record` does to files, when all goes well and when it does not.

#include <sys/resource.h>

#include <csignal>

#include "cli/command.h"
#include "support/test_app.h"
#include "trace/recording/recorder.h"

namespace barehand::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;

/// While it lives, no file that this process writes grows beyond a size.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : former_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &former_);
        const rlimit limit{bytes, former_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &former_);
        std::signal(SIGXFSZ, former_handler_);
    }

private:
    sighandler_t former_handler_;
    rlimit former_{};
};

class RecordCommand : public Command {
protected:
    RecordCommand() {
        std::filesystem::create_directories(path(""));
        write("../pinch", one_pinch());
    }

    /// Runs a script beside a game that has the layer on. In it, `begin ARGUMENTS` starts a record in the
    /// background, and returns when a frame has been written.
    Outcome beside_a_game(const std::string& script, std::optional<rlim_t> room_bytes = {}) {
        TestApp app;
        app.bind(kFloat, "squeeze");
        app.attach_bound();
        std::optional<FullDisk> disk;
        return shell_beside(R"sh(draft=$(echo $XDG_STATE_HOME/barehand/apps/*)/recording.jsonl
                                 begin() {
                                     env --default-signal=INT barehand record "$@" &
                                     until grep -qs '^{"t"' "$draft"; do sleep 0.01; done
                                 }
                                 )sh" +
                                script,
                            [&] {
                                if (room_bytes && !disk) {
                                    disk.emplace(*room_bytes);
                                }
                                app.hold(kLeft, sim::relaxed(), 0.05);
                            });
    }

    /// The app is a script that does to files what the layer would, with $draft as the name it was given.
    Outcome record_script(const std::string& arguments, const std::string& app) {
        return shell("barehand record " + arguments + " -- sh -c 'draft=${BAREHAND_LINK##*record=}; " + app +
                     "'");
    }

    /// Leaves ../open as a recording is while its app runs, and so after a sudden end, and ../closed.
    void write_open_and_closed() {
        recording::Recorder recorder;
        recorder.start(path("../closed"), {});
        for (int frame = 1; frame <= 3; ++frame) {
            recorder.add({.time = Time(frame * 1000)});
        }
        recorder.flush();
        std::filesystem::copy_file(path("../closed"), path("../open"));
        recorder.stop();
    }

    bool is_the_pinch(const std::string& name) {
        return read_file(path(name)) == read_file(path("../pinch"));
    }
};

TEST_F(RecordCommand, RecordsAnAppThatItStartsThroughTheLayer) {
    write("old.jsonl", "mine");
    const Outcome outcome = shell(
        "barehand record old.jsonl --force -- sh -c '$BUILD/tests/bin/simulated_game game right 1; cat "
        "old.jsonl'");
    EXPECT_THAT(outcome, Prints("mineRecorded "));
    EXPECT_THAT(shell("barehand replay old.jsonl"), Prints("right squeeze/value"));
    EXPECT_THAT(files(), ElementsAre("old.jsonl"));
}

TEST_F(RecordCommand, ReplacesAFileOnlyWhenAskedAndOnlyWithARecording) {
    write("old.jsonl", "mine");
    EXPECT_THAT(shell("barehand record old.jsonl -- true"), Fails(2, "--force"));
    EXPECT_THAT(shell("barehand record old.jsonl --force -- ./absent"), Fails(127, "cannot start"));
    EXPECT_THAT(record_script("old.jsonl --force", "true"), Fails(4, "nothing was recorded"));
    EXPECT_THAT(record_script("old.jsonl --force", "exit 42"), Fails(42, "nothing was recorded"));
    EXPECT_THAT(record_script("old.jsonl --force", ": >$draft"), Fails(4, "full disk"));
    for (const std::string signal : {"HUP", "TERM"}) {
        // Twice, as a closing terminal sends it.
        EXPECT_THAT(shell("signal=" + signal + R"(; rm -f ../said
                           barehand record old.jsonl --force 2>../said &
                           until [ -s ../said ]; do sleep 0.01; done
                           kill -s $signal $!; sleep 0.05; kill -s $signal $!
                           wait $!; code=$?; cat ../said >&2; exit $code)"),
                    Fails(4, "nothing was recorded"));
    }
    EXPECT_THAT(shell("barehand record absent/new.jsonl -- true"), Fails(4, "cannot be written"));
    EXPECT_THAT(shell("barehand record -"), Fails(2, "no ordinary file"));
    EXPECT_EQ(read_file(path("old.jsonl")), "mine");
    EXPECT_THAT(files(), ElementsAre("old.jsonl"));
}

TEST_F(RecordCommand, KeepsEachStartOfAnAppAndEndsWithItsExitCode) {
    EXPECT_EQ(record_script("a.jsonl", "cp ../pinch $draft; cp ../pinch ${draft%.*}-2.jsonl; exit 42").code,
              42);
    EXPECT_THAT(files(), ElementsAre("a-2.jsonl", "a.jsonl"));
    EXPECT_TRUE(is_the_pinch("a.jsonl") && is_the_pinch("a-2.jsonl"));
}

TEST_F(RecordCommand, ReplacesNothingAfterACrash) {
    write_open_and_closed();
    write("a.jsonl", "mine");
    EXPECT_THAT(record_script("a.jsonl --force", "cp ../open $draft; kill -KILL $$"),
                Fails(128 + SIGKILL, "crashed"));
    // A launcher that starts its game again.
    EXPECT_THAT(record_script("a.jsonl --force", "cp ../open $draft; cp ../closed ${draft%.*}-2.jsonl"),
                Fails(4, "crashed"));
    const TestApp idle_app;
    EXPECT_THAT(shell(R"(channel=$(echo $XDG_STATE_HOME/barehand/apps/*)
                         barehand record a.jsonl --force --seconds 0.1 --wait 50 &
                         until [ -e $channel/record-request ]; do sleep 0.01; done
                         mv ../open $channel/recording.jsonl; wait $!)"),
                Fails(4, "crashed"));
    EXPECT_THAT(files(), ElementsAre("a-2.jsonl", "a-3.jsonl", "a-4.jsonl", "a-5.jsonl", "a.jsonl"));
    EXPECT_EQ(read_file(path("a.jsonl")), "mine");
}

TEST_F(RecordCommand, ReplacesAFileAfterAnEndThatWasMeant) {
    write_open_and_closed();
    for (const std::string app : {"cp ../open $draft", "cp ../open $draft; kill $PPID; exec sleep 60",
                                  "cp ../closed $draft; exit 1"}) {
        write("a.jsonl", "mine");
        const Outcome outcome = record_script("a.jsonl --force", app);
        EXPECT_THAT(outcome.out, testing::HasSubstr("to a.jsonl")) << app;
        EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("crash"))) << app;
    }
}

TEST_F(RecordCommand, NeverReplacesItsConfiguration) {
    write("mine.json", "{}");
    EXPECT_THAT(record_script("./mine.json --force --config mine.json", "cp ../pinch $draft"),
                Fails(2, "would replace the input mine.json"));
    EXPECT_EQ(read_file(path("mine.json")), "{}");
}

TEST_F(RecordCommand, LeavesAloneTheDraftOfACommandThatStartedItsApp) {
    EXPECT_THAT(record_script("a.jsonl", R"(cp ../pinch $draft
                                            barehand record a.jsonl -- true 2>&1
                                            barehand record a.jsonl --wait 0.1 2>&1
                                            barehand record b.jsonl -- sh -c "cp ../pinch \${BAREHAND_LINK##*record=}")"),
                Prints("is running\nbarehand: error: another barehand record is running\n"));
    EXPECT_THAT(files(), ElementsAre("a.jsonl", "b.jsonl"));
    EXPECT_TRUE(is_the_pinch("a.jsonl"));
}

TEST_F(RecordCommand, TakesTheLongestName) {
    const std::string name = std::string(249, 'n') + ".jsonl";
    EXPECT_EQ(record_script(name, "cp ../pinch $draft").code, 0);
    EXPECT_TRUE(is_the_pinch(name));
}

TEST_F(RecordCommand, KeepsPrivateWhatItCannotSaveOverAPublicFile) {
    const platform::TemporaryFolder other_disk("/dev/shm");
    const TestApp idle_app;
    EXPECT_THAT(shell("name=" + (other_disk.path() / "a.jsonl").string() + R"(
                       channel=$(echo $XDG_STATE_HOME/barehand/apps/*)
                       echo mine >$name; chmod 644 $name; chmod 600 ../pinch
                       (ulimit -f 20; exec barehand record $name --force --seconds 0.1 --wait 50) &
                       until [ -e $channel/record-request ]; do sleep 0.01; done
                       mv ../pinch $channel/recording.jsonl; wait $!
                       stat -c %a $channel/recording.jsonl; cat $name)"),
                AllOf(Prints("600\nmine\n"), Fails(0, "the recording is kept in")));
}

TEST_F(RecordCommand, PassesOnARequestToStopAndSavesTheRecording) {
    EXPECT_THAT(record_script("a.jsonl", "cp ../pinch $draft; kill $PPID; exec sleep 60"),
                Fails(128 + SIGTERM, "Stopping"));
    EXPECT_TRUE(is_the_pinch("a.jsonl"));
}

TEST_F(RecordCommand, LeavesAnAppToAnswerCtrlCInItsOwnWay) {
    // It ends only after the command has answered, by when any signal from that would be on its way.
    write("../app", R"(trap 'until grep -q Stopping ../said; do sleep 0.01; done; sleep 0.05
                             cp ../pinch ${BAREHAND_LINK##*record=}; exit 0' INT
                       touch ../ready; while :; do sleep 0.01; done)");
    EXPECT_THAT(shell(R"((until [ -e ../ready ]; do sleep 0.01; done; printf '\003') | timeout 60 \
                         env --default-signal=INT script -qec \
                         'exec barehand record a.jsonl -- sh ../app 2>../said' /dev/null)"),
                Prints("Recorded 181 frames"));
}

TEST_F(RecordCommand, GivesUpWhenNoAppAnswers) {
    EXPECT_THAT(shell("barehand record a.jsonl --seconds 2 --wait 0.1"),
                Fails(4, "no app answered in 0.1 s"));
    EXPECT_THAT(files(), ElementsAre());
}

TEST_F(RecordCommand, AnswersCtrlCAndKeepsALinkAndItsTargetsPermissions) {
    EXPECT_THAT(beside_a_game(R"(umask 0; echo mine >target; chmod 640 target; ln -s target link
                                 for name in link new; do begin $name --force; kill -INT $!; wait $!; done
                                 stat -c %a target new; readlink link; barehand replay target >&2)"),
                AllOf(Prints("640\n600\ntarget\n"), Fails(0, "Stopping; saving the recording")));
}

TEST_F(RecordCommand, LeavesAFileThatAppearsMeanwhileAndKeepsTheRecording) {
    for (const std::string force : {"", "--force"}) {
        EXPECT_THAT(
            beside_a_game("rm -f *; begin a.jsonl " + force + "; echo mine >a.jsonl; kill $!; wait $!"),
            AllOf(Prints("to a-2.jsonl"), Fails(0, "a.jsonl is left as it is")));
        EXPECT_EQ(read_file(path("a.jsonl")), "mine\n");
    }
}

TEST_F(RecordCommand, WithAFullDiskReplacesNothingAndKeepsWhatThereIs) {
    write("a.jsonl", "mine");
    EXPECT_THAT(beside_a_game("barehand record a.jsonl --force --seconds 0.1 --wait 50", 0),
                Fails(4, "full disk"));
    EXPECT_THAT(files(), ElementsAre("a.jsonl"));
    EXPECT_THAT(beside_a_game(R"sh(begin a.jsonl --force
                                   until [ $(wc -c <"$draft") -gt 19990 ]; do sleep 0.01; done
                                   kill $!; wait $!)sh",
                              20'000),
                Fails(4, "cut short"));
    EXPECT_EQ(read_file(path("a.jsonl")), "mine");
    EXPECT_THAT(shell("barehand replay a-2.jsonl"), Prints("0 presses"));
}

TEST_F(RecordCommand, KnowsOfADiskThatFilledAtTheEndOfALine) {
    const auto record = [&](const std::string& name, int frames) {
        recording::Recorder recorder;
        recorder.start(path(name), {});
        for (int frame = 1; frame <= frames; ++frame) {
            recorder.add({.time = Time(frame * 1000)});
        }
        recorder.stop();
    };
    record("whole", 3);
    {
        const FullDisk disk(std::filesystem::file_size(path("whole")));
        record("cut", 4);
    }
    EXPECT_TRUE(recording::is_whole_recording(path("whole")));
    EXPECT_FALSE(recording::is_whole_recording(path("cut")));
    EXPECT_EQ(read_frames(path("cut")).size(), 3);
}

TEST_F(RecordCommand, RecoversWhatAKilledCommandLeft) {
    const Outcome outcome = beside_a_game(R"(begin a.jsonl; kill -KILL $!; wait $!
                                             barehand record a.jsonl --seconds 0.1 --wait 50)");
    EXPECT_THAT(outcome, AllOf(Prints("to a.jsonl"), Fails(0, "recovered as recovered.jsonl")));
    EXPECT_THAT(shell("barehand replay recovered.jsonl"), Prints("0 presses"));

    EXPECT_EQ(record_script("b.jsonl", "cp ../pinch $draft; kill -KILL $PPID").code, 128 + SIGKILL);
    // A later part alone, as when the command was killed between two, in the folder that all apps once
    // shared.
    shell("live=$XDG_STATE_HOME/barehand/live; mkdir -p $live; cp ../pinch $live/recording-3.jsonl");
    EXPECT_THAT(record_script("b.jsonl", "cp ../pinch $draft"), Fails(0, "recovered as recovered-3.jsonl"));
    EXPECT_THAT(files(), ElementsAre("a.jsonl", "b.jsonl", "recovered-2.jsonl", "recovered-3.jsonl",
                                     "recovered.jsonl"));
    EXPECT_TRUE(is_the_pinch("recovered-2.jsonl") && is_the_pinch("recovered-3.jsonl"));
}

TEST_F(RecordCommand, KeepsARecordingThatItCannotDeliverAndLeavesAnothersAlone) {
    EXPECT_THAT(beside_a_game(R"(mkdir gone; begin gone/a.jsonl
                                 barehand record b.jsonl; barehand record b.jsonl -- true; ls
                                 rmdir gone; kill $!; wait $!; barehand record b.jsonl -- true; ls)"),
                AllOf(Prints("gone\nrecovered.jsonl\n"), Fails(0, "another barehand record is running"),
                      Fails(0, "the recording is kept in")));
}

TEST_F(RecordCommand, DeliversToAnotherDisk) {
    const platform::TemporaryFolder other_disk("/dev/shm");
    const std::string name = (other_disk.path() / "a.jsonl").string();
    EXPECT_THAT(beside_a_game("begin " + name + "; kill $!; wait $! && ! [ -e $draft ] && cd " +
                              other_disk.path().string() + " && stat -c '%n %a' *"),
                AllOf(Prints("to " + name + "\na.jsonl 600\n"), Prints("Recorded ")));
}

}  // namespace
}  // namespace barehand::test
