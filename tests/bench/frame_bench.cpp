// A game's frame through the loader on the replay runtime, with the layer on and off. cost.py compares them.
#include <benchmark/benchmark.h>

#include "bench/plain_one_euro.h"
#include "bench/rig.h"
#include "core/filter/one_euro.h"

namespace barehand::bench {
namespace {

/// Twice through the story. A fixed count makes callgrind's totals comparable.
constexpr int kTimedFrames = 1800;
constexpr float kFrameS = 1.0F / 90;

/// Callgrind counts within functions of this name.
[[gnu::noinline]] void counted_frames(benchmark::State& state, Rig& rig) {
    while (state.KeepRunning()) {
        rig.play(1);
    }
}

void frame(benchmark::State& state, bool layer, int copies) {
    Rig rig({.layer = layer, .config = copies > 1 ? multiplied_defaults(copies) : ""}, busy_hands(), copies);
    rig.play(rig.frames.size());
    rig.game.tally = {};
    counted_frames(state, rig);
    const Game::Tally& tally = rig.game.tally;
    if (tally.hands != 2 * tally.frames ||
        (layer && (tally.poses != 4 * tally.frames || tally.presses == 0))) {
        state.SkipWithError("the game did not get its hands, poses and presses");
    }
    if (layer && rig.app.log().find("error") != std::string::npos) {
        state.SkipWithError("the layer logged an error, and may be running other settings");
    }
    state.counters["resident_kb"] = resident_kb();
}

void plain_one_euro(benchmark::State& state) {
    const std::vector<trace::Frame> frames = busy_hands().frames();
    PerHand<std::array<PlainOneEuro, kJointCount>> filters;
    for (std::size_t index = 0; state.KeepRunning(); ++index) {
        for (const Side side : kSides) {
            const Joints& joints = frames[index % frames.size()].hands[side].joints;
            for (std::size_t joint = 0; joint < kJointCount; ++joint) {
                Pose filtered = filters[side][joint].step(joints[joint].pose, kFrameS);
                benchmark::DoNotOptimize(filtered);
            }
        }
    }
}

/// Barehand's own "one-euro" method, which mixes quaternions linearly and so needs no trigonometry.
void linear_one_euro(benchmark::State& state) {
    const std::vector<trace::Frame> frames = busy_hands().frames();
    PerHand<OneEuro> filters;
    Joints filtered;
    for (std::size_t index = 0; state.KeepRunning(); ++index) {
        for (const Side side : kSides) {
            filters[side].step({},
                               {.now = trace::from_seconds(static_cast<double>(index) * kFrameS),
                                .joints = &frames[index % frames.size()].hands[side].joints,
                                .continues = index > 0},
                               filtered);
            benchmark::DoNotOptimize(filtered);
        }
    }
}

BENCHMARK_CAPTURE(frame, off, false, 1)->Iterations(kTimedFrames);
BENCHMARK_CAPTURE(frame, on, true, 1)->Iterations(kTimedFrames);
BENCHMARK_CAPTURE(frame, tenfold_off, false, 10)->Iterations(kTimedFrames);
BENCHMARK_CAPTURE(frame, tenfold_on, true, 10)->Iterations(kTimedFrames);
BENCHMARK(plain_one_euro)->Iterations(kTimedFrames);
BENCHMARK(linear_one_euro)->Iterations(kTimedFrames);

}  // namespace
}  // namespace barehand::bench

BENCHMARK_MAIN();
