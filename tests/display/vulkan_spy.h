#pragma once

#include <cstdint>

namespace barehand::test {

/// The state of a library that takes the Vulkan loader's name, and passes calls on to it.
struct VulkanSpy {
    std::uint64_t look_ups = 0;     // of device functions
    int allocations = 0;            // of device memory, through such a look-up, and not yet freed
    bool is_device_lost = false;    // submissions then fail
    bool is_out_of_memory = false;  // allocations then fail
};

[[gnu::visibility("default")]] VulkanSpy& vulkan_spy();

}  // namespace barehand::test
