// The display's back end for XR_KHR_D3D11_enable.
#include "layer/display/windows/direct3d.h"

#include <d3d11.h>
#define XR_USE_GRAPHICS_API_D3D11
#include <openxr/openxr_platform.h>

namespace barehand::layer {
namespace {

/// It uses the app's immediate context. Uploads and copies bind nothing there, so there is no state to
/// restore.
class Direct3D11 final : public Graphics {
public:
    explicit Direct3D11(const XrGraphicsBindingD3D11KHR& binding) : device_(binding.device) {}

    [[nodiscard]] std::vector<Format> formats() const override { return dxgi_formats(); }

    void open(const Swapchain& swapchain) override {
        check_device(*device_);
        images_ = swapchain.images<XrSwapchainImageD3D11KHR>(XR_TYPE_SWAPCHAIN_IMAGE_D3D11_KHR);
        device_->GetImmediateContext(&context_);
        // It can be copied to the swapchain's textures even where those are typeless.
        const D3D11_TEXTURE2D_DESC description{.Width = static_cast<UINT>(swapchain.width),
                                               .Height = static_cast<UINT>(swapchain.height),
                                               .MipLevels = 1,
                                               .ArraySize = 1,
                                               .Format = static_cast<DXGI_FORMAT>(swapchain.format),
                                               .SampleDesc = {1, 0},
                                               .Usage = D3D11_USAGE_DEFAULT};
        check_hresult(device_->CreateTexture2D(&description, nullptr, &texture_), "CreateTexture2D");
    }

    bool is_ready() override {
        check_device(*device_);
        return true;
    }

    void draw(std::span<const Upload> uploads, std::uint32_t image,
              std::span<const ui::Rect> shown) override {
        for (const auto& [place, pixels, row_bytes] : uploads) {
            const auto box = box_of<D3D11_BOX>(place);
            context_->UpdateSubresource(texture_, 0, &box, pixels, static_cast<UINT>(row_bytes), 0);
        }
        for (const ui::Rect& rect : shown) {
            const auto box = box_of<D3D11_BOX>(rect);
            context_->CopySubresourceRegion(images_.at(image).texture, 0, box.left, box.top, 0, texture_, 0,
                                            &box);
        }
    }

    void close() noexcept override {
        release(texture_);
        release(context_);
    }

private:
    ID3D11Device* device_;
    ID3D11DeviceContext* context_ = nullptr;
    ID3D11Texture2D* texture_ = nullptr;
    std::vector<XrSwapchainImageD3D11KHR> images_;
};

}  // namespace

std::unique_ptr<Graphics> make_direct3d_11_graphics(const XrBaseInStructure& binding) {
    return std::make_unique<Direct3D11>(reinterpret_cast<const XrGraphicsBindingD3D11KHR&>(binding));
}

}  // namespace barehand::layer
