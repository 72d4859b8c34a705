#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "platform/system.h"
#include "tools/cli/setup/app_switch.h"
#include "tools/cli/setup/doctor.h"

namespace barehand::cli {
namespace {

using platform::InstallScope;

struct Rival {
    std::string_view layer;
    std::string_view title;
};

/// Layers that also make controllers from hands.
constexpr std::array kRivals{Rival{"XR_APILAYER_FREDEMMOTT_HandTrackedCockpitClicking", "HTCC"},
                             Rival{"XR_APILAYER_MBUCCHIA_toolkit", "OpenXR Toolkit"},
                             Rival{"XR_APILAYER_NOVENDOR_hand_to_controller", "OpenXR Hand-To-Controller"}};

std::string advise_install(InstallScope scope) {
    return scope == InstallScope::kUser
               ? "Run `barehand install`."
               : fmt::format("Run `barehand install --system` {}.", platform::kWithSystemRights);
}

bool is_usable_barehand(const FoundLayer& layer) {
    return layer.is_barehand() && !layer.lacks_library && !layer.switched_off;
}

bool serves_enabled_apps(const FoundLayer& layer) {
    return is_usable_barehand(layer) && layer.enable_variable.empty();
}

bool serves_opted_in_apps(const FoundLayer& layer) {
    return is_usable_barehand(layer) && !layer.enable_variable.empty();
}

void check_each_manifest(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis) {
    for (const FoundLayer& layer : layers) {
        const std::string manifest = layer.manifest.string();
        if (layer.name.empty()) {
            diagnosis.push_back({Finding::kWarning, "manifest-bad", manifest + " is not a layer's manifest",
                                 "Remove it, or install what it belongs to again."});
        } else if (layer.is_barehand() && layer.lacks_library) {
            diagnosis.push_back(
                {Finding::kProblem, "layer-library-missing",
                 fmt::format("{} names {}, which is missing", manifest, layer.library.string()),
                 "If you moved Barehand, run `barehand install` again. Otherwise remove that manifest."});
        } else if (layer.is_barehand() && layer.switched_off) {
            diagnosis.push_back({Finding::kProblem, "layer-disabled",
                                 manifest + " is switched off in the list of layers",
                                 "Run `barehand install` again."});
        }
    }
}

/// Only a manifest of today's keeps an app that cannot load the layer from failing.
void check_own_manifests(Diagnosis& diagnosis) {
    for (const auto scope : {InstallScope::kUser, InstallScope::kSystem}) {
        if (platform::layer_manifest_dir(scope).empty()) {
            continue;
        }
        for (const OwnManifest& own : {OwnManifest::opt_in(scope), OwnManifest::for_enabled_apps(scope)}) {
            if (own.is_outdated()) {
                diagnosis.push_back(
                    {Finding::kWarning, "manifest-outdated",
                     own.path().string() + " is from another release, and may stop 32-bit apps from starting",
                     advise_install(scope)});
            }
        }
    }
}

void check_copies(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis) {
    std::vector<std::string> manifests;
    std::optional<std::string> other_copy;
    for (const FoundLayer& layer : layers) {
        if (serves_opted_in_apps(layer)) {
            manifests.push_back(layer.manifest.string());
        }
        if (is_usable_barehand(layer) && !layer.is_this_copy() && !other_copy) {
            other_copy = layer.manifest.string();
        }
    }
    if (manifests.empty()) {
        diagnosis.push_back({Finding::kNote, "layer-not-installed",
                             "Not installed, so BAREHAND_ENABLE=1 alone does nothing",
                             "Run `barehand install`. `barehand enable` works without it."});
    } else if (manifests.size() == 1) {
        diagnosis.push_back({Finding::kOk, "layer-found", "Found: " + manifests.front()});
    } else {
        diagnosis.push_back(
            {Finding::kWarning, "layer-doubled",
             fmt::format("Listed {} times: {}", manifests.size(), fmt::join(manifests, ", ")),
             "Only the first does any work. Remove the others with `barehand uninstall`, or with their "
             "package."});
    }
    if (other_copy) {
        diagnosis.push_back({Finding::kWarning, "layer-other-copy",
                             *other_copy + " names another copy of Barehand than this command's",
                             "Remove that copy, or use its own command."});
    }
}

void check_switches(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis) {
    if (platform::variable_is_set("BAREHAND_DISABLE")) {
        diagnosis.push_back({Finding::kProblem, "layer-disabled",
                             "BAREHAND_DISABLE is set, so no app loads the layer",
                             "Unset it; even 0 counts as set."});
    } else if (platform::variable_is_set("BAREHAND_ENABLE") && !platform::variable_is_on("BAREHAND_ENABLE")) {
        diagnosis.push_back({Finding::kProblem, "layer-disabled",
                             "BAREHAND_ENABLE is off or empty, so the layer does nothing",
                             "Unset it, or set it to 1."});
    }
    const std::vector<std::string> apps = enabled_apps();
    const bool reaches_them = std::any_of(layers.begin(), layers.end(), serves_enabled_apps);
    if (!apps.empty() && reaches_them) {
        diagnosis.push_back(
            {Finding::kOk, "apps-enabled", fmt::format("Enabled in: {}", fmt::join(apps, ", "))});
    } else if (!apps.empty()) {
        diagnosis.push_back(
            {Finding::kProblem, "apps-unreached",
             fmt::format("Enabled in {}, but no manifest loads the layer there", fmt::join(apps, ", ")),
             advise_install(needs_manifest_for_enabled_apps(InstallScope::kUser) ? InstallScope::kUser
                                                                                 : InstallScope::kSystem)});
    } else if (!platform::variable_is_on("BAREHAND_ENABLE")) {
        diagnosis.push_back({Finding::kNote, "apps-none", "The layer stays off until an app is opted in",
                             "Start it with `barehand run -- APP`, or run `barehand enable APP` once."});
    }
}

void check_neighbours(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis) {
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        if (!layer->would_load() || layer->is_barehand()) {
            continue;
        }
        if (layer->supplies_joints && std::none_of(layers.begin(), layer, is_usable_barehand) &&
            std::any_of(layer, layers.end(), serves_opted_in_apps)) {
            diagnosis.push_back(
                {Finding::kProblem, "layer-below-joints",
                 fmt::format("Barehand is below {} ({}), and cannot see the joints that it supplies",
                             layer->name, layer->manifest.string()),
                 advise_install(InstallScope::kSystem)});
        } else if (layer->supplies_joints && std::none_of(layers.begin(), layer, serves_enabled_apps) &&
                   std::any_of(layer, layers.end(), serves_enabled_apps)) {
            diagnosis.push_back(
                {Finding::kProblem, "layer-below-joints",
                 fmt::format("In apps that are on only by `barehand enable`, Barehand is "
                             "below {}, and cannot see the joints that it supplies",
                             layer->name),
                 fmt::format("Run `barehand enable APP --system` {}.", platform::kWithSystemRights)});
        }
        for (const Rival& rival : kRivals) {
            if (layer->name == rival.layer) {
                diagnosis.push_back(
                    {Finding::kWarning, "layer-rival",
                     fmt::format("{} ({}) can also make controllers from hands", rival.title,
                                 layer->manifest.string()),
                     fmt::format("Switch off its hand tracking, or set {}=1 for apps that use Barehand.",
                                 layer->disable_variable)});
            }
        }
    }
}

}  // namespace

void check_layers(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis) {
    check_copies(layers, diagnosis);
    check_each_manifest(layers, diagnosis);
    check_own_manifests(diagnosis);
    check_switches(layers, diagnosis);
    check_neighbours(layers, diagnosis);
}

}  // namespace barehand::cli
