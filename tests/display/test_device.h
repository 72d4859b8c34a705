#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tools/replay_runtime/control.h"
#include "ui/picture.h"

namespace barehand::test {

/// A game's graphics device. It also makes the replay runtime's swapchain images, and reads them back. All
/// of it throws std::runtime_error.
class TestDevice {
public:
    /// A swapchain image's memory, with no gap between rows.
    struct Pixels {
        int width = 0;
        std::vector<std::uint8_t> bytes;
        ui::PixelLayout layout;

        /// Copies an image whose rows lie `pitch_bytes` apart.
        static Pixels from_mapped(const XrSwapchainCreateInfo& info, const void* mapped,
                                  std::size_t pitch_bytes, ui::PixelLayout layout) {
            Pixels pixels{static_cast<int>(info.width), {}, layout};
            for (std::size_t row = 0; row < info.height; ++row) {
                const auto* start = static_cast<const std::uint8_t*>(mapped) + row * pitch_bytes;
                pixels.bytes.insert(pixels.bytes.end(), start,
                                    start + std::size_t{info.width} * ui::kBytesPerPixel);
            }
            return pixels;
        }
    };

    TestDevice() = default;
    TestDevice(const TestDevice&) = delete;
    TestDevice& operator=(const TestDevice&) = delete;
    virtual ~TestDevice() = default;

    [[nodiscard]] virtual const void* binding() const = 0;
    virtual replay::SwapchainOffer offer() = 0;
    /// Waits for the GPU.
    virtual Pixels read(const replay::SwapchainImages& images, std::uint32_t image) = 0;
    /// The state that the game has set, and that nobody else may change.
    virtual std::vector<std::uintptr_t> state() { return {}; }
    /// From now on, the game ends its frames with no context current.
    virtual void leave_context() {}
    /// From now on, the device says that it is lost. False where the API or the device cannot.
    virtual bool lose() { return false; }
};

/// What XR_KHR_vulkan_enable asks of an app.
struct VulkanNeeds {
    std::vector<std::string> instance_extensions;
    std::vector<std::string> device_extensions;  // those that the device lacks are left out
    std::function<void*(void* instance)> physical_device;
};

/// The calls that reached an OpenGL device through its binding.
struct OpenGlUse {
    std::uint64_t look_ups = 0;
    std::vector<ui::Rect> uploads;
};

std::unique_ptr<TestDevice> make_vulkan_device(const VulkanNeeds& needs = {});
/// With WGL on Windows, and otherwise with EGL, which alone fills `use`.
std::unique_ptr<TestDevice> make_opengl_device(OpenGlUse* use = nullptr);
std::unique_ptr<TestDevice> make_direct3d_11_device();
std::unique_ptr<TestDevice> make_direct3d_12_device();

}  // namespace barehand::test
