#include <unistd.h>

#include <thread>

#include "cli/command.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

using testing::ContainsRegex;
using testing::Not;

class Watching : public Command {
protected:
    void start(const Options& options = {}) {
        app_.emplace(options);
        app_->bind(kFloat, "squeeze");
        app_->attach_bound();
    }

    Outcome while_holding(const sim::Shape& shape, const std::string& script) {
        app_->hold(kRight, shape);
        return shell_beside(script, [&] { app_->hold(kRight, shape, 0.02); });
    }

    void TearDown() override { app_.reset(); }

    std::optional<TestApp> app_;
};

TEST_F(Watching, ShowsSourceQualityPressesAndWhatHoldsAGestureBack) {
    start();
    const Outcome seen = while_holding(sim::fist(), "barehand watch --once");
    EXPECT_THAT(seen, Prints("left: source none; quality missing; nothing pressed\n"));
    EXPECT_THAT(seen, Prints("right: source hand; quality good; pressed squeeze\n"));
    EXPECT_THAT(seen.out, ContainsRegex("fist +\\[#{9,10}"));
    EXPECT_THAT(seen.out, ContainsRegex("ring_pinch .* the tips are [0-9]+ mm apart .needs 12 mm or less.. "
                                        "Raise gestures.ring_pinch.distance.on_mm"));
    EXPECT_THAT(seen.out, Not(testing::HasSubstr("\x1b")));
    EXPECT_THAT(while_holding(sim::pinch(),
                              "barehand watch --once --json | /usr/bin/python3 -c "
                              "'import json, sys; print(json.load(sys.stdin)[\"right\"][\"pressed\"])'"),
                Prints("['trigger']"));
}

TEST_F(Watching, ShowsWhatAHandPressesOnTheControllerThatItHasSwitchedTo) {
    start({.config = "one-handed"});
    for (const sim::Shape& shape : {sim::relaxed(), sim::peace(), sim::relaxed()}) {
        app_->hold(kRight, shape, 1);
    }
    EXPECT_THAT(
        while_holding(sim::fist(), "barehand watch --once"),
        Prints("right: source hand; quality good; switched to the left controller, pressed squeeze\n"));
}

TEST_F(Watching, ShowsAnErrorInTheAppsSettings) {
    start({.config = R"({"aim": {"drag_deg": 91}})"});
    EXPECT_THAT(
        while_holding(sim::fist(), "barehand watch --once"),
        Prints("given.json:\n  aim.drag_deg: expected a number from 0 to 90, found 91;\n  going on without"));
    EXPECT_THAT(while_holding(sim::fist(), "barehand watch --once --json").out,
                ContainsRegex("\"errors\":.\".*drag_deg"));
}

TEST_F(Watching, ShowsTheErrorThatKeepsTheLayerOff) {
    start({.files = {{"config/barehand/config.json", R"({"enabled": false,})"}}});
    EXPECT_THAT(while_holding(sim::fist(), "barehand watch --once"), Fails(4, "the layer stays off until"));
}

TEST_F(Watching, NamesTheProfileTheDeviceAndTheGesturesThatReachNoAction) {
    app_.emplace(Options{.quirks = {"controllers_stay_on"}});
    app_->bind(kFloat, "squeeze/click", kVive);
    app_->bind(kFloat, "trigger/value", kVive);
    app_->bind(kVector, "trackpad", kVive);
    app_->attach_bound();
    EXPECT_THAT(while_holding(sim::fist(), "barehand watch --once"),
                Prints("pressed squeeze; device parked\n  presented as htc/vive_controller; no action is "
                       "reached by little_pinch, middle_tap, ring_pinch\n"));
    EXPECT_THAT(while_holding(sim::fist(), "barehand watch --once --json"),
                Prints(R"("device":"parked","profile":"htc/vive_controller","unreached":["little_pinch",)"));
}

TEST_F(Watching, KeepsNamesAsTextAndItsFilesPrivate) {
    start({.app_name = "evil\x1b[2J"});
    EXPECT_THAT(while_holding(sim::fist(), "barehand watch --once"), Prints("evil\\x1b[2J"));
    EXPECT_THAT(
        shell("cd $XDG_STATE_HOME/barehand/apps/* && stat -c '%a %n' . report status.json watch-request"),
        Prints("700 .\n600 report\n600 status.json\n600 watch-request\n"));
}

TEST_F(Watching, DoesNotMistakeAnEarlierAppForALiveOne) {
    start();
    EXPECT_EQ(while_holding(sim::fist(), "barehand watch --once").code, 0);
    // Another thread of the layer's may still be writing the last frame's report.
    EXPECT_THAT(shell("sleep 1; barehand watch --once"), Fails(4, "no app"));
}

TEST_F(Watching, PlaysADifferentSoundForEachEventOutsideTheApp) {
    write("bin/aplay", "#!/bin/sh\ncp \"$2\" heard/\n");
    app_.emplace(Options{.config = R"({"awake": "up", "commands": {"pause": "peace"},
        "gestures": {"up": {"not": "point"}}})"});
    app_->bind(kFloat, "squeeze");
    XrAction buzz = app_->bind(kHaptic, "/user/hand/right/output/haptic");
    app_->attach_bound();
    const std::vector<std::pair<sim::Shape, std::string>> steps{{sim::relaxed(), "haptic-right"},
                                                                {sim::fist(), "grab-right"},
                                                                {sim::relaxed(), "drop-right"},
                                                                {sim::point(), "sleep-right"},
                                                                {sim::peace(), "pause-both"}};
    std::size_t step = 0;
    const Outcome outcome = shell_beside(
        "chmod +x bin/aplay; mkdir heard\n"
        "PATH=$PWD/bin:$PATH barehand watch --sound &\n"
        "until [ -e heard/pause-both.wav ]; do sleep 0.1; done; kill $!; wait $!",
        [&] {
            step += step + 1 < steps.size() &&
                            std::filesystem::exists(path("heard/" + steps[step].second + ".wav"))
                        ? 1
                        : 0;
            app_->hold(kRight, steps[step].first, 0.05);
            app_->vibrate(buzz, kRight);
        });
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(shell("cd heard; md5sum haptic* grab* drop* sleep* pause* | cut -c-32 | sort -u | wc -l"),
                Prints("5\n"));
    EXPECT_THAT(
        shell("/usr/bin/python3 -c 'import wave; print(wave.open(\"heard/grab-right.wav\").getnchannels())'"),
        Prints("2\n"));
}

TEST_F(Watching, AnAppPlaysItsOwnSoundsIfItsSettingsSayAndTheCommandDoesNotDoubleThem) {
    write("bin/aplay", "#!/bin/sh\necho \"$PPID ${2##*/}\" >>'" + path("heard").string() + "'\n");
    ASSERT_EQ(shell("chmod +x bin/aplay").code, 0);
    app_.emplace(Options{.config = R"({"sounds": true})",
                         .variables = {{"PATH", path("bin").string() + ":/usr/bin:/bin"}}});
    app_->bind(kFloat, "squeeze");
    app_->attach_bound();
    const auto has_heard = [&](const std::string& tone) {
        return read_file(path("heard")).find(tone) != std::string::npos;
    };
    bool closes = false;
    const Outcome outcome = shell_beside(
        "PATH=$PWD/bin:$PATH barehand watch --sound --json >seen &\n"
        "until grep -qs squeeze seen && [ \"$(grep -cs drop heard)\" -gt 9 ] 2>/dev/null; do sleep 0.1; "
        "done\n"
        "kill $!; wait $!",
        [&] {
            app_->hold(kRight, (closes = !closes) ? sim::fist() : sim::relaxed(), 0.3);
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        });
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_TRUE(has_heard("grab-right.wav") && has_heard("drop-right.wav"));
    EXPECT_EQ(shell("cut -d' ' -f1 heard | sort -u").out, std::to_string(getpid()) + "\n");
}

}  // namespace
}  // namespace barehand::test
