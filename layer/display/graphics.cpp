#include "layer/display/graphics.h"

#include <string>

namespace barehand::layer {

XrResult check_xr(XrResult result, const char* function) {
    if (XR_FAILED(result)) {
        throw DisplayFailure(std::string(function) + " failed with XrResult " + std::to_string(result));
    }
    return result;
}

std::unique_ptr<Graphics> graphics_for(const void* next) {
    for (const auto* link = static_cast<const XrBaseInStructure*>(next); link != nullptr; link = link->next) {
        switch (link->type) {
            case XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR:  // XR_KHR_vulkan_enable2 has the same type
                return make_vulkan_graphics(*link);
#ifdef _WIN32
            case XR_TYPE_GRAPHICS_BINDING_D3D11_KHR:
                return make_direct3d_11_graphics(*link);
            case XR_TYPE_GRAPHICS_BINDING_D3D12_KHR:
                return make_direct3d_12_graphics(*link);
            case XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR:
#else
            case XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR:
            case XR_TYPE_GRAPHICS_BINDING_EGL_MNDX:
#endif
                return make_opengl_graphics(*link);
            default:
                break;
        }
    }
    return nullptr;
}

}  // namespace barehand::layer
