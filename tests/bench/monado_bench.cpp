// A game's frame on Monado, with the layer off and on by turns. Its calls wait for another process, so this
// takes wall time, at 90 frames a second. tests/system/monado/frame_cost.py sets the stage.
// Usage: monado_bench [ROUNDS [HIGHEST_RATIO]]
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "bench/game.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "system/monado/headless.h"

namespace barehand::bench {
namespace {

void time_frames(bool layer, std::vector<double>& times_us) {
    constexpr int kWarmUpFrames = 20;
    constexpr int kTimedFrames = 90;
    if (layer) {
        platform::set_variable("BAREHAND_ENABLE", "1");
    } else {
        platform::unset_variable("BAREHAND_ENABLE");
    }
    app::App app("bench", XR_API_VERSION_1_0,
                 {XR_EXT_HAND_TRACKING_EXTENSION_NAME, platform::kClockExtension});
    app.start_session();
    Game game(app);
    const auto frame_us = [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(11));
        app.take_events();
        const XrTime time = test::present_time(app);
        const auto start = std::chrono::steady_clock::now();
        game.frame(time);
        return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    };
    for (int frame = 0; frame < kWarmUpFrames; ++frame) {
        frame_us();
    }
    game.tally = {};
    std::generate_n(std::back_inserter(times_us), kTimedFrames, frame_us);
    const Game::Tally& tally = game.tally;
    if (tally.hands != 2 * tally.frames || tally.poses != (layer ? 4 * tally.frames : 0)) {
        throw std::runtime_error(fmt::format("with the layer {}, {} frames brought {} hands and {} poses",
                                             layer ? "on" : "off", tally.frames, tally.hands, tally.poses));
    }
}

/// A frame that lost its processor to another program would spoil a mean.
double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

}  // namespace
}  // namespace barehand::bench

int main(int argc, char** argv) try {
    using namespace barehand::bench;
    std::vector<double> off_us;
    std::vector<double> on_us;
    for (int rounds = argc > 1 ? std::stoi(argv[1]) : 1; rounds > 0; --rounds) {
        time_frames(false, off_us);
        time_frames(true, on_us);
    }
    const double ratio = median_of(on_us) / median_of(off_us);
    fmt::print(
        "A frame on Monado, median of {}: {:.0f} us with the layer off, {:.0f} us with it on: {:.2f} times\n",
        on_us.size(), median_of(off_us), median_of(on_us), ratio);
    if (argc > 2 && ratio > std::stod(argv[2])) {
        fmt::print("SHORT of the bar, at most {} times\n", argv[2]);
        return 1;
    }
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "monado_bench: %s\n", failure.what());
    return 1;
}
