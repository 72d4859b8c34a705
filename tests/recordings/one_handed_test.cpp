// The one-handed preset on real hands.
#include <set>

#include "recordings/recordings.h"
#include "support/core.h"

namespace barehand::test {
namespace {

std::string one_handed_with(Side side) {
    return R"({"extends": "one-handed", "working_hand": ")" + std::string(name_of(side)) + "\"}";
}

/// Controls and inputs named by their path, but no touches.
ChannelSet pressed_on(const VirtualController& controller) {
    ChannelSet pressed;
    for (ChannelId channel = 0; channel < pressed.size(); ++channel) {
        const bool is_press = channel < kTriggerTouch || channel >= kFirstPathChannel;
        pressed[channel] = is_press && std::abs(controller.channels[channel]) >= 0.1F;
    }
    return pressed;
}

/// Returns the number of frames with a press.
int expect_the_default_presses(const std::filesystem::path& clip) {
    score::CoreReplay plain(params_of());
    PerHand<score::CoreReplay> alone{score::CoreReplay(params_of(one_handed_with(kLeft))),
                                     score::CoreReplay(params_of(one_handed_with(kRight)))};
    int pressing = 0;
    int differing = 0;
    for (const trace::Frame& frame : read_frames(clip)) {
        const Frame& usual = plain.step(frame);
        for (const Side side : kSides) {
            const Frame& one_handed = alone[side].step(frame);
            const ChannelSet pressed = pressed_on(one_handed.controllers[side]);
            pressing += pressed.any() ? 1 : 0;
            differing += pressed != pressed_on(usual.controllers[side]) ||
                                 pressed_on(one_handed.controllers[other(side)]).any()
                             ? 1
                             : 0;
        }
    }
    EXPECT_EQ(differing, 0) << clip;
    return pressing;
}

/// No recording contains a deliberate switch of controllers, menu press, pause or use of the other stick.
TEST_F(Recordings, OneHandedPressesWhatTheDefaultDoesAndNothingElse) {
    int pressing = 0;
    for (const std::filesystem::path& folder : {shared_traces(), more_traces()}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.path().extension() == ".jsonl" && entry.path().stem() != "poses") {
                pressing += expect_the_default_presses(entry.path());
            }
        }
    }
    EXPECT_GT(pressing, 1000);
}

/// A simulated hand takes the recorded pose, drags it forward, and then pinches.
std::vector<std::string> pressed_by(const Joints& pose, Side side) {
    sim::Story story({.rate_hz = 60});
    story.hand(side).hold(1).move_by({0, 0, -0.05F}, 0.4).hold(0.6).shape(sim::pinch(), 0.2).hold(0.3);
    story.edit(0.5, 1.5, [&](trace::Frame& frame) { sim::take_fingers(pose, frame.hands[side].joints); });
    return watch(story, {.config = "one-handed"}).pressed();
}

/// The publishers named the poses. What each should press is model-labelled.
TEST_F(Recordings, OneHandedRecognisesItsShapesInRecordedPoses) {
    const std::set<std::string> switches{"asl 2|peace", "asl v", "asl u", "Victory", "peace"};
    const std::set<std::string> horns{"devil|bull", "love", "Horns", "horns", "rock"};
    const std::set<std::string> thumbs_in{"asl b", "asl 4"};
    const std::set<std::string> idle{"rest", "relax", "flat", "Flat", "palm", "asl 5", "vulcan"};
    int tried = 0;
    for (const std::filesystem::path& folder :
         {shared_traces() / "static-quest-handyjs", shared_traces() / "static-hololens2-mrtk",
          more_traces() / "static-ultraleap", more_traces() / "static-visionpro-handvector",
          more_traces() / "static-webxr-handy-work"}) {
        for (const trace::Frame& frame : read_frames(folder / "poses.jsonl")) {
            for (const Side side : kSides) {
                const trace::Hand& hand = frame.hands[side];
                const std::string own(name_of(side));
                const std::string far(name_of(other(side)));
                std::vector<std::string> expected{own + " trigger/value"};
                if (switches.contains(hand.label)) {
                    expected = {far + " trigger/value"};
                } else if (horns.contains(hand.label)) {
                    expected.insert(expected.begin(), far + " thumbstick/y");
                } else if (thumbs_in.contains(hand.label)) {
                    expected.insert(expected.begin(), "left menu/click");
                } else if (!idle.contains(hand.label)) {
                    continue;
                }
                EXPECT_EQ(pressed_by(hand.joints, side), expected) << hand.label << " in " << folder;
                ++tried;
            }
        }
    }
    EXPECT_GE(tried, 25);
}

}  // namespace
}  // namespace barehand::test
