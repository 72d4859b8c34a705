#include "platform/discovery.h"

#include <sys/utsname.h>

#include "platform/posix/xdg.h"
#include "platform/system.h"

namespace barehand::platform {
namespace {

constexpr const char* kImplicitLayersDir = "openxr/1/api_layers/implicit.d";
constexpr const char* kUsualDataDirs = "/usr/local/share:/usr/share";

void add_users(Folders& folders, const char* xdg_variable, const char* below_home) {
    if (const auto folder = variable(xdg_variable)) {
        folders.emplace_back(*folder);
    } else if (const auto home = variable("HOME")) {
        folders.push_back(std::filesystem::path(*home) / below_home);
    }
}

}  // namespace

std::vector<ListedManifest> implicit_layer_manifests() {
    Folders folders;
    add_listed(folders, "XDG_CONFIG_DIRS", kUsualConfigDir);
    folders.emplace_back("/etc");
    add_listed(folders, "XDG_DATA_DIRS", kUsualDataDirs);
    add_users(folders, "XDG_DATA_HOME", ".local/share");

    std::vector<ListedManifest> manifests;
    for (const std::filesystem::path& folder : folders) {
        std::error_code absent;
        // Unsorted, as the loader takes them.
        for (const auto& entry : std::filesystem::directory_iterator(folder / kImplicitLayersDir, absent)) {
            if (entry.path().extension() == ".json") {
                manifests.push_back({entry.path()});
            }
        }
    }
    return manifests;
}

std::optional<std::filesystem::path> active_runtime_manifest() {
    if (const auto chosen = variable("XR_RUNTIME_JSON")) {
        return *chosen;
    }
    Folders folders;
    add_users(folders, "XDG_CONFIG_HOME", ".config");
    add_listed(folders, "XDG_CONFIG_DIRS", kUsualConfigDir);
    folders.emplace_back("/etc");
    utsname machine{};
    uname(&machine);
    for (const std::filesystem::path& folder : folders) {
        for (const std::string& architecture : {std::string(".") + machine.machine, std::string()}) {
            std::filesystem::path path = folder / "openxr/1" / ("active_runtime" + architecture + ".json");
            if (std::error_code unreadable; std::filesystem::exists(path, unreadable)) {
                return path;
            }
        }
    }
    return std::nullopt;
}

std::filesystem::path path_for_loader(const std::filesystem::path& file) { return file; }

std::filesystem::path layer_manifest_dir(InstallScope scope) {
    Folders folders;
    if (scope == InstallScope::kUser) {
        add_users(folders, "XDG_DATA_HOME", ".local/share");
    } else {
        // This is searched first, which puts the layer above any that supplies joints.
        folders.push_back(every_users_dir().parent_path());
    }
    return folders.empty() ? std::filesystem::path() : folders.front() / kImplicitLayersDir;
}

// The loader searches the folders themselves, so there is no list to keep.
void register_layer(InstallScope /*scope*/, AppKind /*apps*/, const std::filesystem::path& /*manifest*/,
                    const std::function<bool(const std::filesystem::path&)>& /*belongs_below*/) {}
void unregister_layer(InstallScope /*scope*/, AppKind /*apps*/, const std::filesystem::path& /*manifest*/) {}

void offer_layer_to_children(const LayerFiles& layer) {
    // Steam's container takes the host's layers in only when asked.
    constexpr const char* kSteamImportsLayers = "PRESSURE_VESSEL_IMPORT_OPENXR_1_LAYERS";
    const std::string data_dir = layer.data_dir.string();
    if (data_dir.find(':') != std::string::npos) {
        throw std::runtime_error("the OpenXR loader cannot search " + data_dir + ", as it has a ':' in it");
    }
    set_variable("XDG_DATA_DIRS", data_dir + ':' + variable("XDG_DATA_DIRS").value_or(kUsualDataDirs));
    set_variable(kSteamImportsLayers, variable(kSteamImportsLayers).value_or("1"));
}

void confine_to(const std::filesystem::path& folder, const LayerFiles& layer) {
    set_variable("XDG_CONFIG_HOME", (folder / "config").string());
    set_variable("XDG_CONFIG_DIRS", (folder / "system-config").string());
    set_variable("XDG_DATA_HOME", (folder / "data").string());
    set_variable("XDG_DATA_DIRS", layer.data_dir.string());
    set_variable("XDG_STATE_HOME", (folder / "state").string());
    set_variable("XDG_RUNTIME_DIR", (folder / "runtime").string());
}

// On this system, confine_to() sets only variables.
void end_confinement() {}

}  // namespace barehand::platform
