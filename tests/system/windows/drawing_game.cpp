// Usage: drawing_game API
//
// Stands in for a game that draws with d3d11, d3d12 or opengl on the replay runtime. It reads the display
// back, and then loses its device.
#include <iostream>

#include "display/graphical_game.h"
#include "platform/system.h"

int main(int argument_count, char** arguments) try {
    using namespace barehand;
    const std::string api = argument_count == 2 ? arguments[1] : "";
    // Each session then starts with the card.
    platform::set_variable("BAREHAND_CONFIG_ONLY", "1");
    const auto device = api == "d3d11"   ? test::make_direct3d_11_device()
                        : api == "d3d12" ? test::make_direct3d_12_device()
                                         : test::make_opengl_device();
    app::App app("drawing", XR_API_VERSION_1_0, {});
    test::GraphicalGame game(app, *device);
    check_read_back(game, app, *device);
    std::cout << "The display was read back.\n";
    if (check_device_loss(game, app, *device)) {
        std::cout << "The game outlived its device.\n";
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
