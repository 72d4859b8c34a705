#include "tools/cli/live/layer_switch.h"

#include "platform/discovery.h"
#include "platform/system.h"
#include "tools/cli/common/failure.h"

namespace barehand::cli {

void switch_layer_on(const app::Installation& installation) {
    for (const auto& part : {installation.layer(), installation.layer_data_dir()}) {
        if (!std::filesystem::exists(part)) {
            throw Failure(kCannotWork, part.string() + " is missing; build or install Barehand again");
        }
    }
    platform::offer_layer_to_children({installation.layer_manifest(), installation.layer_data_dir()});
    platform::set_variable("BAREHAND_ENABLE", "1");
    if (platform::variable_is_set("BAREHAND_DISABLE")) {
        print_diagnostic("warning", "BAREHAND_DISABLE is set, so the layer stays off");
    }
}

}  // namespace barehand::cli
