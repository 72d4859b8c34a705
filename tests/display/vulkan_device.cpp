#include "display/test_device.h"

#include <vulkan/vulkan_core.h>
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

// Only vkGetInstanceProcAddr is linked to, so that vulkan_spy.cpp can stand in for the library.
#define BAREHAND_VK(instance, name) \
    reinterpret_cast<PFN_vk##name>(vkGetInstanceProcAddr(instance, "vk" #name))

namespace barehand::test {
namespace {

void check_vulkan(VkResult result) {
    if (result < 0) {
        throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
    }
}

std::vector<const char*> pointers_to(const std::vector<std::string>& names) {
    std::vector<const char*> pointers(names.size());
    std::ranges::transform(names, pointers.begin(), [](const std::string& name) { return name.c_str(); });
    return pointers;
}

/// Linear and mapped, which a software device allows.
class VulkanImages final : public replay::SwapchainImages {
public:
    VulkanImages(const XrGraphicsBindingVulkanKHR& binding, const XrSwapchainCreateInfo& info)
        : instance_(binding.instance), device_(binding.device), info_(info) {
        const VkImageCreateInfo wanted{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                       .imageType = VK_IMAGE_TYPE_2D,
                                       .format = static_cast<VkFormat>(info.format),
                                       .extent = {info.width, info.height, 1},
                                       .mipLevels = 1,
                                       .arrayLayers = 1,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .tiling = VK_IMAGE_TILING_LINEAR,
                                       .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT};
        for (auto& [image, memory, mapped] : images_) {
            check_vulkan(BAREHAND_VK(instance_, CreateImage)(device_, &wanted, nullptr, &image));
            VkMemoryRequirements needs{};
            BAREHAND_VK(instance_, GetImageMemoryRequirements)(device_, image, &needs);
            const VkMemoryAllocateInfo size{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, 0};
            check_vulkan(BAREHAND_VK(instance_, AllocateMemory)(device_, &size, nullptr, &memory));
            check_vulkan(BAREHAND_VK(instance_, BindImageMemory)(device_, image, memory, 0));
            check_vulkan(BAREHAND_VK(instance_, MapMemory)(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
        }
    }
    VulkanImages(const VulkanImages&) = delete;
    VulkanImages& operator=(const VulkanImages&) = delete;

    ~VulkanImages() override {
        BAREHAND_VK(instance_, DeviceWaitIdle)(device_);
        for (const Image& each : images_) {
            BAREHAND_VK(instance_, DestroyImage)(device_, each.image, nullptr);
            BAREHAND_VK(instance_, FreeMemory)(device_, each.memory, nullptr);
        }
    }

    void list(XrSwapchainImageBaseHeader* images) const override {
        for (std::size_t index = 0; index < kCount; ++index) {
            reinterpret_cast<XrSwapchainImageVulkanKHR*>(images)[index].image = images_[index].image;
        }
    }

    [[nodiscard]] TestDevice::Pixels read(std::uint32_t index) const {
        check_vulkan(BAREHAND_VK(instance_, DeviceWaitIdle)(device_));
        const VkImageSubresource colour{VK_IMAGE_ASPECT_COLOR_BIT};
        VkSubresourceLayout layout{};
        BAREHAND_VK(instance_, GetImageSubresourceLayout)(device_, images_[index].image, &colour, &layout);
        return TestDevice::Pixels::from_mapped(info_, images_[index].mapped, layout.rowPitch,
                                               {.is_bgra = info_.format == VK_FORMAT_B8G8R8A8_SRGB});
    }

private:
    struct Image {
        VkImage image = VK_NULL_HANDLE;
        VkDeviceMemory memory = VK_NULL_HANDLE;
        void* mapped = nullptr;
    };

    VkInstance instance_;
    VkDevice device_;
    XrSwapchainCreateInfo info_;
    std::array<Image, kCount> images_;
};

class VulkanDevice final : public TestDevice {
public:
    explicit VulkanDevice(const VulkanNeeds& needs) {
        const std::vector<const char*> names = pointers_to(needs.instance_extensions);
        const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_1};
        const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application,
                                        .enabledExtensionCount = static_cast<std::uint32_t>(names.size()),
                                        .ppEnabledExtensionNames = names.data()};
        check_vulkan(BAREHAND_VK(nullptr, CreateInstance)(&info, nullptr, &binding_.instance));
        binding_.physicalDevice =
            needs.physical_device ? static_cast<VkPhysicalDevice>(needs.physical_device(binding_.instance))
                                  : software_device();
        make_device(needs.device_extensions);
    }
    VulkanDevice(const VulkanDevice&) = delete;
    VulkanDevice& operator=(const VulkanDevice&) = delete;

    ~VulkanDevice() override {
        BAREHAND_VK(binding_.instance, DestroyDevice)(binding_.device, nullptr);
        // The first instance stays, because Mesa leaks when it is unloaded, and LeakSanitizer would report
        // it.
        static bool is_first = true;
        if (!std::exchange(is_first, false)) {
            BAREHAND_VK(binding_.instance, DestroyInstance)(binding_.instance, nullptr);
        }
    }

    [[nodiscard]] const void* binding() const override { return &binding_; }

    replay::SwapchainOffer offer() override {
        return {{VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB},
                [this](const auto& info) { return std::make_shared<VulkanImages>(binding_, info); }};
    }

    Pixels read(const replay::SwapchainImages& images, std::uint32_t image) override {
        return dynamic_cast<const VulkanImages&>(images).read(image);
    }

private:
    [[nodiscard]] VkPhysicalDevice software_device() const {
        std::array<VkPhysicalDevice, 16> all{};
        auto count = static_cast<std::uint32_t>(all.size());
        check_vulkan(
            BAREHAND_VK(binding_.instance, EnumeratePhysicalDevices)(binding_.instance, &count, all.data()));
        for (std::uint32_t index = 0; index < count; ++index) {
            VkPhysicalDeviceProperties properties{};
            BAREHAND_VK(binding_.instance, GetPhysicalDeviceProperties)(all[index], &properties);
            if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
                return all[index];
            }
        }
        throw std::runtime_error("there is no software Vulkan device; install mesa-vulkan-drivers");
    }

    void make_device(std::vector<std::string> extensions) {
        std::vector<VkExtensionProperties> offered(1000);
        auto count = static_cast<std::uint32_t>(offered.size());
        check_vulkan(BAREHAND_VK(binding_.instance, EnumerateDeviceExtensionProperties)(
            binding_.physicalDevice, nullptr, &count, offered.data()));
        std::erase_if(extensions, [&](const std::string& name) {
            return std::ranges::none_of(offered,
                                        [&](const auto& each) { return name == each.extensionName; });
        });
        const std::vector<const char*> names = pointers_to(extensions);
        const float priority = 1;
        const VkDeviceQueueCreateInfo queue{
            VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
        const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount = static_cast<std::uint32_t>(names.size()),
                                      .ppEnabledExtensionNames = names.data()};
        check_vulkan(BAREHAND_VK(binding_.instance, CreateDevice)(binding_.physicalDevice, &info, nullptr,
                                                                  &binding_.device));
    }

    XrGraphicsBindingVulkanKHR binding_{XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR};
};

}  // namespace

std::unique_ptr<TestDevice> make_vulkan_device(const VulkanNeeds& needs) {
    return std::make_unique<VulkanDevice>(needs);
}

}  // namespace barehand::test
