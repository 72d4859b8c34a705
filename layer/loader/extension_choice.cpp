// Runtimes print each xrCreateInstance that they refuse, so the first list of extensions tried should
// succeed.
#include "layer/loader/extension_choice.h"

#include <algorithm>
#include <initializer_list>
#include <set>

#include "layer/runtime/hidden_extensions.h"
#include "platform/clock.h"

namespace barehand::layer {
namespace {

using ExtensionNames = std::vector<const char*>;
using OfferedNames = std::set<std::string, std::less<>>;

constexpr const char* kHandTracking = XR_EXT_HAND_TRACKING_EXTENSION_NAME;
constexpr const char* kDataSource = XR_EXT_HAND_TRACKING_DATA_SOURCE_EXTENSION_NAME;
constexpr const char* kHandAim = XR_FB_HAND_TRACKING_AIM_EXTENSION_NAME;

/// The loader asks the runtime the same way, so every runtime answers. The layers between are skipped:
/// they need not answer before there is an instance, and some crash.
OfferedNames offered_by_runtime(const ChainBelow& chain) {
    PFN_xrVoidFunction function = nullptr;
    chain.runtime_get_proc_addr()(XR_NULL_HANDLE, "xrEnumerateInstanceExtensionProperties", &function);
    const auto enumerate = reinterpret_cast<PFN_xrEnumerateInstanceExtensionProperties>(function);
    uint32_t count = 0;
    if (enumerate == nullptr || XR_FAILED(enumerate(nullptr, 0, &count, nullptr))) {
        return {};
    }
    std::vector<XrExtensionProperties> extensions(count, {XR_TYPE_EXTENSION_PROPERTIES});
    OfferedNames names;
    if (XR_SUCCEEDED(enumerate(nullptr, count, &count, extensions.data()))) {
        for (const XrExtensionProperties& extension : extensions) {
            names.emplace(extension.extensionName);
        }
    }
    return names;
}

ExtensionNames with(ExtensionNames names, std::initializer_list<const char*> more) {
    for (const char* name : more) {
        if (std::find(names.begin(), names.end(), std::string_view(name)) == names.end()) {
            names.push_back(name);
        }
    }
    return names;
}

ExtensionNames with_offered(ExtensionNames names, const OfferedNames& offered,
                            std::initializer_list<const char*> wanted) {
    for (const char* name : wanted) {
        if (offered.contains(name)) {
            names = with(std::move(names), {name});
        }
    }
    return names;
}

/// The app's own lists, best first. The manifest offers aim to the app, so nothing below need have it.
std::vector<ExtensionNames> plain_lists(const ChainBelow& chain, const ExtensionNames& asked,
                                        const ExtensionNames& without_aim) {
    if (asked == without_aim || (!chain.has_layers() && !offered_by_runtime(chain).contains(kHandAim))) {
        return {without_aim};
    }
    return {asked, without_aim};
}

/// The lists that include hand tracking, best first.
std::vector<ExtensionNames> lists_with_hands(const ChainBelow& chain, const ExtensionNames& needed,
                                             Tracking wanted) {
    const OfferedNames offered = offered_by_runtime(chain);
    const ExtensionNames least = with(needed, {kHandTracking});
    ExtensionNames base =
        with_offered(least, offered, {platform::kClockExtension, XR_EXT_USER_PRESENCE_EXTENSION_NAME});
    if (wanted == Tracking::kHandsAndEyes) {
        base = with_offered(base, offered, {XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME});
    }
    if (offered.contains(kHandTracking)) {
        // A layer that takes hand tracking over may keep it from the runtime, which then refuses its add-ons.
        return {with_offered(base, offered, {kDataSource, kHandAim}), base};
    }
    if (chain.has_layers() || offered.empty()) {
        // A layer may supply hands, as Ultraleap's does. Then, or without a list from the runtime, each is
        // tried.
        return {with(base, {kDataSource, kHandAim}), with(base, {kDataSource}), with(base, {kHandAim}), base};
    }
    return {};
}

}  // namespace

XrResult create_with_extensions(const ChainBelow& chain, const XrInstanceCreateInfo& app_info,
                                Tracking wanted, XrInstance* handle, Extensions& enabled) {
    const ExtensionNames asked(app_info.enabledExtensionNames,
                               app_info.enabledExtensionNames + app_info.enabledExtensionCount);
    ExtensionNames without_aim = asked;
    std::erase(without_aim, std::string_view(kHandAim));

    XrResult result = XR_ERROR_EXTENSION_NOT_PRESENT;
    std::set<ExtensionNames> tried;
    const auto is_accepted = [&](const ExtensionNames& names) {
        if (tried.insert(names).second) {
            XrInstanceCreateInfo info = app_info;
            info.enabledExtensionNames = names.data();
            info.enabledExtensionCount = static_cast<uint32_t>(names.size());
            enabled = extensions_in(info);
            result = chain.create(info, handle);
        }
        return XR_SUCCEEDED(result);
    };

    const auto lists = wanted != Tracking::kNothing ? lists_with_hands(chain, without_aim, wanted)
                                                    : std::vector<ExtensionNames>();
    for (const ExtensionNames& names : lists) {
        // Any refusal may be due to the additions: Khronos's validation layer gives another code for a
        // missing extension. But a runtime that cannot start may be slow to say so, so then only the last is
        // tried.
        const bool is_worth_trying = result == XR_ERROR_EXTENSION_NOT_PRESENT || &names == &lists.back();
        if (is_worth_trying && is_accepted(names)) {
            return result;
        }
    }
    for (const ExtensionNames& names : plain_lists(chain, asked, without_aim)) {
        if (is_accepted(names)) {
            break;
        }
    }
    return result;
}

}  // namespace barehand::layer
