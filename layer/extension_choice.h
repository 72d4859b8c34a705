#pragma once

#include "layer/chain_below.h"
#include "layer/runtime.h"

namespace barehand::layer {

/// Creates the instance below with the app's extensions and, if it `wants_hands`, those of the layer's that
/// can be had. The last resort is the app's own list, so the layer's wishes never stop an app.
XrResult create_with_extensions(const ChainBelow& chain, const XrInstanceCreateInfo& app_info,
                                bool wants_hands, XrInstance* handle, Extensions& enabled);

}  // namespace barehand::layer
