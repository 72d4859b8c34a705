#pragma once

#include "layer/loader/chain_below.h"
#include "layer/runtime/runtime.h"

namespace barehand::layer {

/// What the layer wants to track. Eyes are private, and a runtime may ask the user about them, so they are
/// wanted only by those who point with them.
enum class Tracking { kNothing, kHands, kHandsAndEyes };

/// Creates the instance below with the app's extensions and those of the layer's that can be had.
/// The last resort is the app's own list, so an extension that only the layer wants never stops an app.
XrResult create_with_extensions(const ChainBelow& chain, const XrInstanceCreateInfo& app_info,
                                Tracking wanted, XrInstance* handle, Extensions& enabled);

}  // namespace barehand::layer
