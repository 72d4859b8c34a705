#include "layer/session/instance.h"

#include <cstdio>

#include "layer/runtime/hidden_extensions.h"
#include "layer/runtime/xr_structs.h"
#include "layer/session/reporter.h"
#include "platform/clock.h"

namespace barehand::layer {

Instance::Instance(XrInstance handle, PFN_xrGetInstanceProcAddr get_proc_addr,
                   const XrInstanceCreateInfo& app_info, const Extensions& enabled_below,
                   std::unique_ptr<link::Service> service, std::unique_ptr<settings::Watcher> watcher)
    : service_(std::move(service)), watcher_(std::move(watcher)), passes_through_(watcher_ == nullptr) {
    const auto look_up = [&](const char* name) {
        PFN_xrVoidFunction function = nullptr;
        return XR_SUCCEEDED(get_proc_addr(handle, name, &function)) ? function : nullptr;
    };
    runtime_.instance = handle;
    runtime_.enabled = enabled_below;
    runtime_.asked = extensions_in(app_info);
    runtime_.has_priority_overrides = enables(app_info, XR_EXT_ACTIVE_ACTION_SET_PRIORITY_EXTENSION_NAME);
    runtime_.xr.GetInstanceProcAddr = get_proc_addr;
#define BAREHAND_LOOK_UP(name) runtime_.xr.name = reinterpret_cast<PFN_xr##name>(look_up("xr" #name));
#define BAREHAND_LOOK_UP_HOOKED(name, kind, hook) BAREHAND_LOOK_UP(name)
    BAREHAND_HOOKED_CALLS(BAREHAND_LOOK_UP_HOOKED)
    BAREHAND_OTHER_CALLS(BAREHAND_LOOK_UP)
#undef BAREHAND_LOOK_UP_HOOKED
#undef BAREHAND_LOOK_UP
    if (passes_through()) {
        return;
    }
    runtime_.convert_clock = enabled_below.clock ? look_up(platform::kClockToRuntimeTime) : nullptr;
    runtime_.hand_paths = {runtime_.path("/user/hand/left"), runtime_.path("/user/hand/right")};
    if (enabled_below.eye_gaze) {
        runtime_.eye_profile = runtime_.path("/interaction_profiles/ext/eye_gaze_interaction");
        runtime_.reads_eyes = !runtime_.asked.eye_gaze || watcher_->current()->may_point_with_gaze();
    }
    try {
        if (const auto file = platform::variable(recording::kPlayVariable)) {
            player_.emplace(*file);
        }
        service_->start(enabled_below.data_source);
        watcher_->start([this](const settings::Settings& settings) { report_settings(*service_, settings); });
    } catch (const std::exception& failure) {
        give_up(failure.what());
    }
}

void Instance::give_up(const char* reason) noexcept {
    if (!passes_through_.exchange(true)) {
        // No allocation: running out of memory may be the reason.
        std::array<char, 400> text{};
        std::snprintf(text.data(), text.size(),
                      "internal failure (%.300s); passing every call through from now on", reason);
        report_failure(*service_, text.data());
    }
}

}  // namespace barehand::layer
