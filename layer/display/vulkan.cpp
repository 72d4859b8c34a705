// The display's back end for XR_KHR_vulkan_enable and XR_KHR_vulkan_enable2.
#include "layer/display/graphics.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>
#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr_platform.h>

#include <array>
#include <cstring>
#include <string>
#include <utility>

#include "platform/system.h"

// clang-format off
#define BAREHAND_VULKAN_FUNCTIONS(X) \
    X(GetDeviceQueue) X(QueueSubmit) X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) \
    X(CreateFence) X(DestroyFence) X(GetFenceStatus) X(ResetFences) X(WaitForFences) \
    X(CreateCommandPool) X(DestroyCommandPool) X(AllocateCommandBuffers) X(BeginCommandBuffer) X(EndCommandBuffer) \
    X(CmdPipelineBarrier) X(CmdCopyBufferToImage) X(CmdCopyImage)
// clang-format on

namespace barehand::layer {
namespace {

constexpr VkImageSubresourceLayers kColourLayer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

VkResult check(VkResult result, const char* function) {
    if (result == VK_ERROR_DEVICE_LOST) {
        throw DisplayFailure("the Vulkan device is lost");
    }
    if (result < 0) {
        throw DisplayFailure(std::string(function) + " failed with VkResult " + std::to_string(result));
    }
    return result;
}

VkOffset3D offset_of(const ui::Rect& rect) { return {rect.x, rect.y, 0}; }

VkExtent3D extent_of(const ui::Rect& rect) {
    return {static_cast<std::uint32_t>(rect.width), static_cast<std::uint32_t>(rect.height), 1};
}

class Vulkan final : public Graphics {
public:
    explicit Vulkan(const XrGraphicsBindingVulkanKHR& binding) : binding_(binding), device_(binding.device) {}

    [[nodiscard]] std::vector<Format> formats() const override {
        return {{VK_FORMAT_R8G8B8A8_SRGB}, {VK_FORMAT_B8G8R8A8_SRGB, {.is_bgra = true}}};
    }

    void open(const Swapchain& swapchain) override {
        find_functions();
        vk_.GetDeviceQueue(device_, binding_.queueFamilyIndex, binding_.queueIndex, &queue_);
        images_ = swapchain.images<XrSwapchainImageVulkanKHR>(XR_TYPE_SWAPCHAIN_IMAGE_VULKAN_KHR);
        make_texture(swapchain);
        make_staging_buffer();
        make_submissions();
    }

    bool is_ready() override {
        const Submission& next = submissions_[next_];
        return !next.is_pending ||
               check(vk_.GetFenceStatus(device_, next.fence), "vkGetFenceStatus") == VK_SUCCESS;
    }

    void draw(std::span<const Upload> uploads, std::uint32_t image,
              std::span<const ui::Rect> shown) override {
        Submission& submission = submissions_[next_];
        VkCommandBuffer commands = submission.commands;
        submission.is_pending = false;
        check(vk_.ResetFences(device_, 1, &submission.fence), "vkResetFences");
        const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                             VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        check(vk_.BeginCommandBuffer(commands, &begin), "vkBeginCommandBuffer");
        record_uploads(commands, uploads);
        record_copies(commands, images_.at(image).image, shown);
        check(vk_.EndCommandBuffer(commands), "vkEndCommandBuffer");

        const VkSubmitInfo submit{
            .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
        check(vk_.QueueSubmit(queue_, 1, &submit, submission.fence), "vkQueueSubmit");
        submission.is_pending = true;
        next_ = (next_ + 1) % submissions_.size();
    }

    void close() noexcept override {
        constexpr std::uint64_t kPatienceNs = 2'000'000'000;
        bool is_idle = has_functions_;
        for (const Submission& submission : submissions_) {
            is_idle = is_idle &&
                      (!submission.is_pending ||
                       vk_.WaitForFences(device_, 1, &submission.fence, VK_TRUE, kPatienceNs) != VK_TIMEOUT);
        }
        // What a hung GPU still uses is leaked, since freeing it could crash the app.
        if (is_idle) {
            for (const Submission& submission : submissions_) {
                vk_.DestroyFence(device_, submission.fence, nullptr);
            }
            vk_.DestroyCommandPool(device_, owned_.pool, nullptr);
            vk_.DestroyBuffer(device_, owned_.staging, nullptr);
            vk_.DestroyImage(device_, owned_.texture, nullptr);
            vk_.FreeMemory(device_, owned_.staging_memory, nullptr);
            vk_.FreeMemory(device_, owned_.texture_memory, nullptr);
        }
        submissions_ = {};
        owned_ = {};
        has_functions_ = false;
    }

private:
    struct Functions {
#define BAREHAND_MEMBER(name) PFN_vk##name name = nullptr;
        BAREHAND_VULKAN_FUNCTIONS(BAREHAND_MEMBER)
#undef BAREHAND_MEMBER
    };

    /// One frame's work. Each has its own part of the staging buffer.
    struct Submission {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        VkFence fence = VK_NULL_HANDLE;
        bool is_pending = false;
    };

    struct Owned {
        VkImage texture = VK_NULL_HANDLE;
        VkDeviceMemory texture_memory = VK_NULL_HANDLE;
        VkImageLayout texture_layout = VK_IMAGE_LAYOUT_UNDEFINED;
        VkBuffer staging = VK_NULL_HANDLE;
        VkDeviceMemory staging_memory = VK_NULL_HANDLE;
        void* staged = nullptr;
        VkCommandPool pool = VK_NULL_HANDLE;
    };

    void find_functions() {
#ifdef _WIN32
        constexpr const char* kLibrary = "vulkan-1.dll";
#else
        constexpr const char* kLibrary = "libvulkan.so.1";
#endif
        const auto in_instance = required_function<PFN_vkGetInstanceProcAddr>(
            platform::find_loaded_function(kLibrary, "vkGetInstanceProcAddr"), "vkGetInstanceProcAddr");
#define BAREHAND_FIND(finder, handle, name) required_function<PFN_##name>(finder(handle, #name), #name)
        const auto in_device = BAREHAND_FIND(in_instance, binding_.instance, vkGetDeviceProcAddr);
        BAREHAND_FIND(in_instance, binding_.instance, vkGetPhysicalDeviceMemoryProperties)(
            binding_.physicalDevice, &memory_);
#define BAREHAND_FIND_MEMBER(name) vk_.name = BAREHAND_FIND(in_device, device_, vk##name);
        BAREHAND_VULKAN_FUNCTIONS(BAREHAND_FIND_MEMBER)
#undef BAREHAND_FIND_MEMBER
#undef BAREHAND_FIND
        has_functions_ = true;
    }

    [[nodiscard]] VkDeviceMemory allocate(const VkMemoryRequirements& needs,
                                          VkMemoryPropertyFlags properties) const {
        // The specification promises a type for both uses here, and lists the simplest first.
        std::uint32_t type = 0;
        while (type + 1 < memory_.memoryTypeCount &&
               ((needs.memoryTypeBits >> type & 1U) == 0 ||
                (memory_.memoryTypes[type].propertyFlags & properties) != properties)) {
            ++type;
        }
        const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
        VkDeviceMemory memory = VK_NULL_HANDLE;
        check(vk_.AllocateMemory(device_, &info, nullptr, &memory), "vkAllocateMemory");
        return memory;
    }

    /// Calls a vkCreate function. What one leaves in its output after a failure is undefined, so that is not
    /// kept.
    template <typename Handle, typename Create, typename Info>
    Handle create(Create function, const Info& info, const char* name) const {
        Handle handle = VK_NULL_HANDLE;
        check(function(device_, &info, nullptr, &handle), name);
        return handle;
    }

    void make_texture(const Swapchain& swapchain) {
        const VkImageCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
            .imageType = VK_IMAGE_TYPE_2D,
            .format = static_cast<VkFormat>(swapchain.format),
            .extent = extent_of({0, 0, swapchain.width, swapchain.height}),
            .mipLevels = 1,
            .arrayLayers = 1,
            .samples = VK_SAMPLE_COUNT_1_BIT,
            .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
        owned_.texture = create<VkImage>(vk_.CreateImage, info, "vkCreateImage");
        VkMemoryRequirements needs{};
        vk_.GetImageMemoryRequirements(device_, owned_.texture, &needs);
        owned_.texture_memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        check(vk_.BindImageMemory(device_, owned_.texture, owned_.texture_memory, 0), "vkBindImageMemory");
    }

    void make_staging_buffer() {
        const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .size = submissions_.size() * kMostUploadBytes,
                                      .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
        owned_.staging = create<VkBuffer>(vk_.CreateBuffer, info, "vkCreateBuffer");
        VkMemoryRequirements needs{};
        vk_.GetBufferMemoryRequirements(device_, owned_.staging, &needs);
        owned_.staging_memory =
            allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
        check(vk_.BindBufferMemory(device_, owned_.staging, owned_.staging_memory, 0), "vkBindBufferMemory");
        check(vk_.MapMemory(device_, owned_.staging_memory, 0, VK_WHOLE_SIZE, 0, &owned_.staged),
              "vkMapMemory");
    }

    void make_submissions() {
        const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                           VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                           binding_.queueFamilyIndex};
        owned_.pool = create<VkCommandPool>(vk_.CreateCommandPool, pool, "vkCreateCommandPool");
        for (Submission& submission : submissions_) {
            const VkCommandBufferAllocateInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                                     owned_.pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
            check(vk_.AllocateCommandBuffers(device_, &buffer, &submission.commands),
                  "vkAllocateCommandBuffers");
            submission.fence = create<VkFence>(
                vk_.CreateFence, VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "vkCreateFence");
        }
    }

    /// How an image is used on one side of a barrier.
    struct Use {
        VkImageLayout layout;
        VkPipelineStageFlags stages;
        VkAccessFlags access;
    };
    static constexpr Use kWritten{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                  VK_ACCESS_TRANSFER_WRITE_BIT};
    static constexpr Use kRead{VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                               VK_ACCESS_TRANSFER_READ_BIT};

    void transition(VkCommandBuffer commands, VkImage image, const Use& from, const Use& to) const {
        const VkImageMemoryBarrier barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           nullptr,
                                           from.access,
                                           to.access,
                                           from.layout,
                                           to.layout,
                                           VK_QUEUE_FAMILY_IGNORED,
                                           VK_QUEUE_FAMILY_IGNORED,
                                           image,
                                           {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        vk_.CmdPipelineBarrier(commands, from.stages, to.stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    }

    void record_uploads(VkCommandBuffer commands, std::span<const Upload> uploads) {
        transition(commands, owned_.texture,
                   {std::exchange(owned_.texture_layout, kRead.layout), kRead.stages, 0}, kWritten);
        regions_.clear();
        std::size_t offset = next_ * kMostUploadBytes;
        for (const Upload& upload : uploads) {
            regions_.push_back(
                {offset, 0, 0, kColourLayer, offset_of(upload.place), extent_of(upload.place)});
            const std::size_t row_bytes = static_cast<std::size_t>(upload.place.width) * ui::kBytesPerPixel;
            for (int row = 0; row < upload.place.height; ++row, offset += row_bytes) {
                std::memcpy(static_cast<std::uint8_t*>(owned_.staged) + offset,
                            upload.pixels + row * upload.row_bytes, row_bytes);
            }
        }
        if (!regions_.empty()) {
            vk_.CmdCopyBufferToImage(commands, owned_.staging, owned_.texture, kWritten.layout,
                                     static_cast<std::uint32_t>(regions_.size()), regions_.data());
        }
        transition(commands, owned_.texture, kWritten, kRead);
    }

    void record_copies(VkCommandBuffer commands, VkImage image, std::span<const ui::Rect> shown) const {
        // OpenXR hands an image over in this layout, and wants it back so.
        constexpr Use kWithRuntime{VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
        transition(commands, image, {VK_IMAGE_LAYOUT_UNDEFINED, kWithRuntime.stages, kWithRuntime.access},
                   kWritten);
        for (const ui::Rect& rect : shown) {
            const VkImageCopy copy{kColourLayer, offset_of(rect), kColourLayer, offset_of(rect),
                                   extent_of(rect)};
            vk_.CmdCopyImage(commands, owned_.texture, kRead.layout, image, kWritten.layout, 1, &copy);
        }
        transition(commands, image, kWritten, kWithRuntime);
    }

    XrGraphicsBindingVulkanKHR binding_;
    VkDevice device_;
    Functions vk_;
    bool has_functions_ = false;
    VkPhysicalDeviceMemoryProperties memory_{};
    VkQueue queue_ = VK_NULL_HANDLE;
    std::vector<XrSwapchainImageVulkanKHR> images_;
    Owned owned_;
    std::array<Submission, 3> submissions_;
    std::size_t next_ = 0;
    std::vector<VkBufferImageCopy> regions_;
};

}  // namespace

std::unique_ptr<Graphics> make_vulkan_graphics(const XrBaseInStructure& binding) {
    return std::make_unique<Vulkan>(reinterpret_cast<const XrGraphicsBindingVulkanKHR&>(binding));
}

}  // namespace barehand::layer
