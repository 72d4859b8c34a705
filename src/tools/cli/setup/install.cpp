#include <fmt/format.h>

#include <algorithm>

#include "tools/cli/app/installation.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/app_switch.h"
#include "tools/cli/setup/manifests.h"
#include "tools/cli/setup/setup.h"

namespace barehand::cli {
namespace {

std::vector<FoundLayer> opt_in_copies() {
    std::vector<FoundLayer> layers = find_layers();
    std::erase_if(layers, [](const FoundLayer& layer) {
        return !layer.is_barehand() || layer.enable_variable.empty();
    });
    return layers;
}

}  // namespace

void install(platform::InstallScope scope) {
    const bool for_user = scope == platform::InstallScope::kUser;
    const OwnManifest manifest = OwnManifest::opt_in(scope);
    const std::vector<FoundLayer> copies = opt_in_copies();
    const auto present = std::find_if(copies.begin(), copies.end(), [](const FoundLayer& copy) {
        return copy.is_this_copy() && !copy.switched_off;
    });
    // A system manifest is written even if a package has one, because it comes earlier in the loader's search
    // order.
    if (for_user && present != copies.end() && !manifest.is_outdated()) {
        print_line("Already installed: " + present->manifest.string());
    } else {
        manifest.write();
        print_line("Installed: " + manifest.path().string());
        print_line(fmt::format("It points into {}; if you move that folder, install again.",
                               app::Installation::of_this_command().prefix.string()));
    }
    if (needs_manifest_for_enabled_apps(scope)) {
        OwnManifest::for_enabled_apps(scope).write();
    }
    print_line("Turn it on in an app with `barehand enable APP`, or with BAREHAND_ENABLE=1.");
    for (const FoundLayer& copy : opt_in_copies()) {
        if (!copy.is_this_copy() && !copy.lacks_library) {
            print_diagnostic("warning",
                             fmt::format("{} lists another copy of Barehand; apps get whichever comes first",
                                         copy.manifest.string()));
        }
    }
}

void uninstall(platform::InstallScope scope) {
    bool removed_any = false;
    for (const OwnManifest& manifest : {OwnManifest::opt_in(scope), OwnManifest::for_enabled_apps(scope)}) {
        if (manifest.remove()) {
            print_line("Removed: " + manifest.path().string());
            removed_any = true;
        }
    }
    if (!removed_any) {
        print_line("Nothing to remove.");
    }
    const std::filesystem::path systems_dir = platform::layer_manifest_dir(platform::InstallScope::kSystem);
    for (const FoundLayer& copy : find_layers()) {
        if (copy.is_barehand()) {
            const bool is_systems = copy.manifest.parent_path() == systems_dir;
            print_line(fmt::format("Still listed by {}{}", copy.manifest.string(),
                                   is_systems ? ", which `barehand uninstall --system` removes" : ""));
        }
    }
}

}  // namespace barehand::cli
