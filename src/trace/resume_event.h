#pragma once

#include <openxr/openxr.h>

namespace barehand::trace {

/// How the replay runtime tells the layer of a frame's `resumed`, for which OpenXR has no means. The layer
/// keeps it from the app.
struct ResumeEvent {
    /// Far above the values of any registered extension.
    static constexpr auto kType = static_cast<XrStructureType>(0x7fff'4248);

    XrStructureType type = kType;
    const void* next = nullptr;
    XrSession session = XR_NULL_HANDLE;
};

}  // namespace barehand::trace
