#include "stress/script.h"

#include "support/test_app.h"

namespace barehand::test {
namespace {

class RandomSource {
public:
    explicit RandomSource(unsigned seed) : random_(seed) {}

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(random_); }
    Vec3 offset(float most_m) {
        return {between(-most_m, most_m), between(-most_m, most_m), between(-most_m, most_m)};
    }
    Quat turn(float most_deg) {
        const Vec3 angles = offset(most_deg);
        return sim::yaw_pitch_roll(angles.x(), angles.y(), angles.z());
    }
    template <typename Choices>
    typename Choices::value_type any_of(const Choices& choices) {
        return choices[random_() % choices.size()];
    }

private:
    std::mt19937 random_;
};

void perform(const Move& move, sim::Story& story) {
    static const std::vector<sim::Shape> shapes{
        sim::relaxed(), sim::flat(),         sim::fist(),       sim::fist(),         sim::pinch(),
        sim::pinch(),   sim::pinch(kMiddle), sim::pinch(kRing), sim::pinch(kLittle), sim::closed_pinch(),
        sim::point(),   sim::finger_gun(),   sim::finger_gun(1)};
    RandomSource random(move.seed);
    sim::HandActor& hand = story.hand(move.side);
    const double start_s = hand.now();
    const float short_s = random.between(0.03F, 0.4F);
    const float long_s = random.between(0.05F, 1.4F);
    const Vec3 home = hand.pose_at(0).position;
    switch (move.kind) {
        case Move::kShape:
            hand.shape(random.any_of(shapes), short_s).hold(long_s / 2);
            break;
        case Move::kReach:
            hand.move_to(home + random.offset(0.25F), long_s / 2 + 0.15F);
            break;
        case Move::kThrow:
            hand.shape(sim::fist(), 0.15).move_to(home, 0.3);
            hand.move_by(Vec3(0, 0.1F, -0.35F) + random.offset(0.1F), 0.25)
                .meanwhile()
                .shape(sim::relaxed(), 0.2);
            break;
        case Move::kTurn:
            hand.turn_to(random.turn(70), short_s + 0.1F);
            break;
        case Move::kLook:
            story.head.at(start_s).turn_to(random.turn(40), long_s);
            break;
        case Move::kLose:
            // The next move goes on unseen.
            hand.lose(long_s * long_s).at(start_s + short_s);
            break;
        case Move::kLoseTrack:
            hand.untracked(long_s).at(start_s + short_s);
            break;
        case Move::kUnfocus:
            story.unfocus(start_s, start_s + short_s);
            break;
        case Move::kTakeOff:
            story.take_off(start_s, start_s + short_s);
            break;
        case Move::kRecentre:
            story.recentre(start_s, {sim::yaw_pitch_roll(random.between(-180, 180)), random.offset(1)});
            break;
        case Move::kPickUp:
            hand.pick_up(random.any_of(std::array{kTouch, kValveIndex})).hold(short_s);
            break;
        case Move::kPress: {
            const std::string input =
                random.any_of(std::array{"trigger/value", "squeeze/value", "thumbstick/click"});
            hand.press(input).hold(short_s).release(input).hold(0.1);
            break;
        }
        case Move::kPutDown:
            hand.put_down().move_to(home + Vec3(0, 0.2F, 0) + random.offset(0.1F), 0.3).hold(long_s);
            break;
        default:
            hand.switch_off().hold(short_s);
    }
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Move& move) {
    constexpr std::array<const char*, Move::kKindCount> kNames{
        "shape",   "reach",    "throw",    "turn",    "look",  "lose",     "lose track",
        "unfocus", "take off", "recentre", "pick up", "press", "put down", "switch off"};
    return out << name_of(move.side) << ' ' << kNames.at(move.kind) << ' ' << move.seed;
}

Move move_from(unsigned seed, Move::Kind end) {
    std::mt19937 random(seed);
    const auto kind = random() % 3 == 0 ? Move::kShape : static_cast<Move::Kind>(random() % end);
    return {kind, kSides.at(random() % 2), seed + 1};
}

Script random_script(std::mt19937& random, std::size_t moves) {
    Script script(moves);
    std::generate(script.begin(), script.end(), [&] { return move_from(random()); });
    return script;
}

sim::Story story_of(const Script& script, double rate_hz) {
    constexpr double kLongestCoastS = 1.5;
    sim::Story story({.rate_hz = rate_hz, .timing_jitter = 0.2, .noise_mm = 0.7F});
    story.left.hold(0.3);
    story.right.hold(0.3);
    for (const Move& move : script) {
        perform(move, story);
    }
    const double end_s = story.duration_s();
    for (const Side side : kSides) {
        sim::HandActor& hand = story.hand(side).at(end_s);
        if ((script.size() >> side) % 2 == 0) {
            hand.shape(sim::flat(), 0.2).hold(kLongestCoastS);
        } else {
            hand.from_now([](trace::Hand& sample) { sample.active = sample.tracked = false; });
            hand.hold(0.2 + kLongestCoastS);
        }
    }
    return story;
}

}  // namespace barehand::test
