// From every shape to every other, in every preset: nothing on the way is pressed.
#include <set>

#include "behaviour/probe.h"

namespace barehand::test {
namespace {

struct NamedShape {
    std::string name;
    sim::Shape shape;
};

std::vector<NamedShape> every_shape() {
    return {{"relaxed", sim::relaxed()},
            {"flat", sim::flat()},
            {"fist", sim::fist()},
            {"point", sim::point()},
            {"thumbs-up", sim::thumbs_up()},
            {"peace", sim::peace()},
            {"pinch", sim::pinch()},
            {"closed pinch", sim::closed_pinch()},
            {"middle pinch", sim::pinch(kMiddle)},
            {"ring pinch", sim::pinch(kRing)},
            {"little pinch", sim::pinch(kLittle)}};
}

/// An order in which each of `count` things follows each other one exactly once.
std::vector<std::size_t> tour_of(std::size_t count) {
    std::vector<std::size_t> tour{0};
    for (std::size_t base = 0; base + 1 < count; ++base) {
        for (std::size_t visited = base + 2; visited < count; ++visited) {
            tour.insert(tour.end(), {visited, base});
        }
        tour.push_back(base + 1);
    }
    for (std::size_t back = count - 1; back-- > 0;) {
        tour.push_back(back);
    }
    return tour;
}

constexpr double kRestS = 0.7;
using Names = std::set<std::string>;

struct Outcome {
    Names begun;
    Names held_on;  // from before the change until after it
};

/// Two simulated hands take the shapes in turn, where every preset is awake.
std::vector<Outcome> outcomes_of(const std::vector<sim::Shape>& shapes, const std::string& preset,
                                 double change_s) {
    sim::Story story({.rate_hz = 60, .noise_mm = 0.7F});
    for (const Side side : kSides) {
        story.hand(side).reach(kPalm, mirrored(side, {0.14F, 1.52F, -0.45F}));
        for (const sim::Shape& shape : shapes) {
            story.hand(side).shape(shape, change_s).hold(kRestS);
        }
    }
    std::vector<Outcome> outcomes(shapes.size() + 1);
    // Only what gestures press is of interest, and on both hands at once.
    const std::string config = R"({"one_hand": false, "while_present": null, "extends": ")" + preset + "\"}";
    for (const app::Press& press : watch(story, {.config = config}).presses) {
        const std::string name = std::string(name_of(press.side)) + " " + press.input;
        const auto step_at = [&](double time_s) {
            return static_cast<std::size_t>(time_s / (change_s + kRestS));
        };
        Names& begun = outcomes[step_at(press.from_s)].begun;
        begun.insert(begun.contains(name) ? name + " again" : name);
        const std::size_t end = press.to_s ? step_at(*press.to_s) : shapes.size();
        for (std::size_t step = step_at(press.from_s) + 1; step < end; ++step) {
            outcomes[step].held_on.insert(name);
        }
    }
    return outcomes;
}

class EachPreset : public testing::TestWithParam<std::tuple<std::string, double>> {};

INSTANTIATE_TEST_SUITE_P(Transitions, EachPreset,
                         testing::Combine(testing::Values("default", "dcs", "msfs", "social", "shooter",
                                                          "finger-gun", "tremor", "seated", "filter-only"),
                                          testing::Values(0.15, 0.5)));

TEST_P(EachPreset, AChangeOfShapePressesOnlyWhatTheNewShapePressesFromRest) {
    const auto& [preset, change_s] = GetParam();
    const std::vector<NamedShape> named = every_shape();
    std::vector<sim::Shape> from_rest;
    for (const NamedShape& each : named) {
        from_rest.insert(from_rest.end(), {sim::flat(), each.shape});
    }
    const std::vector<Outcome> meant = outcomes_of(from_rest, preset, 0.25);

    const std::vector<std::size_t> tour = tour_of(named.size());
    ASSERT_EQ(tour.size(), named.size() * (named.size() - 1) + 1);
    std::vector<sim::Shape> shapes(tour.size());
    std::transform(tour.begin(), tour.end(), shapes.begin(),
                   [&](std::size_t index) { return named[index].shape; });
    const std::vector<Outcome> outcomes = outcomes_of(shapes, preset, change_s);

    for (std::size_t step = 1; step < tour.size(); ++step) {
        const NamedShape& from = named[tour[step - 1]];
        const NamedShape& to = named[tour[step]];
        const Names& wanted = meant[2 * tour[step] + 1].begun;
        Names allowed = wanted;
        // Curling an index that was held out of a fist is how a trigger is pulled.
        if (from.name == "point" && (to.name == "fist" || to.name == "thumbs-up")) {
            allowed.insert({"left trigger/value", "right trigger/value"});
        }
        const auto& [begun, held_on] = outcomes[step];
        for (const std::string& name : begun) {
            EXPECT_TRUE(allowed.contains(name)) << from.name << " to " << to.name << " presses " << name;
        }
        for (const std::string& name : held_on) {
            // The shooter preset's grip lasts until the hand is flat, and the social preset's checks the
            // thumb only at its start.
            EXPECT_TRUE(allowed.contains(name) ||
                        ((preset == "shooter" || preset == "social") && name.ends_with("squeeze/value")))
                << from.name << " to " << to.name << " leaves " << name << " held";
        }
        for (const std::string& name : wanted) {
            EXPECT_TRUE(begun.contains(name) || held_on.contains(name))
                << from.name << " to " << to.name << " misses " << name;
        }
    }
}

/// Part of the way from one recorded pose to another, bone by bone, with the wrist where `hand` has it.
void pose_between(const Joints& from, const Joints& to, float share, Joints& hand) {
    for (std::size_t joint = 0; joint < kJointCount; ++joint) {
        const auto in_parent = [&](const Joints& joints) {
            return inverse(joints[parent_of(joint)].pose) * joints[joint].pose;
        };
        hand[joint] = {hand[parent_of(joint)].pose * interpolate(in_parent(from), in_parent(to), share),
                       to[joint].radius_m};
    }
}

struct RecordedPose {
    std::string name;
    Joints joints;
    Names meant;
};

/// The publishers named the poses. What each should press is model-labelled.
std::vector<RecordedPose> poses_in(const std::string& folder, Side side) {
    const std::string trigger = "trigger/value";
    const std::string squeeze = "squeeze/value";
    const std::map<std::string, Names> meanings{{"flat", {}},
                                                {"rest", {}},
                                                {"asl 8", {}},
                                                {"asl 2|peace", {}},
                                                {"asl s|fist", {squeeze}},
                                                {"asl a", {squeeze}},
                                                {"asl 10", {squeeze}},
                                                {"asl 1|point", {squeeze}},
                                                {"asl 9", {trigger}},
                                                {"pinch", {trigger, squeeze}},
                                                {"asl 7", {side == kLeft ? "x/click" : "a/click"}},
                                                {"asl 6", {side == kLeft ? "y/click" : "b/click"}},
                                                {"Flat", {}},
                                                {"Victory", {}},
                                                {"Grab", {squeeze}},
                                                {"Open", {squeeze}},
                                                {"ThumbsUp", {squeeze}},
                                                {"Pinch", {trigger, squeeze}}};
    std::vector<RecordedPose> poses;
    for (const trace::Frame& frame : read_frames(shared_traces() / folder / "poses.jsonl")) {
        const trace::Hand& hand = frame.hands[side];
        if (meanings.contains(hand.label)) {
            poses.push_back({hand.label, hand.joints, meanings.at(hand.label)});
        }
    }
    return poses;
}

/// Curling that index is how a trigger is pulled.
bool is_gripping_with_index_out(const RecordedPose& pose) {
    return pose.name == "asl 1|point" || pose.name == "Open";
}

void expect_clean_changes(const std::vector<RecordedPose>& poses, Side side, double change_s) {
    const std::vector<std::size_t> tour = tour_of(poses.size());
    const double step_s = change_s + kRestS;
    sim::Story story({.rate_hz = 40});
    for (std::size_t step = 1; step < tour.size(); ++step) {
        story.edit(story.hand(side).now(), story.hand(side).now() + step_s, [&, step](trace::Frame& frame) {
            const double elapsed_s = trace::to_seconds(frame.t) - static_cast<double>(step - 1) * step_s;
            pose_between(poses[tour[step - 1]].joints, poses[tour[step]].joints,
                         sim::progress(elapsed_s, change_s, sim::Pace::kSmooth), frame.hands[side].joints);
        });
        story.hand(side).hold(step_s);
    }
    std::vector<trace::Frame> frames = story.frames();
    frames.pop_back();
    const Seen seen = watch(frames);
    for (const app::Press& press : seen.presses) {
        const auto step = static_cast<std::size_t>(press.from_s / step_s) + 1;
        const RecordedPose& from = poses[tour[step - 1]];
        const RecordedPose& to = poses[tour[step]];
        const bool is_pull = is_gripping_with_index_out(from) && to.meant.contains("squeeze/value");
        EXPECT_TRUE(to.meant.contains(press.input) || (is_pull && press.input == kTriggerPath))
            << from.name << " to " << to.name << " presses " << press.input;
    }
    for (std::size_t step = 1; step < tour.size(); ++step) {
        for (const std::string& input : poses[tour[step]].meant) {
            EXPECT_GE(seen.input(side, input, static_cast<double>(step) * step_s - 0.05), 0.9F)
                << poses[tour[step - 1]].name << " to " << poses[tour[step]].name << " misses " << input;
        }
    }
}

TEST(Transitions, BetweenRecordedPosesPressOnlyWhatTheNewPoseMeans) {
    if (!std::filesystem::is_directory(shared_traces())) {
        GTEST_SKIP() << "no recordings in " << shared_traces() << "; set BAREHAND_TRACES";
    }
    for (const auto& [folder, side] :
         {std::pair("static-quest-handyjs", kLeft), std::pair("static-quest-handyjs", kRight),
          std::pair("static-hololens2-mrtk", kRight)}) {
        const std::vector<RecordedPose> poses = poses_in(folder, side);
        ASSERT_GE(poses.size(), 6) << folder;
        expect_clean_changes(poses, side, 0.15);
        expect_clean_changes(poses, side, 0.7);
    }
}

}  // namespace
}  // namespace barehand::test
