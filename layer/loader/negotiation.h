#pragma once

// The shim uses this too, so it must need no C or C++ library.
#include <openxr/openxr.h>
#include <openxr/openxr_loader_negotiation.h>

namespace barehand::layer {

inline bool can_serve(const XrNegotiateLoaderInfo* loader, const XrNegotiateApiLayerRequest* request) {
    return loader != nullptr && request != nullptr &&
           loader->structType == XR_LOADER_INTERFACE_STRUCT_LOADER_INFO &&
           loader->structVersion == XR_LOADER_INFO_STRUCT_VERSION &&
           loader->structSize == sizeof(XrNegotiateLoaderInfo) &&
           request->structType == XR_LOADER_INTERFACE_STRUCT_API_LAYER_REQUEST &&
           request->structVersion == XR_API_LAYER_INFO_STRUCT_VERSION &&
           request->structSize == sizeof(XrNegotiateApiLayerRequest) &&
           loader->minInterfaceVersion <= XR_CURRENT_LOADER_API_LAYER_VERSION &&
           loader->maxInterfaceVersion >= XR_CURRENT_LOADER_API_LAYER_VERSION &&
           loader->minApiVersion < XR_MAKE_VERSION(1, 2, 0) &&
           loader->maxApiVersion >= XR_MAKE_VERSION(1, 0, 0);
}

/// Hands the loader a layer's two functions. Declining would fail the app's xrCreateInstance, so being
/// switched off is no reason to.
inline XrResult negotiate(const XrNegotiateLoaderInfo* loader, XrNegotiateApiLayerRequest* request,
                          PFN_xrGetInstanceProcAddr get_proc_addr, PFN_xrCreateApiLayerInstance create) {
    if (!can_serve(loader, request)) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    request->layerInterfaceVersion = XR_CURRENT_LOADER_API_LAYER_VERSION;
    request->layerApiVersion =
        loader->maxApiVersion < XR_CURRENT_API_VERSION ? loader->maxApiVersion : XR_CURRENT_API_VERSION;
    request->getInstanceProcAddr = get_proc_addr;
    request->createApiLayerInstance = create;
    return XR_SUCCESS;
}

}  // namespace barehand::layer
