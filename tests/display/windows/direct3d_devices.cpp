// Both make typeless BGRA textures, as runtimes may.
#include "display/test_device.h"

#include <d3d11.h>
#include <d3d12.h>
#include <wrl/client.h>
#define XR_USE_GRAPHICS_API_D3D11
#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

#include <array>
#include <stdexcept>

namespace barehand::test {
namespace {

using Microsoft::WRL::ComPtr;

void check_direct3d(HRESULT result) {
    if (FAILED(result)) {
        throw std::runtime_error("a Direct3D call failed with " + std::to_string(result));
    }
}

HRESULT STDMETHODCALLTYPE say_removed(IUnknown* /*device*/) { return DXGI_ERROR_DEVICE_REMOVED; }

/// Wine's devices cannot be lost, so this replaces GetDeviceRemovedReason(), at `slot` in the table of
/// methods.
bool feign_removal(IUnknown& device, std::size_t slot) {
    auto* method = *reinterpret_cast<decltype(&say_removed)**>(&device) + slot;
    DWORD protection = 0;
    if (VirtualProtect(static_cast<void*>(method), sizeof(*method), PAGE_EXECUTE_READWRITE, &protection) ==
        0) {
        throw std::runtime_error("the device's methods cannot be replaced");
    }
    *method = say_removed;
    return true;
}

template <typename Texture, typename Listed>
struct Direct3DImages final : replay::SwapchainImages {
    static replay::SwapchainOffer offer(
        const std::function<ComPtr<Texture>(const XrSwapchainCreateInfo&)>& make_texture) {
        return {{DXGI_FORMAT_R16G16B16A16_FLOAT, DXGI_FORMAT_B8G8R8A8_UNORM_SRGB},
                [make_texture](const auto& wanted) {
                    auto images = std::make_shared<Direct3DImages>();
                    images->info = wanted;
                    for (auto& texture : images->textures) {
                        texture = make_texture(wanted);
                    }
                    return images;
                }};
    }

    void list(XrSwapchainImageBaseHeader* images) const override {
        for (std::size_t index = 0; index < kCount; ++index) {
            reinterpret_cast<Listed*>(images)[index].texture = textures[index].Get();
        }
    }

    [[nodiscard]] TestDevice::Pixels pixels_in(const void* mapped, std::size_t pitch_bytes) const {
        return TestDevice::Pixels::from_mapped(info, mapped, pitch_bytes, {.is_bgra = true});
    }

    XrSwapchainCreateInfo info{};
    std::array<ComPtr<Texture>, kCount> textures;
};

class Direct3D11Device final : public TestDevice {
public:
    Direct3D11Device() {
        check_direct3d(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
                                         D3D11_SDK_VERSION, &device_, nullptr, &context_));
        binding_.device = device_.Get();
        const D3D11_VIEWPORT viewport{0, 0, 7, 5, 0, 1};
        context_->RSSetViewports(1, &viewport);
        context_->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_LINESTRIP);
    }

    [[nodiscard]] const void* binding() const override { return &binding_; }

    replay::SwapchainOffer offer() override {
        return Images::offer([this](const auto& info) {
            return make_texture(info, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET, 0);
        });
    }

    Pixels read(const replay::SwapchainImages& images, std::uint32_t image) override {
        const auto& own = dynamic_cast<const Images&>(images);
        const auto copy = make_texture(own.info, D3D11_USAGE_STAGING, 0, D3D11_CPU_ACCESS_READ);
        context_->CopyResource(copy.Get(), own.textures[image].Get());
        D3D11_MAPPED_SUBRESOURCE mapped{};
        check_direct3d(context_->Map(copy.Get(), 0, D3D11_MAP_READ, 0, &mapped));
        Pixels pixels = own.pixels_in(mapped.pData, mapped.RowPitch);
        context_->Unmap(copy.Get(), 0);
        return pixels;
    }

    std::vector<std::uintptr_t> state() override {
        UINT count = 1;
        D3D11_VIEWPORT viewport{};
        context_->RSGetViewports(&count, &viewport);
        D3D11_PRIMITIVE_TOPOLOGY topology{};
        context_->IAGetPrimitiveTopology(&topology);
        return {count, static_cast<std::uintptr_t>(viewport.Width), topology};
    }

    bool lose() override { return feign_removal(*device_.Get(), 39); }

private:
    using Images = Direct3DImages<ID3D11Texture2D, XrSwapchainImageD3D11KHR>;

    ComPtr<ID3D11Texture2D> make_texture(const XrSwapchainCreateInfo& info, D3D11_USAGE usage, UINT uses,
                                         UINT access) {
        const D3D11_TEXTURE2D_DESC description{
            info.width, info.height, 1, 1, DXGI_FORMAT_B8G8R8A8_TYPELESS, {1, 0}, usage, uses, access};
        ComPtr<ID3D11Texture2D> texture;
        check_direct3d(device_->CreateTexture2D(&description, nullptr, &texture));
        return texture;
    }

    ComPtr<ID3D11Device> device_;
    ComPtr<ID3D11DeviceContext> context_;
    XrGraphicsBindingD3D11KHR binding_{XR_TYPE_GRAPHICS_BINDING_D3D11_KHR};
};

class Direct3D12Device final : public TestDevice {
public:
    Direct3D12Device() {
        check_direct3d(
            D3D12CreateDevice(nullptr, D3D_FEATURE_LEVEL_11_0, IID_PPV_ARGS(device_.GetAddressOf())));
        const D3D12_COMMAND_QUEUE_DESC direct{D3D12_COMMAND_LIST_TYPE_DIRECT};
        check_direct3d(device_->CreateCommandQueue(&direct, IID_PPV_ARGS(queue_.GetAddressOf())));
        binding_.device = device_.Get();
        binding_.queue = queue_.Get();
    }

    [[nodiscard]] const void* binding() const override { return &binding_; }

    replay::SwapchainOffer offer() override {
        return Images::offer([this](const auto& info) {
            return make_resource(D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_RENDER_TARGET,
                                 {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                  .Width = info.width,
                                  .Height = info.height,
                                  .DepthOrArraySize = 1,
                                  .MipLevels = 1,
                                  .Format = kFormat,
                                  .SampleDesc = {1, 0},
                                  .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET});
        });
    }

    Pixels read(const replay::SwapchainImages& images, std::uint32_t image) override {
        const auto& own = dynamic_cast<const Images&>(images);
        const UINT pitch_bytes = (own.info.width * ui::kBytesPerPixel + 255) / 256 * 256;
        const auto copy = make_resource(D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST,
                                        {D3D12_RESOURCE_DIMENSION_BUFFER,
                                         0,
                                         UINT64{pitch_bytes} * own.info.height,
                                         1,
                                         1,
                                         1,
                                         DXGI_FORMAT_UNKNOWN,
                                         {1, 0},
                                         D3D12_TEXTURE_LAYOUT_ROW_MAJOR});
        run([&](ID3D12GraphicsCommandList& commands) {
            const D3D12_TEXTURE_COPY_LOCATION from{own.textures[image].Get()};
            D3D12_TEXTURE_COPY_LOCATION to{copy.Get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
            to.PlacedFootprint = {0, {kFormat, own.info.width, own.info.height, 1, pitch_bytes}};
            D3D12_RESOURCE_BARRIER barrier{};
            barrier.Transition = {from.pResource, 0, D3D12_RESOURCE_STATE_RENDER_TARGET,
                                  D3D12_RESOURCE_STATE_COPY_SOURCE};
            commands.ResourceBarrier(1, &barrier);
            commands.CopyTextureRegion(&to, 0, 0, 0, &from, nullptr);
            std::swap(barrier.Transition.StateBefore, barrier.Transition.StateAfter);
            commands.ResourceBarrier(1, &barrier);
        });
        void* mapped = nullptr;
        check_direct3d(copy->Map(0, nullptr, &mapped));
        return own.pixels_in(mapped, pitch_bytes);
    }

    bool lose() override { return feign_removal(*device_.Get(), 37); }

private:
    using Images = Direct3DImages<ID3D12Resource, XrSwapchainImageD3D12KHR>;
    static constexpr DXGI_FORMAT kFormat = DXGI_FORMAT_B8G8R8A8_TYPELESS;

    ComPtr<ID3D12Resource> make_resource(D3D12_HEAP_TYPE type, D3D12_RESOURCE_STATES state,
                                         const D3D12_RESOURCE_DESC& description) {
        const D3D12_HEAP_PROPERTIES heap{type};
        ComPtr<ID3D12Resource> resource;
        check_direct3d(device_->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &description, state,
                                                        nullptr, IID_PPV_ARGS(resource.GetAddressOf())));
        return resource;
    }

    /// Returns when the GPU has done it.
    void run(const std::function<void(ID3D12GraphicsCommandList&)>& record) {
        constexpr auto kType = D3D12_COMMAND_LIST_TYPE_DIRECT;
        ComPtr<ID3D12CommandAllocator> allocator;
        ComPtr<ID3D12GraphicsCommandList> commands;
        ComPtr<ID3D12Fence> fence;
        check_direct3d(device_->CreateCommandAllocator(kType, IID_PPV_ARGS(allocator.GetAddressOf())));
        check_direct3d(device_->CreateCommandList(0, kType, allocator.Get(), nullptr,
                                                  IID_PPV_ARGS(commands.GetAddressOf())));
        check_direct3d(device_->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(fence.GetAddressOf())));
        record(*commands.Get());
        check_direct3d(commands->Close());
        ID3D12CommandList* list = commands.Get();
        queue_->ExecuteCommandLists(1, &list);
        check_direct3d(queue_->Signal(fence.Get(), 1));
        while (fence->GetCompletedValue() == 0) {
            Sleep(1);
        }
    }

    ComPtr<ID3D12Device> device_;
    ComPtr<ID3D12CommandQueue> queue_;
    XrGraphicsBindingD3D12KHR binding_{XR_TYPE_GRAPHICS_BINDING_D3D12_KHR};
};

}  // namespace

std::unique_ptr<TestDevice> make_direct3d_11_device() { return std::make_unique<Direct3D11Device>(); }
std::unique_ptr<TestDevice> make_direct3d_12_device() { return std::make_unique<Direct3D12Device>(); }

}  // namespace barehand::test
