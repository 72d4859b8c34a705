// Just enough of a runtime for openxr_runtime_list. Like the shim, it opens beside any C library.
#include <openxr/openxr.h>
#include <openxr/openxr_loader_negotiation.h>

#include "layer/shim/c_library.h"

namespace {

using barehand::shim::memcpy;
using barehand::shim::strcmp;

XrResult list_extensions(const char* /*layer*/, uint32_t /*capacity*/, uint32_t* count,
                         XrExtensionProperties* /*extensions*/) {
    *count = 0;
    return XR_SUCCESS;
}

XrResult create_instance(const XrInstanceCreateInfo* info, XrInstance* instance) {
    *instance = XrInstance(1);
    return info->enabledExtensionCount == 0 ? XR_SUCCESS : XR_ERROR_EXTENSION_NOT_PRESENT;
}

XrResult destroy_instance(XrInstance /*instance*/) { return XR_SUCCESS; }

XrResult get_system(XrInstance /*instance*/, const XrSystemGetInfo* /*info*/, XrSystemId* system) {
    *system = 1;
    return XR_SUCCESS;
}

XrResult get_properties(XrInstance /*instance*/, XrSystemId /*system*/, XrSystemProperties* properties) {
    memcpy(properties->systemName, "Bare headset", sizeof "Bare headset");
    return XR_SUCCESS;
}

XrResult look_up(XrInstance /*instance*/, const char* name, PFN_xrVoidFunction* function) {
    *function = nullptr;
    const auto offer = [&](const char* own_name, auto* own) {
        if (strcmp(name, own_name) == 0) {
            *function = reinterpret_cast<PFN_xrVoidFunction>(own);
        }
    };
    offer("xrEnumerateInstanceExtensionProperties", list_extensions);
    offer("xrCreateInstance", create_instance);
    offer("xrDestroyInstance", destroy_instance);
    offer("xrGetSystem", get_system);
    offer("xrGetSystemProperties", get_properties);
    return *function != nullptr ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] XrResult xrNegotiateLoaderRuntimeInterface(
    const XrNegotiateLoaderInfo* /*loader*/, XrNegotiateRuntimeRequest* request) {
    request->runtimeInterfaceVersion = XR_CURRENT_LOADER_RUNTIME_VERSION;
    request->runtimeApiVersion = XR_API_VERSION_1_0;
    request->getInstanceProcAddr = look_up;
    return XR_SUCCESS;
}
