// Real recorded hands through the loader, with the default configuration.
#include <gmock/gmock.h>

#include <algorithm>

#include "recordings/recordings.h"

namespace barehand::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

Seen replayed(const std::string& clip) { return watch(read_frames(shared_traces() / (clip + ".jsonl"))); }

TEST_F(Recordings, OpenHandsPressNothing) {
    for (const std::string clip : {"wave", "hand-splay", "roll-and-pitch", "three-claps", "finger-tap"}) {
        EXPECT_THAT(replayed("leap-leapjs/" + clip).presses, IsEmpty()) << clip;
    }
}

// The times are the middles of the stretches in which the sensor's own grab or pinch strength is above 0.8.
TEST_F(Recordings, AGrabSqueezesAndNeverFires) {
    const std::map<std::string, std::array<double, 2>> grabs{{"grab", {0.83, 2.84}},
                                                             {"confidence-one-hand", {5.79, 8.64}}};
    for (const auto& [clip, times_s] : grabs) {
        const Seen seen = replayed("leap-leapjs/" + clip);
        EXPECT_THAT(seen.pressed(), ElementsAre("right squeeze/value", "right squeeze/value")) << clip;
        for (const double time_s : times_s) {
            EXPECT_GE(seen.input(kRight, "squeeze/value", time_s), 0.9F) << clip;
        }
    }
}

TEST_F(Recordings, APinchPullsTheTriggerAndNeverSqueezes) {
    const Seen seen = replayed("leap-leapjs/pinch");
    EXPECT_THAT(seen.pressed(), ElementsAre("right trigger/value"));
    EXPECT_GE(seen.input(kRight, "trigger/value", 1.58), 0.9F);
}

TEST_F(Recordings, AGrabBesideAnotherHandSqueezesOnlyItsOwnController) {
    const Seen seen = replayed("leap-leapjs/confidence-two-hands");
    EXPECT_GE(seen.input(kRight, "squeeze/value", 7.26), 0.9F);
    EXPECT_THAT(seen.pressed(), ElementsAre("right squeeze/value"));
}

TEST_F(Recordings, AFingerGunThatIsAlreadyMadeWhenTheHandIsFoundPressesNothing) {
    EXPECT_THAT(replayed("leap-leapjs/gun").pressed(), IsEmpty());
}

TEST_F(Recordings, BothHandsOfTheQuestClipSqueezeAndNeitherClicks) {
    const Seen seen = replayed("quest3-iwer/both-hands");
    EXPECT_THAT(seen.pressed(), Each(EndsWith("squeeze/value")));
    for (const Side side : kSides) {
        EXPECT_EQ(seen.input(side, "squeeze/value", 3), 1);
    }
}

TEST_F(Recordings, EveryMovementThatThePublisherLabelledAGrabSqueezes) {
    int grabs = 0;
    for (const std::string clip :
         {"session1a-left", "session1b-left", "session2a-right", "session2b-right"}) {
        const Side side = clip.ends_with("left") ? kLeft : kRight;
        const auto frames = replayed("hololens2-duke/" + clip).frames;
        const auto is_grab = [&](const trace::Frame& frame) { return frame.hands[side].label == "grab"; };
        const auto squeezes = [&](const trace::Frame& frame) {
            return frame.hands[side].controller.inputs["squeeze/value"] >= 0.9F;
        };
        for (auto from = std::find_if(frames.begin(), frames.end(), is_grab); from != frames.end(); ++grabs) {
            const auto to = std::find_if_not(from, frames.end(), is_grab);
            EXPECT_TRUE(std::any_of(from, to, squeezes)) << clip << " at " << trace::to_seconds(from->t);
            from = std::find_if(to, frames.end(), is_grab);
        }
    }
    EXPECT_EQ(grabs, 7);
}

}  // namespace
}  // namespace barehand::test
