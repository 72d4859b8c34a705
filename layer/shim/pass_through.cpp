#include "layer/shim/pass_through.h"

#include "layer/loader/negotiation.h"
#include "layer/shim/c_library.h"

namespace barehand::shim {
namespace {

// One is enough, as the loader allows one instance at a time.
PFN_xrGetInstanceProcAddr get_proc_addr_below = nullptr;

XRAPI_ATTR XrResult XRAPI_CALL get_proc_addr(XrInstance handle, const char* name,
                                             PFN_xrVoidFunction* function) {
    if (handle != XR_NULL_HANDLE && get_proc_addr_below != nullptr) {
        return get_proc_addr_below(handle, name, function);
    }
    if (function != nullptr) {
        *function = nullptr;
    }
    return XR_ERROR_FUNCTION_UNSUPPORTED;
}

/// Two manifests list this layer twice, and it would then call itself for ever.
void unlink_repeats(XrApiLayerNextInfo* link) {
    while (link->next != nullptr) {
        if (link->nextGetInstanceProcAddr == get_proc_addr) {
            link->nextGetInstanceProcAddr = link->next->nextGetInstanceProcAddr;
            link->nextCreateApiLayerInstance = link->next->nextCreateApiLayerInstance;
            link->next = link->next->next;
        } else {
            link = link->next;
        }
    }
}

XRAPI_ATTR XrResult XRAPI_CALL create_instance(const XrInstanceCreateInfo* info,
                                               const XrApiLayerCreateInfo* layer_info, XrInstance* handle) {
    if (info == nullptr || layer_info == nullptr || layer_info->nextInfo == nullptr) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    XrApiLayerNextInfo& own = *layer_info->nextInfo;
    unlink_repeats(&own);
    get_proc_addr_below = own.nextGetInstanceProcAddr;
    XrApiLayerCreateInfo below = *layer_info;
    below.nextInfo = own.next;
    const XrResult result = own.nextCreateApiLayerInstance(info, &below, handle);
    if (XR_SUCCEEDED(result)) {
        return result;
    }

    // The manifest offers the aim extension, so the app may have asked for it of a runtime that has none.
    auto** names = static_cast<const char**>(__builtin_alloca(info->enabledExtensionCount * sizeof(char*)));
    XrInstanceCreateInfo without_aim = *info;
    without_aim.enabledExtensionNames = names;
    without_aim.enabledExtensionCount = 0;
    for (uint32_t index = 0; index < info->enabledExtensionCount; ++index) {
        if (strcmp(info->enabledExtensionNames[index], XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME) != 0) {
            names[without_aim.enabledExtensionCount++] = info->enabledExtensionNames[index];
        }
    }
    return without_aim.enabledExtensionCount == info->enabledExtensionCount
               ? result
               : own.nextCreateApiLayerInstance(&without_aim, &below, handle);
}

}  // namespace

XrResult negotiate_pass_through(const XrNegotiateLoaderInfo* loader, XrNegotiateApiLayerRequest* request) {
    return layer::negotiate(loader, request, get_proc_addr, create_instance);
}

}  // namespace barehand::shim
