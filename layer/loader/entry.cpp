// The library's one export, and the lookup of a hook by its function's name.
#include "layer/runtime/dispatch.h"

#include <string_view>
#include <tuple>

#include "layer/calls/calls.h"
#include "layer/loader/creation.h"
#include "layer/loader/negotiation.h"
#include "layer/runtime/hidden_extensions.h"

namespace barehand::layer {
namespace {

/// Forwards a call to the next layer or the runtime, when this layer takes no part in it.
template <auto Below>
constexpr auto kPassOn =
    [](const Runtime& runtime, auto... arguments) { return (runtime.xr.*Below)(arguments...); };
template <>
constexpr auto kPassOn<&Dispatch::PollEvent> = poll_event_as_asked;
template <>
constexpr auto kPassOn<&Dispatch::GetSystemProperties> = get_properties_as_asked;
template <>
constexpr auto kPassOn<&Dispatch::LocateHandJointsEXT> = locate_joints_as_asked;

template <auto Below, HandleKind Kind, auto Hook>
struct Entry;

/// Finds the call's owner, and keeps any failure of the layer's from reaching the app.
template <typename Handle, typename... Arguments,
          XrResult (XRAPI_PTR* Dispatch::*Below)(Handle, Arguments...), HandleKind Kind, auto Hook>
struct Entry<Below, Kind, Hook> {
    static XRAPI_ATTR XrResult XRAPI_CALL call(Handle handle, Arguments... arguments) {
        Owner owner = registry::find(Kind, handle_value(handle));
        if constexpr (Kind == kSpace && sizeof...(Arguments) > 0) {
            // A space that the layer did not see made, such as an anchor's, may still have an emulated base.
            if (owner.session == nullptr) {
                owner = registry::find(kSpace, handle_value(std::get<0>(std::tie(arguments...))));
            }
        }
        if (owner.instance == nullptr) {
            return XR_ERROR_HANDLE_INVALID;
        }
        const Runtime& runtime = owner.instance->runtime();
        constexpr bool kNeedsSession = Kind == kSession || Kind == kSpace || Kind == kHandTracker;
        if (owner.instance->passes_through() || (kNeedsSession && owner.session == nullptr)) {
            return kPassOn<Below>(runtime, handle, arguments...);
        }
        Call call{*owner.instance, owner.session, runtime.xr};
        try {
            return Hook(call, handle, arguments...);
        } catch (const std::exception& failure) {
            owner.instance->give_up(failure.what());
        } catch (...) {
            owner.instance->give_up("unknown exception");
        }
        return call.outcome ? *call.outcome : kPassOn<Below>(runtime, handle, arguments...);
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

bool needs_hooks(const Instance& instance) {
    return !instance.passes_through() || instance.runtime().asked != instance.runtime().enabled;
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
    if (is_hidden_function(instance->runtime(), wanted)) {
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
               hook != nullptr && needs_hooks(*instance)) {
        *function = hook;
    }
    return result;
}

}  // namespace
}  // namespace barehand::layer

extern "C" BAREHAND_EXPORT XRAPI_ATTR XrResult XRAPI_CALL xrNegotiateLoaderApiLayerInterface(
    const XrNegotiateLoaderInfo* loader, const char* /*layer_name*/, XrNegotiateApiLayerRequest* request) {
    using namespace barehand::layer;
    return negotiate(loader, request, get_proc_addr, create_instance);
}
