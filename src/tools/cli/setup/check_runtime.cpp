#include <fmt/format.h>

#include <algorithm>

#include "platform/process.h"
#include "platform/system.h"
#include "tools/cli/app/app.h"
#include "tools/cli/setup/doctor.h"

namespace barehand::cli {
namespace {

/// An instance with no session, which any runtime allows. Throws app::CallFailed.
class BareInstance {
public:
    BareInstance() {
        const char* extension = XR_EXT_HAND_TRACKING_EXTENSION_NAME;
        XrInstanceCreateInfo info{XR_TYPE_INSTANCE_CREATE_INFO};
        info.applicationInfo = {"barehand-doctor", 0, "", 0, XR_API_VERSION_1_0};
        info.enabledExtensionNames = &extension;
        info.enabledExtensionCount = 1;
        const auto create = function<PFN_xrCreateInstance>("xrCreateInstance");
        XrResult result = create(&info, &handle_);
        has_extension = result != XR_ERROR_EXTENSION_NOT_PRESENT;
        if (!has_extension) {
            info.enabledExtensionCount = 0;
            result = create(&info, &handle_);
        }
        app::check(result, "xrCreateInstance");
        destroy_ = function<PFN_xrDestroyInstance>("xrDestroyInstance");
    }
    BareInstance(const BareInstance&) = delete;
    BareInstance& operator=(const BareInstance&) = delete;
    ~BareInstance() { destroy_(handle_); }

    bool has_extension = false;

    [[nodiscard]] std::string runtime_name() const {
        XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
        app::check(function<PFN_xrGetInstanceProperties>("xrGetInstanceProperties")(handle_, &properties),
                   "xrGetInstanceProperties");
        const XrVersion version = properties.runtimeVersion;
        return fmt::format("{} {}.{}.{}", properties.runtimeName, XR_VERSION_MAJOR(version),
                           XR_VERSION_MINOR(version), XR_VERSION_PATCH(version));
    }

    /// The headset's name, and whether it tracks hands.
    [[nodiscard]] std::pair<std::string, bool> headset() const {
        const XrSystemGetInfo wanted{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
        XrSystemId system = XR_NULL_SYSTEM_ID;
        app::check(function<PFN_xrGetSystem>("xrGetSystem")(handle_, &wanted, &system), "xrGetSystem");
        XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
        XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
        app::check(function<PFN_xrGetSystemProperties>("xrGetSystemProperties")(handle_, system, &properties),
                   "xrGetSystemProperties");
        return {properties.systemName, hands.supportsHandTracking != XR_FALSE};
    }

private:
    template <typename Function>
    Function function(const char* name) const {
        PFN_xrVoidFunction found = nullptr;
        app::check(xrGetInstanceProcAddr(handle_, name, &found), name);
        return reinterpret_cast<Function>(found);
    }

    XrInstance handle_ = XR_NULL_HANDLE;
    PFN_xrDestroyInstance destroy_ = nullptr;
};

Finding check_hands(const BareInstance& instance) {
    if (!instance.has_extension) {
        return {Finding::kProblem, "hands-not-offered", "It does not offer XR_EXT_hand_tracking",
                "Switch on hand tracking in the runtime or streaming app, or use a runtime that has it."};
    }
    try {
        const auto [name, tracks_hands] = instance.headset();
        if (tracks_hands) {
            return {Finding::kOk, "hands-tracked", name + " tracks hands"};
        }
        return {Finding::kProblem, "hands-not-tracked", name + " does not track hands",
                "Switch on hand tracking in the headset's settings and in the streaming app, then connect "
                "again."};
    } catch (const app::CallFailed& failure) {
        return {Finding::kProblem, "headset-missing", fmt::format("It has no headset: {}", failure.what()),
                "Connect the headset and wake it, then try again."};
    }
}

/// The loader may skip a library that it cannot load, or fail the app.
bool loads_into_an_app(const FoundLayer& layer) {
    platform::unset_variable("BAREHAND_DISABLE");
    platform::set_variable("BAREHAND_ENABLE", "0");  // loaded, but idle, so it is not listed as an app
    try {
        const BareInstance instance;
        return platform::is_library_loaded(layer.library);
    } catch (const app::CallFailed&) {
        return false;
    }
}

}  // namespace

void check_runtime(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis) {
    const std::optional<std::filesystem::path> manifest = platform::active_runtime_manifest();
    std::error_code absent;
    const std::filesystem::path target = std::filesystem::canonical(manifest.value_or(""), absent);
    if (absent) {
        diagnosis.push_back(
            {Finding::kProblem, "runtime-missing",
             manifest ? fmt::format("The active runtime, {}, is missing", manifest->string())
                      : "No OpenXR runtime is active",
             "Start your runtime and make it the active one, or set XR_RUNTIME_JSON to its manifest."});
        return;
    }
    platform::set_variable("BAREHAND_DISABLE", "1");
    platform::set_variable("OXR_NO_PRINTING", "1");  // or Monado buries the findings under its own notes
    try {
        const BareInstance instance;
        diagnosis.push_back({Finding::kOk, "runtime-active",
                             fmt::format("{} ({})", instance.runtime_name(), target.string())});
        diagnosis.push_back(check_hands(instance));
    } catch (const app::CallFailed& failure) {
        diagnosis.push_back({Finding::kProblem, "runtime-not-running",
                             fmt::format("{} does not answer: {}", target.string(), failure.what()),
                             "Start the runtime and connect the headset, then try again."});
        return;
    }
    const auto layer = std::find_if(layers.begin(), layers.end(), [](const FoundLayer& found) {
        return found.is_barehand() && !found.lacks_library && !found.switched_off;
    });
    if (layer != layers.end() && !loads_into_an_app(*layer)) {
        diagnosis.push_back({Finding::kProblem, "layer-not-loading",
                             "The loader cannot load " + layer->library.string(),
                             "Install Barehand again, from a package made for this system."});
    }
}

}  // namespace barehand::cli
