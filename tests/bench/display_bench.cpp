// Measures what the display costs the app's thread with everything showing, on a software Vulkan device, and
// prints it as JSON. Other threads are left to finish between the calls, as they would between a game's
// frames.
#include <algorithm>
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>

#include "display/graphical_game.h"
#include "support/simulated_player.h"
#include "support/test_app.h"

namespace barehand::test {
namespace {

double thread_time_us() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e6 * static_cast<double>(now.tv_sec) + 1e-3 * static_cast<double>(now.tv_nsec);
}

/// From `first` on, the menu is open, both hands move all the time, and pages and notices change.
std::vector<trace::Frame> rehearse(std::size_t& first) {
    const Sandbox sandbox;
    Player player({.noise_mm = 1});
    player.wait(0.5);
    player.make_diamond();
    first = player.frames().size();
    for (const std::string tab : {"Sliders", "Switches", "Preset", "Gestures"}) {
        player.click(tab);
        player.make(sim::fist(), {kLeft, kRight});
    }
    return player.frames();
}

/// Each frame's least time in several runs, which leaves out what the machine adds.
std::vector<double> frame_times_us(const std::vector<trace::Frame>& frames, bool has_display) {
    constexpr int kRuns = 5;
    std::vector<double> least_us(frames.size(), 1e9);
    for (int run = 0; run < kRuns; ++run) {
        const auto device = make_vulkan_device();
        TestApp app(
            {.config = has_display ? "{}" : R"({"display": {"enabled": false}})", .start_session = false});
        GraphicalGame game(app, *device);
        game.start_session();
        for (std::size_t index = 0; index < frames.size(); ++index) {
            let_other_threads_finish();
            const double start_us = thread_time_us();
            game.read_input(frames[index]);
            game.submit();
            least_us[index] = std::min(least_us[index], thread_time_us() - start_us);
        }
        if (game.layer_of(ui::kMenuPanel).has_value() != has_display) {
            throw std::runtime_error("the menu was not as it was meant to be");
        }
    }
    return least_us;
}

}  // namespace
}  // namespace barehand::test

int main() try {
    std::size_t first = 0;
    const auto frames = barehand::test::rehearse(first);
    std::cout << nlohmann::json{{"first_in_menu", first},
                                {"off_us", barehand::test::frame_times_us(frames, false)},
                                {"on_us", barehand::test::frame_times_us(frames, true)}};
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
