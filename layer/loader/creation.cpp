#include "layer/loader/creation.h"

#include <fmt/format.h>

#include "layer/loader/chain_below.h"
#include "layer/loader/extension_choice.h"
#include "layer/runtime/xr_structs.h"
#include "layer/session/instance.h"
#include "layer/session/registry.h"
#include "platform/log.h"
#include "platform/log_phrases.h"
#include "platform/system.h"

namespace barehand::layer {
namespace {

using platform::LogLevel;

bool is_switched_off(const std::string& app_name) {
    return !settings::load_as_at_start(settings::own_switches(app_name)).settings->enabled();
}

/// Null where the layer is switched off for this app.
std::unique_ptr<settings::Watcher> settings_for(const XrInstanceCreateInfo& info, const ChainBelow& chain) {
    namespace phrase = platform::phrase;
    // Without the variable, it was the manifest of `barehand enable` that brought the layer in.
    const bool was_asked_for = platform::variable_is_set("BAREHAND_ENABLE");
    if (was_asked_for && !platform::variable_is_on("BAREHAND_ENABLE")) {
        return nullptr;
    }
    try {
        platform::log(LogLevel::kInfo,
                      fmt::format("{}{}{}{}{}{}{}{}", phrase::kStart, BAREHAND_VERSION, phrase::kInApp,
                                  application_name(info), phrase::kAsProgram, platform::program_name(),
                                  phrase::kLayersBelow, chain.names()));
        if (!engine_name(info).empty()) {
            platform::log(LogLevel::kInfo, fmt::format("{}{}", phrase::kEngine, engine_name(info)));
        }
        if (!was_asked_for && settings::own_switches(application_name(info)).empty()) {
            platform::log(LogLevel::kInfo,
                          fmt::format("{}; passing every call through", phrase::kNotEnabled));
            return nullptr;
        }
        auto watcher = std::make_unique<settings::Watcher>(
            settings::own_origins(application_name(info), engine_name(info)));
        if (!watcher->current()->enabled()) {
            // `barehand disable` is the way out for an app that the layer upsets, so it adds nothing.
            const bool is_final = is_switched_off(application_name(info));
            platform::log(LogLevel::kInfo,
                          fmt::format("{}; {}", phrase::kSwitchedOff,
                                      is_final ? "passing every call through" : "waiting for it to be true"));
            if (is_final) {
                return nullptr;
            }
        }
        watcher->start();
        return watcher;
    } catch (const std::exception& failure) {
        platform::log(LogLevel::kError,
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
    std::unique_ptr<settings::Watcher> watcher = settings_for(info, chain);
    Extensions enabled;
    const XrResult result = create_with_extensions(chain, info, tracking_for(watcher.get()), handle, enabled);
    if (XR_FAILED(result)) {
        return result;
    }
    const bool plays_a_trace = platform::variable(recording::kPlayVariable).has_value();
    if (watcher && !plays_a_trace &&
        !(enabled.hand_tracking && provides_hand_trackers(chain.get_proc_addr(), *handle))) {
        platform::log(
            LogLevel::kWarning,
            "the runtime does not offer XR_EXT_hand_tracking, so the app runs as if Barehand were absent");
        watcher.reset();
    }
    if (!watcher && (plays_a_trace || platform::variable("BAREHAND_RECORD"))) {
        platform::log(LogLevel::kWarning, "nothing is recorded or played, as the layer is off in this app");
    }
    try {
        auto instance =
            std::make_unique<Instance>(*handle, chain.get_proc_addr(), info, enabled, std::move(watcher));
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
    return instance->runtime().xr.DestroyInstance(handle);
}

}  // namespace barehand::layer
