#include "display/vulkan_spy.h"

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#include <string_view>

namespace barehand::test {
namespace {

template <typename Function>
Function real(const char* name) {
    static void* const loader = dlopen(BAREHAND_VULKAN_LOADER, RTLD_NOW | RTLD_LOCAL);
    return reinterpret_cast<Function>(dlsym(loader, name));
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* work, VkFence fence) {
    return vulkan_spy().is_device_lost ? VK_ERROR_DEVICE_LOST
                                       : real<PFN_vkQueueSubmit>("vkQueueSubmit")(queue, count, work, fence);
}

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory) {
    if (vulkan_spy().is_out_of_memory) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    ++vulkan_spy().allocations;
    return real<PFN_vkAllocateMemory>("vkAllocateMemory")(device, info, callbacks, memory);
}

void free_memory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* callbacks) {
    vulkan_spy().allocations -= memory != VK_NULL_HANDLE ? 1 : 0;
    real<PFN_vkFreeMemory>("vkFreeMemory")(device, memory, callbacks);
}

PFN_vkVoidFunction in_device(VkDevice device, const char* text) {
    const std::string_view name = text;
    ++vulkan_spy().look_ups;
    return name == "vkQueueSubmit"      ? reinterpret_cast<PFN_vkVoidFunction>(submit)
           : name == "vkAllocateMemory" ? reinterpret_cast<PFN_vkVoidFunction>(allocate)
           : name == "vkFreeMemory"     ? reinterpret_cast<PFN_vkVoidFunction>(free_memory)
                                        : real<PFN_vkGetDeviceProcAddr>("vkGetDeviceProcAddr")(device, text);
}

}  // namespace

VulkanSpy& vulkan_spy() {
    static VulkanSpy spy;
    return spy;
}

}  // namespace barehand::test

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
[[gnu::visibility("default")]] PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                                        const char* name) {
    using namespace barehand::test;
    return std::string_view(name) == "vkGetDeviceProcAddr"
               ? reinterpret_cast<PFN_vkVoidFunction>(in_device)
               : real<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr")(instance, name);
}
