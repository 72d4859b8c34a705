// What must hold whatever a simulated user does. RapidCheck shrinks a failure to the moves that matter.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <limits>

#include "platform/system.h"
#include "stress/game_app.h"
#include "stress/script.h"

namespace barehand::test {
namespace {

using Frames = std::vector<trace::Frame>;
using Observations = std::vector<PerHand<HandObservation>>;

class Properties : public testing::Test {
protected:
    Properties() {
        platform::set_variable("RC_PARAMS",
                               platform::variable("RC_PARAMS").value_or("seed=1 max_success=25"));
    }

    static unsigned any_seed() {
        return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<unsigned>()));
    }
    static std::string any_settings() { return *rc::gen::elementOf(all_shipped_settings()); }

    static Frames any_frames(Move::Kind end) {
        const auto seeds = rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<unsigned>()));
        const auto moves = rc::gen::map(seeds, [end](unsigned seed) { return move_from(seed, end); });
        const Script script = *rc::gen::resize(24, rc::gen::container<Script>(moves));
        return story_of(script, *rc::gen::element(90.0, 72.0, 30.0, 144.0)).frames();
    }

    static Observations seen_in(
        const Frames& frames, GameApp&& game,
        const std::function<void(GameApp&)>& extra_calls = [](GameApp&) {}) {
        Observations observations;
        for (const trace::Frame& frame : frames) {
            game.next_frame(frame);
            extra_calls(game);
            game.sync();
            extra_calls(game);
            observations.push_back({game.observe(kLeft, game.time()), game.observe(kRight, game.time())});
        }
        return observations;
    }
};

std::vector<Pose> poses_in(const HandObservation& observation) {
    std::vector<Pose> poses;
    for (const JointId joint : {kWrist, kThumbTip, kIndexTip, kLittleTip}) {
        if (observation.hand.active) {
            poses.push_back(observation.hand.joints[joint].pose);
        }
    }
    for (const Location& location : observation.poses) {
        if (location.valid()) {
            poses.push_back(location.pose);
        }
    }
    return poses;
}

/// Whether `seen` equals `original` transformed by `change`. `within` is the tolerance in millimetres, in
/// degrees and in hundredths of an input's range.
bool is_changed_copy(const HandObservation& seen, const HandObservation& original,
                     const std::function<Pose(const Pose&)>& change, float within) {
    const auto is_near = [&](const Pose& pose, const Pose& before) {
        const Pose expected = change(before);
        return to_mm((pose.position - expected.position).norm()) <= within &&
               to_degrees(pose.orientation.angularDistance(expected.orientation)) <= within;
    };
    const std::vector<Pose> poses = poses_in(seen);
    const std::vector<Pose> before = poses_in(original);
    return std::equal(poses.begin(), poses.end(), before.begin(), before.end(), is_near) &&
           std::equal(
               seen.levels.begin(), seen.levels.end(), original.levels.begin(),
               [&](float level, float expected) { return std::abs(level - expected) <= within / 100; });
}

Frames in_changed_world(Frames frames, const std::function<Pose(const Pose&)>& change) {
    for (trace::Frame& frame : frames) {
        frame.head = change(*frame.head);
        for (trace::Hand& hand : frame.hands) {
            for (Joint& joint : hand.joints) {
                joint.pose = change(joint.pose);
            }
        }
    }
    return frames;
}

/// Corrupts runs of frames with the bad values that trackers have been seen to report, and with worse ones.
void corrupt(Frames& frames, unsigned seed) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array kValues{Limits::quiet_NaN(),
                                 Limits::infinity(),
                                 Limits::lowest(),
                                 Limits::denorm_min(),
                                 0.0F,
                                 -1.0F,
                                 1.02F,
                                 30.0F,
                                 -990.0F,
                                 1e19F};
    std::mt19937 random(seed);
    for (std::size_t first = random() % 30; first < frames.size(); first += random() % 40) {
        const float value = kValues.at(random() % kValues.size());
        const std::size_t side = random() % 2;
        const std::size_t joint = random() % 2 == 0 ? std::size_t{kWrist} : random() % kJointCount;
        const std::size_t part = random() % 11;
        for (const std::size_t end = std::min(frames.size(), first + 1 + random() % 20); first < end;
             ++first) {
            trace::Frame& frame = frames[first];
            trace::Hand& hand = frame.hands[side];
            const Pose garbage{Quat(value, value, 0, 0), Vec3::Constant(value)};
            const std::array<std::function<void()>, 11> faults{
                [&] { hand.joints[joint].pose.position.x() = value; },
                [&] { hand.joints[joint].pose.orientation = garbage.orientation; },
                [&] { hand.joints[joint].pose.orientation.coeffs() *= value; },
                [&] { hand.joints[joint].radius_m = value; },
                [&] { hand.joints.fill({hand.joints[joint].pose, value}); },
                [&] { hand.joints.fill({{Quat::Identity(), frame.head.value_or(garbage).position}, 0.01F}); },
                [&] { hand.aim = garbage; },
                [&] { hand.orientation_only = true; },
                [&] { frame.head = Pose{sim::yaw_pitch_roll(0, 90), garbage.position}; },
                [&] { frame.head = garbage; },
                [&] { frame.head.reset(); }};
            faults.at(part)();
        }
    }
    // Frames that come at once, and an hour late.
    Time shift{0};
    for (std::size_t index = 1; index < frames.size(); ++index) {
        shift += random() % 300 == 0 ? std::chrono::hours(1) : Time(0);
        frames[index].t = random() % 50 == 0 ? frames[index - 1].t + Time(1) : frames[index].t + shift;
    }
}

TEST_F(Properties, OutputsAreFiniteWithUnitQuaternionsForAnyInput) {
    EXPECT_TRUE(rc::check([] {
        // With a real controller, or the headset off, the app gets the runtime's own joints.
        Frames frames = any_frames(Move::kUnfocus);
        corrupt(frames, any_seed());
        GameApp game(any_settings());
        for (const trace::Frame& frame : frames) {
            game.step(frame);
            for (const Side side : kSides) {
                for (const XrDuration ahead : {-5'000'000, 0, 30'000'000}) {
                    RC_ASSERT(flaw_in(game.observe(side, game.time() + ahead)) == std::string());
                }
            }
        }
    }));
}

/// Rounding can move a threshold's crossing by a frame, so one frame in 50 may differ.
bool is_changed_play(const Observations& seen, const Observations& original,
                     const std::function<Pose(const Pose&)>& change) {
    std::size_t mismatches = 0;
    for (std::size_t index = 0; index < seen.size(); ++index) {
        const auto matches = [&](Side side) {
            return is_changed_copy(seen[index][side], original[index][side], change, 1);
        };
        mismatches += matches(kLeft) && matches(kRight) ? 0 : 1;
    }
    return mismatches <= seen.size() / 50;
}

TEST_F(Properties, MovingTheWorldMovesTheOutput) {
    EXPECT_TRUE(rc::check([] {
        const Frames frames = any_frames(Move::kRecentre);
        const std::string settings = any_settings();
        const Eigen::Vector3i shift_cm{*rc::gen::inRange(-300, 300), *rc::gen::inRange(-100, 100),
                                       *rc::gen::inRange(-300, 300)};
        const auto yaw_deg = static_cast<float>(any_seed() % 360);
        const Observations before = seen_in(frames, GameApp(settings));
        const auto follows = [&](float nudge_deg) {
            const Pose world{sim::yaw_pitch_roll(yaw_deg + nudge_deg), shift_cm.cast<float>() / 100};
            const auto moved = [&](const Pose& pose) { return world * pose; };
            return is_changed_play(seen_in(in_changed_world(frames, moved), GameApp(settings)), before,
                                   moved);
        };
        // If rounding delays the start of a ray hold by a frame, the ray differs for a long time. A tiny
        // change of yaw removes such a mismatch, but would not hide a real fault.
        RC_ASSERT(follows(0) || follows(0.01F) || follows(0.02F));
    }));
}

TEST_F(Properties, MirroringTheWorldMirrorsTheOutput) {
    EXPECT_TRUE(rc::check([] {
        const Frames frames = any_frames(Move::kRecentre);
        const auto mirrored = [](const Pose& pose) { return for_side(pose, kLeft); };
        Frames in_mirror = in_changed_world(frames, mirrored);
        for (trace::Frame& frame : in_mirror) {
            std::swap(frame.hands[kLeft], frame.hands[kRight]);
        }
        Observations seen = seen_in(in_mirror, GameApp());
        for (PerHand<HandObservation>& hands : seen) {
            std::swap(hands[kLeft], hands[kRight]);
            hands[kLeft].levels.back() *= -1;
            hands[kRight].levels.back() *= -1;
        }
        RC_ASSERT(is_changed_play(seen, seen_in(frames, GameApp()), mirrored));
    }));
}

TEST_F(Properties, ExtraQueriesChangeNothing) {
    EXPECT_TRUE(rc::check([] {
        const Frames frames = any_frames(Move::kKindCount);
        const std::string settings = any_settings();
        std::mt19937 random(any_seed());
        const auto ask = [&](GameApp& game) {
            for (auto left = random() % 3; left > 0; --left) {
                const XrTime when = game.time() + static_cast<XrTime>(random() % 300'000'000) - 50'000'000;
                XrSpace base = random() % 2 == 0 ? game.local : game.spaces[random() % 2][0];
                std::ignore = game.observe(kSides.at(random() % 2), when, base);
            }
        };
        const Observations plain = seen_in(frames, GameApp(settings));
        const Observations asked = seen_in(frames, GameApp(settings), ask);
        for (std::size_t index = 0; index < frames.size(); ++index) {
            for (const Side side : kSides) {
                RC_ASSERT(is_changed_copy(asked[index][side], plain[index][side], std::identity(), 1e-4F));
            }
        }
    }));
}

TEST_F(Properties, EveryPressGetsItsRelease) {
    const std::vector<std::string> quirks{"wivrn",
                                          "virtual_desktop",
                                          "alvr",
                                          "meta_link",
                                          "controllers_stay_on",
                                          "joints_from_controllers",
                                          "sticky_profile",
                                          "hands_as_simple_controller",
                                          "without:XR_EXT_hand_tracking_data_source",
                                          "no_stage"};
    long presses = 0;
    EXPECT_TRUE(rc::check([&] {
        const Frames frames = any_frames(Move::kKindCount);
        const std::string settings = any_settings();
        const auto chosen =
            *rc::gen::resize(3, rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(quirks)));
        const auto has = [&](const char* quirk) { return std::ranges::count(chosen, quirk) > 0; };
        // ALVR makes a controller of its own from the hand. Where that one reaches the app, it goes inactive
        // with the hand, and OpenXR allows the runtime no edge then.
        RC_PRE(!has("alvr") || (settings.find("filter-only") == std::string::npos &&
                                !has("without:XR_EXT_hand_tracking_data_source")));
        GameApp game(settings, chosen);
        for (const trace::Frame& frame : frames) {
            game.show(frame);
        }
        RC_ASSERT(game.still_pressed() == std::string());
        presses += game.presses;
    }));
    EXPECT_GT(presses, 10);
}

}  // namespace
}  // namespace barehand::test
