// The display's back end for XR_KHR_D3D12_enable.
#include "layer/display/windows/direct3d.h"

#include <d3d12.h>
#define XR_USE_GRAPHICS_API_D3D12
#include <openxr/openxr_platform.h>

#include <array>
#include <cstring>

namespace barehand::layer {
namespace {

/// Rows are padded to 256 bytes, which at worst doubles an upload that is one tile wide.
constexpr std::size_t kStagingBytesPerFrame = 2 * kMostUploadBytes;

class Direct3D12 final : public Graphics {
public:
    explicit Direct3D12(const XrGraphicsBindingD3D12KHR& binding)
        : device_(binding.device), queue_(binding.queue) {}

    [[nodiscard]] std::vector<Format> formats() const override { return dxgi_formats(); }

    void open(const Swapchain& swapchain) override {
        check_device(*device_);
        images_ = swapchain.images<XrSwapchainImageD3D12KHR>(XR_TYPE_SWAPCHAIN_IMAGE_D3D12_KHR);
        format_ = static_cast<DXGI_FORMAT>(swapchain.format);
        texture_ = make_resource(D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_COPY_SOURCE,
                                 {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                  .Width = static_cast<UINT64>(swapchain.width),
                                  .Height = static_cast<UINT>(swapchain.height),
                                  .Format = format_});
        staging_ = make_resource(D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ,
                                 {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                  .Width = allocators_.size() * kStagingBytesPerFrame,
                                  .Height = 1,
                                  .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR});
        const D3D12_RANGE nothing_is_read{};
        check_hresult(staging_->Map(0, &nothing_is_read, &staged_), "ID3D12Resource::Map");
        for (ID3D12CommandAllocator*& allocator : allocators_) {
            check_hresult(device_->CreateCommandAllocator(kListType, IID_PPV_ARGS(&allocator)),
                          "CreateCommandAllocator");
        }
        check_hresult(
            device_->CreateCommandList(0, kListType, allocators_.front(), nullptr, IID_PPV_ARGS(&commands_)),
            "CreateCommandList");
        check_hresult(commands_->Close(), "ID3D12GraphicsCommandList::Close");
        check_hresult(device_->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&fence_)), "CreateFence");
    }

    bool is_ready() override {
        check_device(*device_);
        return submitted_ - fence_->GetCompletedValue() < allocators_.size();
    }

    void draw(std::span<const Upload> uploads, std::uint32_t image,
              std::span<const ui::Rect> shown) override {
        const auto slot = static_cast<std::size_t>(submitted_ % allocators_.size());
        check_hresult(allocators_[slot]->Reset(), "ID3D12CommandAllocator::Reset");
        check_hresult(commands_->Reset(allocators_[slot], nullptr), "ID3D12GraphicsCommandList::Reset");
        record_uploads(uploads, slot * kStagingBytesPerFrame);
        record_copies(images_.at(image).texture, shown);
        check_hresult(commands_->Close(), "ID3D12GraphicsCommandList::Close");
        ID3D12CommandList* list = commands_;
        queue_->ExecuteCommandLists(1, &list);
        check_hresult(queue_->Signal(fence_, ++submitted_), "ID3D12CommandQueue::Signal");
    }

    void close() noexcept override {
        constexpr int kPatienceMs = 2000;
        // The fence of a lost device reads as complete.
        const auto is_idle = [&] { return submitted_ == 0 || fence_->GetCompletedValue() >= submitted_; };
        for (const ULONGLONG until_ms = GetTickCount64() + kPatienceMs;
             !is_idle() && GetTickCount64() < until_ms;) {
            Sleep(1);
        }
        // What a hung GPU still uses is leaked, since freeing it could crash the app.
        if (is_idle()) {
            release(commands_);
            for (ID3D12CommandAllocator*& allocator : allocators_) {
                release(allocator);
            }
            release(staging_);
            release(texture_);
            release(fence_);
        }
        submitted_ = 0;
    }

private:
    static constexpr D3D12_COMMAND_LIST_TYPE kListType = D3D12_COMMAND_LIST_TYPE_DIRECT;

    [[nodiscard]] ID3D12Resource* make_resource(D3D12_HEAP_TYPE heap_type, D3D12_RESOURCE_STATES state,
                                                D3D12_RESOURCE_DESC description) const {
        description.DepthOrArraySize = description.MipLevels = 1;
        description.SampleDesc.Count = 1;
        const D3D12_HEAP_PROPERTIES heap{heap_type};
        ID3D12Resource* resource = nullptr;
        check_hresult(device_->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &description, state,
                                                       nullptr, IID_PPV_ARGS(&resource)),
                      "CreateCommittedResource");
        return resource;
    }

    void transition(ID3D12Resource* resource, D3D12_RESOURCE_STATES from, D3D12_RESOURCE_STATES to) const {
        D3D12_RESOURCE_BARRIER barrier{D3D12_RESOURCE_BARRIER_TYPE_TRANSITION};
        barrier.Transition = {resource, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, from, to};
        commands_->ResourceBarrier(1, &barrier);
    }

    static D3D12_TEXTURE_COPY_LOCATION whole(ID3D12Resource* texture) {
        return {texture, D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    }

    void record_uploads(std::span<const Upload> uploads, std::size_t offset) const {
        constexpr UINT kAlignment = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT;
        transition(texture_, D3D12_RESOURCE_STATE_COPY_SOURCE, D3D12_RESOURCE_STATE_COPY_DEST);
        const D3D12_TEXTURE_COPY_LOCATION to = whole(texture_);
        for (const auto& [place, pixels, row_bytes] : uploads) {
            const auto width = static_cast<UINT>(place.width);
            const UINT pitch_bytes = (width * ui::kBytesPerPixel + kAlignment - 1) / kAlignment * kAlignment;
            D3D12_TEXTURE_COPY_LOCATION from{staging_, D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
            from.PlacedFootprint = {offset,
                                    {format_, width, static_cast<UINT>(place.height), 1, pitch_bytes}};
            for (int row = 0; row < place.height; ++row, offset += pitch_bytes) {
                std::memcpy(static_cast<std::uint8_t*>(staged_) + offset, pixels + row * row_bytes,
                            std::size_t{width} * ui::kBytesPerPixel);
            }
            commands_->CopyTextureRegion(&to, place.x, place.y, 0, &from, nullptr);
        }
        transition(texture_, D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_COPY_SOURCE);
    }

    /// OpenXR hands an image over as a render target, and wants it back so.
    void record_copies(ID3D12Resource* image, std::span<const ui::Rect> shown) const {
        transition(image, D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_STATE_COPY_DEST);
        const D3D12_TEXTURE_COPY_LOCATION from = whole(texture_);
        const D3D12_TEXTURE_COPY_LOCATION to = whole(image);
        for (const ui::Rect& rect : shown) {
            const auto box = box_of<D3D12_BOX>(rect);
            commands_->CopyTextureRegion(&to, box.left, box.top, 0, &from, &box);
        }
        transition(image, D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_RENDER_TARGET);
    }

    ID3D12Device* device_;
    ID3D12CommandQueue* queue_;
    std::vector<XrSwapchainImageD3D12KHR> images_;
    DXGI_FORMAT format_ = DXGI_FORMAT_UNKNOWN;
    ID3D12Resource* texture_ = nullptr;
    ID3D12Resource* staging_ = nullptr;
    void* staged_ = nullptr;
    /// One for each frame in flight, which also has its own part of the staging buffer.
    std::array<ID3D12CommandAllocator*, 3> allocators_{};
    ID3D12GraphicsCommandList* commands_ = nullptr;
    ID3D12Fence* fence_ = nullptr;
    UINT64 submitted_ = 0;  // the fence reaches this when the GPU has caught up
};

}  // namespace

std::unique_ptr<Graphics> make_direct3d_12_graphics(const XrBaseInStructure& binding) {
    return std::make_unique<Direct3D12>(reinterpret_cast<const XrGraphicsBindingD3D12KHR&>(binding));
}

}  // namespace barehand::layer
