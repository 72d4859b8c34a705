#pragma once

#include <map>
#include <string>

#include "platform/clock.h"
#include "platform/system.h"
#include "tools/cli/app/app.h"

// What an app in a Sandbox needs to run on the Monado that monado.py has started.
namespace barehand::test {

/// Ask before the sandbox is made.
inline std::map<std::string, std::string> monado_variables() {
    return {{"XR_RUNTIME_JSON", "/usr/share/openxr/1/openxr_monado.json"},
            {"XDG_RUNTIME_DIR", platform::variable("XDG_RUNTIME_DIR").value()},
            {"OXR_NO_PRINTING", "1"}};
}

/// A headless session on Monado has no frame times. The app must have enabled platform::kClockExtension.
inline XrTime present_time(const app::App& app) {
    using Convert = XrResult(XRAPI_PTR*)(XrInstance, const platform::ClockReading*, XrTime*);
    PFN_xrVoidFunction convert = nullptr;
    app::check(xrGetInstanceProcAddr(app.instance, platform::kClockToRuntimeTime, &convert));
    const platform::ClockReading reading = platform::read_clock();
    XrTime time = 0;
    app::check(reinterpret_cast<Convert>(convert)(app.instance, &reading, &time));
    return time;
}

}  // namespace barehand::test
