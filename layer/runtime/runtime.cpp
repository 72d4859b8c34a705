#include "layer/runtime/runtime.h"

#include <array>

#include "platform/clock.h"

namespace barehand::layer {

XrPath Runtime::path(const std::string& text) const {
    XrPath path = XR_NULL_PATH;
    return XR_SUCCEEDED(xr.StringToPath(instance, text.c_str(), &path)) ? path : XR_NULL_PATH;
}

std::string Runtime::text(XrPath path) const {
    std::array<char, XR_MAX_PATH_LENGTH> text{};
    uint32_t length = 0;
    return XR_SUCCEEDED(xr.PathToString(instance, path, XR_MAX_PATH_LENGTH, &length, text.data()))
               ? text.data()
               : "";
}

XrTime Runtime::now() const {
    using Convert = XrResult(XRAPI_PTR*)(XrInstance, const platform::ClockReading*, XrTime*);
    const platform::ClockReading reading = platform::read_clock();
    XrTime time = 0;
    return convert_clock != nullptr &&
                   XR_SUCCEEDED(reinterpret_cast<Convert>(convert_clock)(instance, &reading, &time))
               ? time
               : 0;
}

}  // namespace barehand::layer
