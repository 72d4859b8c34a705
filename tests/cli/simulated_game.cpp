// Stands in for a game on the replay runtime, in a process of its own. One simulated hand closes and opens.
//
//     simulated_game NAME left|right [GRABS]
//
// It ends after GRABS grabs, or at SIGTERM. At SIGUSR1 it replaces its OpenXR instance, as Unity does. At
// SIGUSR2 it loses focus. It prints a line each time that an instance has had its first grab.
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "platform/process.h"
#include "tools/cli/app/touch_observer.h"
#include "tools/simulator/story.h"

namespace {

volatile std::sig_atomic_t wants_new_instance = 0;
volatile std::sig_atomic_t has_focus = 1;

}  // namespace

int main(int argument_count, char** arguments) try {
    using namespace barehand;
    const std::vector<std::string> words = platform::start_command(argument_count, arguments);
    platform::catch_interrupts();
    std::signal(SIGUSR1, [](int) { wants_new_instance = 1; });
    std::signal(SIGUSR2, [](int) { has_focus = 0; });
    alarm(120);  // so that a failed test leaves no process behind

    sim::Story story;
    (words.at(2) == "left" ? story.left : story.right)
        .hold(0.3)
        .shape(sim::fist(), 0.1)
        .hold(0.3)
        .shape(sim::relaxed(), 0.1);
    const std::vector<trace::Frame> frames = story.frames();
    int grabs_left = words.size() > 3 ? std::stoi(words[3]) : -1;
    const auto goes_on = [&] { return grabs_left != 0 && !platform::was_interrupted(); };
    while (goes_on()) {
        wants_new_instance = 0;
        app::App game(words.at(1), XR_API_VERSION_1_0, {});
        game.start_session();
        app::TouchObserver observer(game);
        for (bool is_first = true; goes_on() && wants_new_instance == 0; is_first = false, --grabs_left) {
            for (trace::Frame frame : frames) {
                frame.focused = has_focus != 0;
                observer.observe(frame);
                std::this_thread::sleep_for(std::chrono::milliseconds(3));
            }
            if (is_first) {
                std::cout << "playing" << std::endl;
            }
        }
        game.destroy_session();
    }
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
