#include "cli/layer_switch.h"

#include <fmt/format.h>

#include "cli/failure.h"
#include "platform/process.h"
#include "platform/system.h"

namespace barehand::cli {
namespace {

// What the loader searches when XDG_DATA_DIRS is unset.
constexpr const char* kUsualDataDirs = "/usr/local/share:/usr/share";
// Steam's container takes the host's layers in only when asked.
constexpr const char* kSteamImportsLayers = "PRESSURE_VESSEL_IMPORT_OPENXR_1_LAYERS";

}  // namespace

void switch_layer_on(const app::Installation& installation) {
    for (const auto& part : {installation.layer(), installation.layer_data_dir()}) {
        if (!std::filesystem::exists(part)) {
            throw Failure(kCannotWork, part.string() + " is missing; build or install Barehand again");
        }
    }
    const std::string data_dir = installation.layer_data_dir().string();
    if (data_dir.find(platform::kPathListSeparator) != std::string::npos) {
        throw Failure(kCannotWork, fmt::format("the OpenXR loader cannot search {}, as it has a '{}' in it",
                                               data_dir, platform::kPathListSeparator));
    }
    platform::set_variable("XDG_DATA_DIRS", data_dir + platform::kPathListSeparator +
                                                platform::variable("XDG_DATA_DIRS").value_or(kUsualDataDirs));
    platform::set_variable(kSteamImportsLayers, platform::variable(kSteamImportsLayers).value_or("1"));
    platform::set_variable("BAREHAND_ENABLE", "1");
    if (platform::all_variables().contains("BAREHAND_DISABLE")) {
        complain("warning", "BAREHAND_DISABLE is set, so the layer stays off");
    }
}

}  // namespace barehand::cli
