#pragma once

#include <dxgiformat.h>
#include <fmt/format.h>
#include <windows.h>

#include "layer/display/graphics.h"

// What the two Direct3D back ends share.
namespace barehand::layer {

inline std::vector<Graphics::Format> dxgi_formats() {
    return {{DXGI_FORMAT_B8G8R8A8_UNORM_SRGB, {.is_bgra = true}}, {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB}};
}

inline void check_hresult(HRESULT result, const char* function) {
    if (FAILED(result)) {
        throw DisplayFailure(
            fmt::format("{} failed with HRESULT {:#x}", function, static_cast<ULONG>(result)));
    }
}

template <typename Device>
void check_device(Device& device) {
    if (FAILED(device.GetDeviceRemovedReason())) {
        throw DisplayFailure("the Direct3D device is lost");
    }
}

/// Objects are released only by close(), and never by a destructor: see Graphics.
template <typename Object>
void release(Object*& object) {
    if (object != nullptr) {
        std::exchange(object, nullptr)->Release();
    }
}

template <typename Box>
Box box_of(const ui::Rect& rect) {
    return {static_cast<UINT>(rect.x),       static_cast<UINT>(rect.y),        0,
            static_cast<UINT>(rect.right()), static_cast<UINT>(rect.bottom()), 1};
}

}  // namespace barehand::layer
