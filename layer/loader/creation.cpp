#include "layer/loader/creation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "layer/loader/chain_below.h"
#include "layer/loader/extension_choice.h"
#include "layer/runtime/xr_structs.h"
#include "layer/session/instance.h"
#include "layer/session/registry.h"
#include "layer/session/reporter.h"
#include "platform/log.h"
#include "platform/system.h"

namespace barehand::layer {
namespace {

using platform::LogLevel;

/// Logs the app's start, and opens its channel.
std::unique_ptr<link::Service> open_link(const XrInstanceCreateInfo& info, const ChainBelow& chain,
                                         const link::LaunchRequest& launch) {
    link::Status status{link::identify_this_process(application_name(info), engine_name(info)),
                        chain.names()};
    link::Identity& identity = status.identity;
    identity.launch_id = launch.id;
    if (!launch.program.empty()) {
        identity.program = launch.program;
    }
    platform::log(LogLevel::kInfo,
                  fmt::format("Barehand {} in \"{}\" ({}); layers below: {}{}", BAREHAND_VERSION,
                              identity.app, identity.program, fmt::join(status.layers_below, ", "),
                              status.layers_below.empty() ? "none" : ""));
    if (!identity.engine.empty()) {
        platform::log(LogLevel::kInfo, "its engine is: " + identity.engine);
    }
    return std::make_unique<link::Service>(std::move(status), launch);
}

/// Null where the layer is switched off for this app.
std::unique_ptr<settings::Watcher> load_settings(link::Service& service) {
    try {
        const link::Identity app = service.status().current().identity;
        // Without the variable, it was the manifest of `barehand enable` that brought the layer in.
        if (!platform::variable_is_set("BAREHAND_ENABLE") &&
            settings::switches_for(app.app, app.program).empty()) {
            platform::log(LogLevel::kInfo, "this app has not been enabled; passing every call through");
            service.status().update([](link::Status& status) { status.opt_in = link::OptIn::kNotEnabled; });
            return nullptr;
        }
        auto watcher =
            std::make_unique<settings::Watcher>(settings::origins_for(app.app, app.program, app.engine));
        report_settings(service, *watcher->current());
        if (!watcher->current()->enabled()) {
            // `barehand disable` is the way out for an app that the layer upsets, so it adds nothing.
            const bool is_final =
                !settings::load_as_at_start(settings::switches_for(app.app, app.program)).settings->enabled();
            platform::log(LogLevel::kInfo,
                          fmt::format("\"enabled\" is false for this app; {}",
                                      is_final ? "passing every call through" : "waiting for it to be true"));
            if (is_final) {
                return nullptr;
            }
        }
        return watcher;
    } catch (const std::exception& failure) {
        report_failure(service,
                       fmt::format("could not start ({}); passing every call through", failure.what()));
    }
    return nullptr;
}

Tracking tracking_for(const settings::Watcher* watcher) {
    if (watcher == nullptr) {
        return Tracking::kNothing;
    }
    return watcher->current()->may_point_with_gaze() ? Tracking::kHandsAndEyes : Tracking::kHands;
}

bool provides_hand_trackers(PFN_xrGetInstanceProcAddr get_proc_addr, XrInstance handle) {
    const auto names = {"xrCreateHandTrackerEXT", "xrDestroyHandTrackerEXT", "xrLocateHandJointsEXT"};
    return std::all_of(names.begin(), names.end(), [&](const char* name) {
        PFN_xrVoidFunction function = nullptr;
        return XR_SUCCEEDED(get_proc_addr(handle, name, &function)) && function != nullptr;
    });
}

void destroy_below(PFN_xrGetInstanceProcAddr get_proc_addr, XrInstance handle) {
    PFN_xrVoidFunction destroy = nullptr;
    if (XR_SUCCEEDED(get_proc_addr(handle, "xrDestroyInstance", &destroy))) {
        reinterpret_cast<PFN_xrDestroyInstance>(destroy)(handle);
    }
}

XrResult create_and_register(const XrInstanceCreateInfo& info, const ChainBelow& chain, XrInstance* handle) {
    const link::LaunchRequest launch = link::inherited_launch_request();
    std::unique_ptr<link::Service> service;
    std::unique_ptr<settings::Watcher> watcher;
    // With BAREHAND_ENABLE=0 the layer leaves no trace.
    if (!platform::variable_is_set("BAREHAND_ENABLE") || platform::variable_is_on("BAREHAND_ENABLE")) {
        service = open_link(info, chain, launch);
        watcher = load_settings(*service);
    }
    Extensions enabled;
    const XrResult result = create_with_extensions(chain, info, tracking_for(watcher.get()), handle, enabled);
    if (XR_FAILED(result)) {
        return result;
    }
    const bool plays_a_trace = platform::variable(recording::kPlayVariable).has_value();
    if (watcher && !plays_a_trace &&
        !(enabled.hand_tracking && provides_hand_trackers(chain.get_proc_addr(), *handle))) {
        report_missing_support(*service, "the runtime does not offer XR_EXT_hand_tracking");
        watcher.reset();
    }
    if (!watcher && (plays_a_trace || !link::recording_target(launch).empty())) {
        platform::log(LogLevel::kWarning, "nothing is recorded or played, as the layer is off in this app");
    }
    try {
        auto instance = std::make_unique<Instance>(*handle, chain.get_proc_addr(), info, enabled,
                                                   std::move(service), std::move(watcher));
        registry::add(kInstance, handle_value(*handle), {instance.get()});
        std::ignore = instance.release();  // destroy_instance takes it back
    } catch (...) {
        destroy_below(chain.get_proc_addr(), *handle);
        throw;
    }
    return result;
}

}  // namespace

XRAPI_ATTR XrResult XRAPI_CALL create_instance(const XrInstanceCreateInfo* info,
                                               const XrApiLayerCreateInfo* layer_info, XrInstance* handle) {
    if (info == nullptr || handle == nullptr || layer_info == nullptr || layer_info->nextInfo == nullptr) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    try {
        return create_and_register(*info, ChainBelow(*layer_info), handle);
    } catch (...) {
        return XR_ERROR_OUT_OF_MEMORY;  // without a record of the instance, no call could be passed on
    }
}

XRAPI_ATTR XrResult XRAPI_CALL destroy_instance(XrInstance handle) {
    Instance* found = registry::find(kInstance, handle_value(handle)).instance;
    if (found == nullptr || found->runtime().instance != handle) {
        return XR_ERROR_HANDLE_INVALID;
    }
    registry::remove_all_of(*found);
    // Its thread is joined on the way out, before the loader unloads the library.
    const std::unique_ptr<Instance> instance(found);
    // An instance that has given up no longer sees sessions end, so their devices may be gone.
    if (!instance->passes_through()) {
        for (const auto& [session_handle, session] : instance->sessions) {
            session->close_display();
        }
    }
    return instance->runtime().xr.DestroyInstance(handle);
}

}  // namespace barehand::layer
