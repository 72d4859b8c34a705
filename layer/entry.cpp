// The library's one export, and the way from a function's name to its hook.
#include "layer/dispatch.h"

#include <openxr/openxr_loader_negotiation.h>

#include <string_view>

#include "layer/calls.h"
#include "layer/creation.h"
#include "platform/clock.h"

namespace barehand::layer {
namespace {

template <auto Below, HandleKind Kind, auto Hook>
struct Entry;

/// Finds the call's owner, and keeps any failure of the layer's from reaching the app.
template <typename Handle, typename... Arguments,
          XrResult (XRAPI_PTR* Dispatch::*Below)(Handle, Arguments...), HandleKind Kind, auto Hook>
struct Entry<Below, Kind, Hook> {
    static XRAPI_ATTR XrResult XRAPI_CALL call(Handle handle, Arguments... arguments) {
        const Owner owner = registry::find(Kind, handle_value(handle));
        if (owner.instance == nullptr) {
            return XR_ERROR_HANDLE_INVALID;
        }
        const Dispatch& xr = owner.instance->runtime().xr;
        constexpr bool kNeedsSession = Kind == kSession || Kind == kSpace || Kind == kHandTracker;
        if (owner.instance->passes_through() || (kNeedsSession && owner.session == nullptr)) {
            return (xr.*Below)(handle, arguments...);
        }
        Call call{*owner.instance, owner.session, xr};
        try {
            return Hook(call, handle, arguments...);
        } catch (const std::exception& failure) {
            owner.instance->give_up(failure.what());
        } catch (...) {
            owner.instance->give_up("unknown exception");
        }
        return call.outcome ? *call.outcome : (xr.*Below)(handle, arguments...);
    }
};

PFN_xrVoidFunction hook_named(std::string_view name) {
    struct Row {
        std::string_view name;
        PFN_xrVoidFunction function;
    };
#define BAREHAND_ROW(name, kind, hook) \
    Row{"xr" #name, reinterpret_cast<PFN_xrVoidFunction>(&Entry<&Dispatch::name, kind, hook>::call)},
    const std::array rows{BAREHAND_HOOKED_CALLS(BAREHAND_ROW)};
#undef BAREHAND_ROW
    const auto row =
        std::find_if(rows.begin(), rows.end(), [&](const Row& candidate) { return candidate.name == name; });
    return row == rows.end() ? nullptr : row->function;
}

/// Whether a function comes from an extension that only the layer turned on.
bool is_hidden(const Instance& instance, std::string_view name) {
    const bool tracks_hands = name == "xrCreateHandTrackerEXT" || name == "xrDestroyHandTrackerEXT" ||
                              name == "xrLocateHandJointsEXT";
    const bool converts_time = name == platform::kClockToRuntimeTime || name == platform::kRuntimeTimeToClock;
    const Extensions& below = instance.runtime().enabled;
    return (tracks_hands && below.hand_tracking && !instance.app_extensions().hand_tracking) ||
           (converts_time && below.clock && !instance.app_extensions().clock);
}

XRAPI_ATTR XrResult XRAPI_CALL get_proc_addr(XrInstance handle, const char* name,
                                             PFN_xrVoidFunction* function) {
    if (name == nullptr || function == nullptr) {
        return XR_ERROR_VALIDATION_FAILURE;
    }
    *function = nullptr;
    const Instance* instance = registry::find(kInstance, handle_value(handle)).instance;
    if (instance == nullptr) {
        return handle == XR_NULL_HANDLE ? XR_ERROR_FUNCTION_UNSUPPORTED : XR_ERROR_HANDLE_INVALID;
    }
    const std::string_view wanted = name;
    if (is_hidden(*instance, wanted)) {
        return XR_ERROR_FUNCTION_UNSUPPORTED;
    }
    const XrResult result = instance->runtime().xr.GetInstanceProcAddr(handle, name, function);
    if (XR_FAILED(result) || *function == nullptr) {
        *function = nullptr;
    } else if (wanted == "xrGetInstanceProcAddr") {
        *function = reinterpret_cast<PFN_xrVoidFunction>(&get_proc_addr);
    } else if (wanted == "xrDestroyInstance") {
        *function = reinterpret_cast<PFN_xrVoidFunction>(&destroy_instance);
    } else if (const PFN_xrVoidFunction hook = hook_named(wanted);
               hook != nullptr && !instance->passes_through()) {
        *function = hook;
    }
    return result;
}

bool can_serve(const XrNegotiateLoaderInfo* loader, const XrNegotiateApiLayerRequest* request) {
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

}  // namespace
}  // namespace barehand::layer

extern "C" [[gnu::visibility("default")]] XRAPI_ATTR XrResult XRAPI_CALL xrNegotiateLoaderApiLayerInterface(
    const XrNegotiateLoaderInfo* loader, const char* /*layer_name*/, XrNegotiateApiLayerRequest* request) {
    // Declining would fail the app's xrCreateInstance, so being switched off is no reason to.
    if (!barehand::layer::can_serve(loader, request)) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    request->layerInterfaceVersion = XR_CURRENT_LOADER_API_LAYER_VERSION;
    request->layerApiVersion = std::min<XrVersion>(XR_CURRENT_API_VERSION, loader->maxApiVersion);
    request->getInstanceProcAddr = barehand::layer::get_proc_addr;
    request->createApiLayerInstance = barehand::layer::create_instance;
    return XR_SUCCESS;
}
