// Recording a live app, and playing a trace to one.

#include "cli/command.h"
#include "support/test_app.h"
#include "trace/reader.h"
#include "trace/recording/recorder.h"

namespace barehand::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Recording : public Command {
protected:
    Options recording(const std::vector<std::string>& quirks = {}) {
        write("other", "");
        return {.quirks = quirks, .variables = {{"BAREHAND_RECORD", path("live.jsonl").string()}}};
    }

    Seen replay_of_recording() {
        return watch(read_frames(path("live.jsonl")),
                     {.quirks = trace::Reader(path("live.jsonl")).header().runtime_quirks});
    }

    static std::vector<std::string> described(const Seen& seen) {
        std::vector<std::string> lines;
        std::ranges::transform(seen.presses, std::back_inserter(lines), app::describe);
        return lines;
    }
};

sim::Story eventful_story(std::uint32_t seed) {
    sim::Story story({.timing_jitter = 0.3, .noise_mm = 1, .seed = seed});
    story.right.hold(0.6).shape(sim::pinch(), 0.1).hold(0.3).shape(sim::relaxed(), 0.1).hold(0.3);
    story.right.shape(sim::fist(), 0.2).hold(0.2).lose(0.2).hold(1).shape(sim::relaxed(), 0.2).hold(0.5);
    story.left.hold(0.3).pick_up().hold(0.2).press("y/click").press("thumbstick/x", -0.8F).hold(0.3);
    story.left.release("y/click")
        .release("thumbstick/x")
        .press("trigger/value")
        .hold(0.2)
        .release("trigger/value");
    story.left.hold(0.1).put_down().move_by({0, 0.3F, 0}, 0.3).hold(1.2).shape(sim::fist(), 0.2).hold(0.5);
    story.recentre(1.2, {sim::yaw_pitch_roll(40, 0), {0.3F, 0, 0.1F}});
    return story;
}

TEST_F(Recording, ReplaysToThePressesOfTheLiveRun) {
    std::uint32_t seed = 0;
    for (const std::vector<std::string>& quirks : {std::vector<std::string>{},
                                                   {std::string(trace::kWithoutDataSource)},
                                                   {"joints_from_controllers"}}) {
        std::filesystem::remove(path("live.jsonl"));
        const Seen live = watch(eventful_story(++seed), recording(quirks));
        EXPECT_THAT(live.pressed(),
                    testing::IsSupersetOf({"right trigger/value", "right squeeze/value", "left y/click",
                                           "left thumbstick/x", "left squeeze/value"}));
        EXPECT_EQ(described(replay_of_recording()), described(live));
    }
}

TEST_F(Recording, ForgetsAGripOverALossOfFocusAsTheLiveRunDid) {
    sim::Story story;
    story.right.hold(0.3).shape(sim::fist(), 0.2).hold(1.5).shape(sim::relaxed(), 0.2).hold(0.3);
    story.right.shape(sim::fist(), 0.2).hold(0.3);
    story.unfocus(1, 1.3);
    const Seen live = watch(story, recording());
    const Seen again = replay_of_recording();
    ASSERT_EQ(again.pressed(), live.pressed());
    EXPECT_EQ(described(again).back(), described(live).back());
}

TEST_F(Recording, LeavesNoFileForAProbeAndReplacesNone) {
    Options probe = recording();
    probe.start_session = false;
    {
        const TestApp app(probe);
    }
    EXPECT_THAT(files(), ElementsAre("other"));

    write("live.jsonl", "mine");
    watch(one_pinch(), recording());
    EXPECT_EQ(read_file(path("live.jsonl")), "mine");
    EXPECT_THAT(shell("barehand replay live-2.jsonl"), Prints("right trigger/value"));
}

TEST_F(Recording, SpansSessions) {
    {
        TestApp app(recording());
        for (const Side side : kSides) {
            app.bind(kFloat, "squeeze", kTouch, app.make_set(std::string(name_of(side))));
            app.attach_bound();
            app.hold(side, sim::fist());
            app.destroy_session();
            app.start_session();
        }
    }
    EXPECT_THAT(replay_of_recording().pressed(),
                testing::IsSupersetOf({"left squeeze/value", "right squeeze/value"}));
}

TEST_F(Recording, OpensUpToItsLastWholeLineAfterACrash) {
    watch(one_pinch(), recording());
    const Outcome outcome = shell("truncate -s -100 live.jsonl; barehand replay live.jsonl");
    EXPECT_THAT(outcome, Prints("right trigger/value"));
    EXPECT_THAT(outcome.err, HasSubstr("warning"));
}

TEST_F(Recording, MarksFramesThatTheDiskWasTooSlowFor) {
    write("other", "");
    recording::Recorder recorder;
    recorder.start(path("slow.jsonl"), {}, 4);
    for (int frame = 1; frame <= 20; ++frame) {
        recorder.add({.time = Time(frame * 1000)});
        if (frame == 10) {
            recorder.flush();
        }
    }
    recorder.stop();
    std::vector<std::size_t> dropped;
    std::ranges::transform(read_frames(path("slow.jsonl")), std::back_inserter(dropped),
                           &trace::Frame::dropped_before);
    EXPECT_THAT(dropped, ElementsAre(0, 0, 0, 0, 6, 0, 0, 7));
}

TEST_F(Recording, ThatCannotBeWrittenLeavesTheGameAlone) {
    for (const char* file : {"/proc/absent/live.jsonl", "/dev/null/live.jsonl"}) {
        const Seen live = watch(one_pinch(), {.variables = {{"BAREHAND_RECORD", file}}});
        EXPECT_THAT(live.pressed(), ElementsAre("right trigger/value"));
    }
}

TEST_F(Recording, CanBeAskedOfARunningApp) {
    TestApp app;
    app.bind(kFloat, "squeeze");
    app.attach_bound();
    const auto grab = [&] {
        app.hold(kLeft, sim::relaxed(), 0.1);
        app.hold(kLeft, sim::fist(), 0.1);
    };
    EXPECT_THAT(shell_beside("barehand record fist.jsonl --seconds 0.3 --wait 50", grab),
                Prints("Recorded "));
    EXPECT_THAT(shell("barehand replay fist.jsonl"), Prints("left squeeze/value"));
}

class Playing : public Command {
protected:
    /// The frames of the app's own in which its trigger was pulled.
    std::vector<std::size_t> pulled_frames(double rate_hz, const std::vector<std::string>& quirks = {}) {
        // The tracker's own hand makes a fist, which must not show.
        sim::Story tracker({.rate_hz = rate_hz});
        tracker.right.shape(sim::fist()).hold(300 / rate_hz);
        const Seen seen = watch(tracker, {.quirks = quirks,
                                          .extensions = {},
                                          .variables = {{"BAREHAND_PLAY", path("pinch.jsonl").string()}}});
        EXPECT_THAT(seen.pressed(), ElementsAre("right trigger/value"));
        return pulled_in(seen);
    }

    static std::vector<std::size_t> pulled_in(const Seen& seen) {
        std::vector<std::size_t> pulled;
        for (std::size_t frame = 0; frame < seen.frames.size(); ++frame) {
            if (seen.frames[frame].hands[kRight].controller.inputs["trigger/value"] > 0.5F) {
                pulled.push_back(frame);
            }
        }
        return pulled;
    }
};

TEST_F(Playing, PressesInTheSameFramesAtAnyFrameRateOnAnyRuntime) {
    write("pinch.jsonl", one_pinch());
    const std::vector<std::size_t> expected = pulled_in(watch(read_frames(path("pinch.jsonl"))));
    EXPECT_EQ(pulled_frames(90), expected);
    EXPECT_EQ(pulled_frames(7), expected);
    EXPECT_EQ(pulled_frames(144, {"without:XR_EXT_hand_tracking"}), expected);
}

TEST_F(Playing, RefusesABadTraceBeforeTheAppStarts) {
    write("pinch.jsonl", one_pinch());
    EXPECT_THAT(shell("barehand run --play pinch.jsonl -- printenv BAREHAND_PLAY"),
                Prints("/home/pinch.jsonl\n"));
    EXPECT_THAT(shell("echo '{}' >>pinch.jsonl; barehand run --play pinch.jsonl -- touch started"),
                Fails(3, "pinch.jsonl"));
    EXPECT_FALSE(std::filesystem::exists(path("started")));
}

}  // namespace
}  // namespace barehand::test
