#include "layer/creation.h"

#include <fmt/format.h>
#include <openxr/openxr_loader_negotiation.h>

#include "layer/instance.h"
#include "layer/registry.h"
#include "layer/xr_structs.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/system.h"

namespace barehand::layer {
namespace {

using platform::LogLevel;

/// The layers below this one. If the manifest is installed twice, the loader lists this layer again further
/// down; those entries are spliced out, so that the hands are filtered once.
class ChainBelow {
public:
    explicit ChainBelow(const XrApiLayerCreateInfo& given) : info_(given) {
        for (const XrApiLayerNextInfo* link = given.nextInfo; link != nullptr; link = link->next) {
            if (links_.empty() || std::string_view(link->layerName) != kLayerName) {
                links_.push_back(*link);
            } else {
                links_.back().nextGetInstanceProcAddr = link->nextGetInstanceProcAddr;
                links_.back().nextCreateApiLayerInstance = link->nextCreateApiLayerInstance;
            }
        }
        for (std::size_t index = 0; index < links_.size(); ++index) {
            links_[index].next = index + 1 < links_.size() ? &links_[index + 1] : nullptr;
        }
        info_.nextInfo = links_.front().next;
    }

    XrResult create(const XrInstanceCreateInfo& info, XrInstance* handle) const {
        return links_.front().nextCreateApiLayerInstance(&info, &info_, handle);
    }

    [[nodiscard]] PFN_xrGetInstanceProcAddr get_proc_addr() const {
        return links_.front().nextGetInstanceProcAddr;
    }

    [[nodiscard]] std::string names() const {
        std::string names;
        for (const XrApiLayerNextInfo& link : std::span(links_).subspan(1)) {
            names += fmt::format("{}{}", names.empty() ? "" : ", ", link.layerName);
        }
        return names.empty() ? "none" : names;
    }

private:
    XrApiLayerCreateInfo info_;
    std::vector<XrApiLayerNextInfo> links_;
};

/// Asking the runtime which extensions it has is unreliable from here, and a refusal does not say which one
/// it lacks. So this tries subsets of the optional ones, most useful first, and at last the app's own list.
XrResult create_with_extensions(const ChainBelow& chain, const XrInstanceCreateInfo& app_info,
                                XrInstance* handle, Extensions& enabled) {
    constexpr std::array kOptional{XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME,
                                   XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME,
                                   platform::kClockExtension};
    std::vector<std::vector<const char*>> tried;
    for (unsigned subset = 1U << kOptional.size(); subset-- > 0;) {
        std::vector<const char*> names(app_info.enabledExtensionNames,
                                       app_info.enabledExtensionNames + app_info.enabledExtensionCount);
        const auto add = [&](const char* name) {
            if (!enables(app_info, name)) {
                names.push_back(name);
            }
        };
        add(XR_EXT_HAND_TRACKING_EXTENSION_NAME);
        for (std::size_t index = 0; index < kOptional.size(); ++index) {
            if ((subset >> index & 1U) != 0) {
                add(kOptional[index]);
            }
        }
        if (names.size() == app_info.enabledExtensionCount ||
            std::find(tried.begin(), tried.end(), names) != tried.end()) {
            continue;
        }
        XrInstanceCreateInfo info = app_info;
        info.enabledExtensionNames = names.data();
        info.enabledExtensionCount = static_cast<uint32_t>(names.size());
        tried.push_back(names);
        const XrResult result = chain.create(info, handle);
        if (XR_SUCCEEDED(result)) {
            enabled = extensions_in(info);
            return result;
        }
        if (result != XR_ERROR_EXTENSION_NOT_PRESENT) {
            break;
        }
    }
    enabled = extensions_in(app_info);
    return chain.create(app_info, handle);
}

std::string application_name(const XrInstanceCreateInfo& info) {
    const auto& name = info.applicationInfo.applicationName;
    return {std::begin(name), std::find(std::begin(name), std::end(name), '\0')};
}

/// Null where the layer is switched off for this app.
std::unique_ptr<settings::Watcher> settings_for(const XrInstanceCreateInfo& info, const ChainBelow& chain) {
    if (!platform::variable_is_on("BAREHAND_ENABLE")) {
        return nullptr;
    }
    try {
        platform::log(LogLevel::kInfo,
                      fmt::format("Barehand {} in \"{}\" ({}); layers below: {}", BAREHAND_VERSION,
                                  application_name(info), platform::program_name(), chain.names()));
        auto watcher = std::make_unique<settings::Watcher>(settings::origins_for(application_name(info)));
        if (watcher->current()->enabled()) {
            watcher->start();
            return watcher;
        }
        platform::log(LogLevel::kInfo, "\"enabled\" is false for this app; passing every call through");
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
    Extensions enabled = extensions_in(info);
    const XrResult result =
        watcher ? create_with_extensions(chain, info, handle, enabled) : chain.create(info, handle);
    if (XR_FAILED(result)) {
        return result;
    }
    if (watcher && !(enabled.hand_tracking && provides_hand_trackers(chain.get_proc_addr(), *handle))) {
        platform::log(
            LogLevel::kWarning,
            "the runtime does not offer XR_EXT_hand_tracking, so the app runs as if Barehand were absent");
        watcher.reset();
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
