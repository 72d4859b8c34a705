#include "tools/cli/app/installation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/discovery.h"
#include "platform/system.h"
#include "tools/replay_runtime/control.h"

namespace barehand::app {

Installation Installation::of_this_command() {
    return {platform::executable_path().parent_path().parent_path()};
}

Isolation::Isolation(const Installation& installation, const std::vector<std::string>& runtime_quirks)
    : former_variables_(platform::all_variables()) {
    for (const auto& [name, value] : former_variables_) {
        if (name.starts_with("BAREHAND_") || name == "XR_ENABLE_API_LAYERS" || name == "XR_API_LAYER_PATH") {
            platform::unset_variable(name.c_str());
        }
    }
    platform::confine_to(folder(), {installation.layer_manifest(), installation.layer_data_dir()});
    platform::set_variable("XR_RUNTIME_JSON", installation.runtime_manifest().string());
    platform::set_variable(replay::kQuirksVariable, fmt::format("{}", fmt::join(runtime_quirks, ",")));
    platform::set_variable("BAREHAND_ENABLE", "1");
    platform::set_variable("BAREHAND_CONFIG_ONLY", "1");
}

Isolation::~Isolation() {
    platform::end_confinement();
    for (const auto& [name, value] : platform::all_variables()) {
        platform::unset_variable(name.c_str());
    }
    for (const auto& [name, value] : former_variables_) {
        platform::set_variable(name.c_str(), value);
    }
}

}  // namespace barehand::app
