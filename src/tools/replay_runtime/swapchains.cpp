// Swapchains, for tests of the display. They keep OpenXR's rules, and a test supplies the images.
#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {

XrResult xrEnumerateSwapchainFormats(XrSession session, std::uint32_t capacity, std::uint32_t* count,
                                     std::int64_t* formats) {
    return enumerate(instance_of_session(session).swapchain_offer.formats, capacity, count, formats);
}

XrResult xrCreateSwapchain(XrSession session, const XrSwapchainCreateInfo* info, XrSwapchain* swapchain) {
    Instance& instance = instance_of_session(session);
    const SwapchainOffer& offer = instance.swapchain_offer;
    require(!offer.formats.empty() &&
                std::ranges::count(offer.formats, checked(info, XR_TYPE_SWAPCHAIN_CREATE_INFO).format) > 0,
            XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED);
    checked(swapchain) =
        instance.swapchains.add({*info, offer.make_images(*info)}, instance.quirks().reused_handles);
    return XR_SUCCESS;
}

XrResult xrDestroySwapchain(XrSwapchain handle) {
    live_instance().swapchains.remove(handle);
    return XR_SUCCESS;
}

XrResult xrEnumerateSwapchainImages(XrSwapchain handle, std::uint32_t capacity, std::uint32_t* count,
                                    XrSwapchainImageBaseHeader* images) {
    const Swapchain& swapchain = live_instance().swapchains[handle];
    if (!two_call_output(SwapchainImages::kCount, capacity, count, images).empty()) {
        swapchain.images->list(images);
    }
    return XR_SUCCESS;
}

XrResult xrAcquireSwapchainImage(XrSwapchain handle, const XrSwapchainImageAcquireInfo* info,
                                 std::uint32_t* index) {
    Swapchain& swapchain = live_instance().swapchains[handle];
    require(info == nullptr || info->type == XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO);
    require(swapchain.acquired - swapchain.released < SwapchainImages::kCount, XR_ERROR_CALL_ORDER_INVALID);
    checked(index) = swapchain.acquired % SwapchainImages::kCount;
    ++swapchain.acquired;
    return XR_SUCCESS;
}

XrResult xrWaitSwapchainImage(XrSwapchain handle, const XrSwapchainImageWaitInfo* info) {
    Swapchain& swapchain = live_instance().swapchains[handle];
    checked(info, XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO);
    require(swapchain.acquired > swapchain.waited && swapchain.waited == swapchain.released,
            XR_ERROR_CALL_ORDER_INVALID);
    ++swapchain.waited;
    return XR_SUCCESS;
}

XrResult xrReleaseSwapchainImage(XrSwapchain handle, const XrSwapchainImageReleaseInfo* info) {
    Swapchain& swapchain = live_instance().swapchains[handle];
    require(info == nullptr || info->type == XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO);
    require(swapchain.waited > swapchain.released, XR_ERROR_CALL_ORDER_INVALID);
    ++swapchain.released;
    return XR_SUCCESS;
}

void resolve_quad(const Instance& instance, const XrCompositionLayerQuad& quad, SubmittedLayer& layer) {
    const Swapchain& swapchain = instance.swapchains[quad.subImage.swapchain];
    const auto& [offset, extent] = quad.subImage.imageRect;
    require(swapchain.released > 0, XR_ERROR_LAYER_INVALID);
    require(offset.x >= 0 && offset.y >= 0 &&
                offset.x + extent.width <= static_cast<int>(swapchain.info.width) &&
                offset.y + extent.height <= static_cast<int>(swapchain.info.height),
            XR_ERROR_SWAPCHAIN_RECT_INVALID);
    layer.quad = quad;
    layer.images = swapchain.images;
    layer.image = (swapchain.released - 1) % SwapchainImages::kCount;
}

}  // namespace barehand::replay
