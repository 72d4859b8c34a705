#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "layer/runtime/dispatch.h"
#include "ui/picture.h"

namespace barehand::layer {

/// Why the display cannot go on. what() completes the sentence "the display is off, because ...".
class DisplayFailure : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Throws DisplayFailure if an OpenXR call has failed.
XrResult check_xr(XrResult result, const char* function);

/// The layer links to no graphics library, and looks functions up in the app's. Throws DisplayFailure for
/// null.
template <typename Function, typename Found>
Function required_function(Found found, const char* name) {
    if (found == nullptr) {
        throw DisplayFailure(std::string("the app's graphics library has no ") + name);
    }
    return reinterpret_cast<Function>(found);
}

/// Pixels for one rectangle of the atlas. Its sizes are multiples of ui::Picture::kTileSize.
struct Upload {
    ui::Rect place;
    const std::uint8_t* pixels = nullptr;
    std::size_t row_bytes = 0;  // from one row of `pixels` to the next
};

/// One frame's uploads come to no more than this, which bounds the time that they take.
inline constexpr std::size_t kMostUploadBytes = std::size_t{640} * 1024;

/// One graphics API, on the app's device. It keeps a texture of its own, because a runtime need not preserve
/// a swapchain's images: changed pixels are uploaded there, and the GPU copies from there.
///
/// Making one calls no graphics function. All but close() run inside xrEndFrame, never wait for the GPU,
/// leave the app's state as it was, and throw DisplayFailure. The destructor touches no device, which may be
/// gone.
class Graphics {
public:
    struct Format {
        std::int64_t code = 0;
        ui::PixelLayout layout;
    };

    /// Lists a swapchain's images, as xrEnumerateSwapchainImages does.
    struct Swapchain {
        XrSwapchain handle = XR_NULL_HANDLE;
        PFN_xrEnumerateSwapchainImages enumerate_images = nullptr;
        std::int64_t format = 0;
        int width = 0;
        int height = 0;

        template <typename Image>
        [[nodiscard]] std::vector<Image> images(XrStructureType type) const {
            std::uint32_t count = 0;
            check_xr(enumerate_images(handle, 0, &count, nullptr), "xrEnumerateSwapchainImages");
            std::vector<Image> all(count, Image{type});
            check_xr(enumerate_images(handle, count, &count,
                                      reinterpret_cast<XrSwapchainImageBaseHeader*>(all.data())),
                     "xrEnumerateSwapchainImages");
            return all;
        }
    };

    Graphics() = default;
    Graphics(const Graphics&) = delete;
    Graphics& operator=(const Graphics&) = delete;
    virtual ~Graphics() = default;

    /// The swapchain formats that it can fill, the best first.
    [[nodiscard]] virtual std::vector<Format> formats() const = 0;

    /// Runs `work`, which makes all the other calls and the runtime's swapchain calls, in whatever context
    /// the API needs for them, and restores the app's afterwards.
    virtual void with_context(const std::function<void()>& work) { work(); }

    virtual void open(const Swapchain& swapchain) = 0;
    /// False while the GPU still uses all that draw() would need. The frame then shows the previous pixels.
    virtual bool is_ready() = 0;
    /// Uploads to its own texture, and then copies the `shown` rectangles to an image that has been acquired
    /// and waited for. The rest of that image may hold anything.
    virtual void draw(std::span<const Upload> uploads, std::uint32_t image,
                      std::span<const ui::Rect> shown) = 0;
    /// Waits for its own work and frees what open() made, even if that failed midway. It may be opened again.
    /// It also runs inside xrDestroySession, where the app's queue must not be used.
    virtual void close() noexcept = 0;
};

/// For the graphics binding in a session's `next` chain. Null if there is none of a known kind.
std::unique_ptr<Graphics> graphics_for(const void* next);

// One file each. `binding` is of that API's type.
std::unique_ptr<Graphics> make_vulkan_graphics(const XrBaseInStructure& binding);
std::unique_ptr<Graphics> make_opengl_graphics(const XrBaseInStructure& binding);
std::unique_ptr<Graphics> make_direct3d_11_graphics(const XrBaseInStructure& binding);
std::unique_ptr<Graphics> make_direct3d_12_graphics(const XrBaseInStructure& binding);

}  // namespace barehand::layer
