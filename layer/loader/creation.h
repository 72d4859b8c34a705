#pragma once

#include "layer/runtime/dispatch.h"

struct XrApiLayerCreateInfo;

namespace barehand::layer {

inline constexpr const char* kLayerName = "XR_APILAYER_NOVENDOR_barehand";

/// Creates the instance below with hand tracking turned on where it can be, and registers it.
XRAPI_ATTR XrResult XRAPI_CALL create_instance(const XrInstanceCreateInfo* info,
                                               const XrApiLayerCreateInfo* layer_info, XrInstance* handle);
XRAPI_ATTR XrResult XRAPI_CALL destroy_instance(XrInstance handle);

}  // namespace barehand::layer
