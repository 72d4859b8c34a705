// What an OpenVR game gets of real recorded hands.
#include "behaviour/openvr_game.h"
#include "recordings/recordings.h"

namespace barehand::test {
namespace {

/// Angular errors in degrees, for each frame in which the hand has been open, or gripping, long enough to
/// settle.
struct AngleErrors {
    std::vector<float> of_ray;
    std::vector<float> of_palm;
};

AngleErrors errors_in(const std::vector<GameFrame>& game, const Seen& plain, Side side) {
    AngleErrors errors;
    double changed_s = -1;
    for (std::size_t frame = 1; frame < game.size(); ++frame) {
        const GameHand& hand = game[frame].hands[side];
        const trace::SeenController& controller = plain.frames[frame].hands[side].controller;
        changed_s = hand.grabs != game[frame - 1].hands[side].grabs ? game[frame].time_s : changed_s;
        if (!hand.raw.valid() || game[frame].time_s - changed_s < (hand.grabs ? 0.6 : 0.35)) {
            continue;
        }
        if (hand.grabs) {
            errors.of_palm.push_back(
                to_degrees(hand.grip.orientation.angularDistance(controller.grip.value().orientation)));
        } else {
            errors.of_ray.push_back(
                to_degrees(angle_between(hand.pointer, forward_of(controller.aim.value().orientation))));
        }
    }
    return errors;
}

TEST_F(Recordings, InAnOpenVrGameTheQuestHandsPointAlongTheRayAndGripWithThePalm) {
    const auto frames = read_frames(shared_traces() / "quest3-iwer/both-hands.jsonl");
    const Seen plain = watch(frames);
    for (const Translator& translator : {kXrizer, kOpenComposite}) {
        const auto game = play_game(frames, translator);
        for (const Side side : kSides) {
            const AngleErrors errors = errors_in(game, plain, side);
            ASSERT_GT(std::min(errors.of_ray.size(), errors.of_palm.size()), 100);
            EXPECT_LT(std::ranges::max(errors.of_ray), 1);
            EXPECT_LT(std::ranges::max(errors.of_palm), 1);
        }
    }
}

}  // namespace
}  // namespace barehand::test
