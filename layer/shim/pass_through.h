#pragma once

#include <openxr/openxr.h>
#include <openxr/openxr_loader_negotiation.h>

namespace barehand::shim {

/// Offers the loader a layer that intercepts nothing: the app gets the functions of what is below it.
XrResult negotiate_pass_through(const XrNegotiateLoaderInfo* loader, XrNegotiateApiLayerRequest* request);

}  // namespace barehand::shim
