// Stands in for a game on the replay runtime. It prints its arguments, and then, each time that it reads a
// line, shows a simulated hand making a fist and prints how hard that squeezes.
#include <iostream>

#include "platform/process.h"
#include "tools/cli/app/touch_observer.h"
#include "tools/simulator/story.h"

int main(int argument_count, char** arguments) try {
    using namespace barehand;
    for (const std::string& word : platform::start_command(argument_count, arguments)) {
        std::cout << '<' << word << '>';
    }
    std::cout << std::endl;
    app::App game("Spiel \xC3\xA4", XR_API_VERSION_1_0, {XR_EXT_HAND_TRACKING_EXTENSION_NAME});
    game.start_session();
    app::TouchObserver observer(game);
    sim::Story story;
    story.right.hold(0.3).shape(sim::fist(), 0.1).hold(0.2);
    for (std::string line; std::getline(std::cin, line);) {
        float squeeze = 0;
        story.play([&](const trace::Frame& frame) {
            squeeze = observer.observe(frame).hands[kRight].controller.inputs["squeeze/value"];
        });
        std::cout << squeeze << std::endl;
    }
    return 42;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
