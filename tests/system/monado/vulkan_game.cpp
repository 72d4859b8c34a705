// A game that uses the older XR_KHR_vulkan_enable, as Proton does. It draws nothing, and runs until its
// standard input ends.
#include <poll.h>

#include <vulkan/vulkan_core.h>
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

#include <iostream>
#include <iterator>
#include <sstream>

#include "display/test_device.h"
#include "tools/cli/app/app.h"

namespace barehand::test {
namespace {

template <typename Function>
Function function_of(const app::App& game, const char* name) {
    PFN_xrVoidFunction function = nullptr;
    app::check(xrGetInstanceProcAddr(game.instance, name, &function), name);
    return reinterpret_cast<Function>(function);
}

std::vector<std::string> extensions_from(const app::App& game, const char* function) {
    std::string names(4096, '\0');
    std::uint32_t size = 0;
    app::check(function_of<PFN_xrGetVulkanInstanceExtensionsKHR>(game, function)(
        game.instance, game.system, names.size(), &size, names.data()));
    std::istringstream words(names.substr(0, size - 1));
    return {std::istream_iterator<std::string>(words), {}};
}

void play() {
    app::App game("vulkan_game", XR_API_VERSION_1_0, {XR_KHR_VULKAN_ENABLE_EXTENSION_NAME});
    XrGraphicsRequirementsVulkanKHR versions{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR};
    app::check(function_of<PFN_xrGetVulkanGraphicsRequirementsKHR>(
        game, "xrGetVulkanGraphicsRequirementsKHR")(game.instance, game.system, &versions));
    const auto device = make_vulkan_device(
        {extensions_from(game, "xrGetVulkanInstanceExtensionsKHR"),
         extensions_from(game, "xrGetVulkanDeviceExtensionsKHR"), [&](void* instance) -> void* {
             VkPhysicalDevice chosen = nullptr;
             app::check(function_of<PFN_xrGetVulkanGraphicsDeviceKHR>(game, "xrGetVulkanGraphicsDeviceKHR")(
                 game.instance, game.system, static_cast<VkInstance>(instance), &chosen));
             return chosen;
         }});
    XrActionSet set = game.make_set("game");
    game.suggest("oculus/touch_controller",
                 {{game.make_action(set, "grab", XR_ACTION_TYPE_FLOAT_INPUT), "squeeze/value"}});
    game.start_session(device->binding());
    game.attach({set});
    for (pollfd input{0, POLLIN}; poll(&input, 1, 0) == 0;) {
        game.next_frame();
        game.sync();
    }
    game.destroy_session();
}

}  // namespace
}  // namespace barehand::test

int main() try { barehand::test::play(); } catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
