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
std::vector<double> frame_times_us(const std::vector<trace::Frame>& frames, const std::string& display,
                                   bool ends_in_menu) {
    constexpr int kRuns = 5;
    std::vector<double> least_us(frames.size(), 1e9);
    for (int run = 0; run < kRuns; ++run) {
        const auto device = make_vulkan_device();
        TestApp app({.config = R"({"display": )" + display + "}", .start_session = false});
        GraphicalGame game(app, *device);
        game.start_session();
        for (std::size_t index = 0; index < frames.size(); ++index) {
            let_other_threads_finish();
            const double start_us = thread_time_us();
            game.read_input(frames[index]);
            game.submit();
            least_us[index] = std::min(least_us[index], thread_time_us() - start_us);
        }
        if (game.layer_of(ui::kMenuPanel).has_value() != ends_in_menu) {
            throw std::runtime_error("the menu was not as it was meant to be");
        }
    }
    return least_us;
}

}  // namespace
}  // namespace barehand::test

int main() try {
    using namespace barehand;
    std::size_t first = 0;
    const auto frames = test::rehearse(first);
    sim::Story story({.noise_mm = 1});
    story.left.hold(3);
    story.right.hold(1).shape(sim::fist(), 0.2).move_by({0, 0.1F, 0}, 1);
    const std::string off = R"({"enabled": false})";
    std::cout << nlohmann::json{
        {"first_in_menu", first},
        {"off_us", test::frame_times_us(frames, off, false)},
        {"on_us", test::frame_times_us(frames, "{}", true)},
        {"play_off_us", test::frame_times_us(story.frames(), off, false)},
        {"play_on_us", test::frame_times_us(story.frames(), R"({"notices": false})", false)}};
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
