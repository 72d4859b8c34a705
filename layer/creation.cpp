#include "layer/creation.h"

#include <fmt/format.h>

#include "layer/chain_below.h"
#include "layer/extensions.h"
#include "layer/instance.h"
#include "layer/registry.h"
#include "layer/xr_structs.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/log_phrases.h"
#include "platform/system.h"

namespace barehand::layer {
namespace {

using platform::LogLevel;

using ExtensionNames = std::vector<const char*>;

constexpr std::array kOptionalExtensions{
    XR_EXT_USER_PRESENCE_EXTENSION_NAME, XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME,
    XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME, platform::kClockExtension};  // least useful first

struct Attempt {
    ExtensionNames names;
    bool is_modest = false;  // it adds only what nearly every runtime with hands has
};

/// The lists of extensions to try, best first. Asking the runtime which it has is unreliable from here, and a
/// refusal does not say which one it lacks.
std::vector<Attempt> lists_to_try(const XrInstanceCreateInfo& app_info, bool wants_hands) {
    constexpr unsigned kOnlyTheClock = 1U << (kOptionalExtensions.size() - 1);
    const ExtensionNames asked(app_info.enabledExtensionNames,
                               app_info.enabledExtensionNames + app_info.enabledExtensionCount);
    // The manifest offers this one to every app, so the runtime need not have it.
    ExtensionNames needed = asked;
    std::erase(needed, std::string_view(XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME));

    std::vector<Attempt> attempts;
    for (unsigned subset = wants_hands ? 1U << kOptionalExtensions.size() : 0; subset-- > 0;) {
        ExtensionNames names = needed;
        const auto add = [&](const char* name) {
            if (std::find(names.begin(), names.end(), std::string_view(name)) == names.end()) {
                names.push_back(name);
            }
        };
        add(XR_EXT_HAND_TRACKING_EXTENSION_NAME);
        for (std::size_t index = 0; index < kOptionalExtensions.size(); ++index) {
            if ((subset >> index & 1U) != 0) {
                add(kOptionalExtensions[index]);
            }
        }
        attempts.push_back({names, subset == kOnlyTheClock});
    }
    attempts.push_back({asked, true});
    attempts.push_back({needed, true});
    return attempts;
}

XrResult create_with_extensions(const ChainBelow& chain, const XrInstanceCreateInfo& app_info,
                                bool wants_hands, XrInstance* handle, Extensions& enabled) {
    XrResult result = XR_ERROR_EXTENSION_NOT_PRESENT;
    std::vector<ExtensionNames> tried;
    for (const auto& [names, is_modest] : lists_to_try(app_info, wants_hands)) {
        // Any refusal may be due to the layer's additions: Khronos's validation layer gives another code for
        // a missing extension. But a runtime that cannot start may be slow to say so, so few lists are tried.
        if (std::count(tried.begin(), tried.end(), names) > 0 ||
            (result != XR_ERROR_EXTENSION_NOT_PRESENT && !is_modest)) {
            continue;
        }
        tried.push_back(names);
        XrInstanceCreateInfo info = app_info;
        info.enabledExtensionNames = names.data();
        info.enabledExtensionCount = static_cast<uint32_t>(names.size());
        enabled = extensions_in(info);
        result = chain.create(info, handle);
        if (XR_SUCCEEDED(result)) {
            break;
        }
    }
    return result;
}

bool is_switched_off(const std::string& app_name) {
    std::vector<settings::Origin> origins = settings::own_origins(app_name, "");
    std::erase_if(origins, [](const settings::Origin& origin) {
        return std::filesystem::path(origin.file_or_preset).parent_path() != settings::switches_dir();
    });
    return !settings::load(origins).settings->enabled();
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
        if (!was_asked_for && !settings::has_switch(application_name(info))) {
            platform::log(LogLevel::kInfo,
                          fmt::format("{}; passing every call through", phrase::kNotEnabled));
            return nullptr;
        }
        auto watcher = std::make_unique<settings::Watcher>(
            settings::own_origins(application_name(info), engine_name(info)));
        if (!watcher->current()->enabled()) {
            // `barehand disable` is the way out for an app that the layer upsets, so it leaves nothing
            // behind.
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
    const XrResult result = create_with_extensions(chain, info, watcher != nullptr, handle, enabled);
    if (XR_FAILED(result)) {
        return result;
    }
    if (watcher && !monitor::Monitor::is_asked_to_play() &&
        !(enabled.hand_tracking && provides_hand_trackers(chain.get_proc_addr(), *handle))) {
        platform::log(
            LogLevel::kWarning,
            "the runtime does not offer XR_EXT_hand_tracking, so the app runs as if Barehand were absent");
        watcher.reset();
    }
    if (!watcher && (monitor::Monitor::is_asked_to_play() || platform::variable("BAREHAND_RECORD"))) {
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
