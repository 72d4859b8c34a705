#include "tools/cli/setup/manifests.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "platform/system.h"
#include "settings/managed_file.h"
#include "tools/cli/app/installation.h"
#include "tools/cli/common/failure.h"

namespace barehand::cli {
namespace {

using platform::AppKind;

constexpr const char* kShimFile = "libbarehand_shim.so";
constexpr const char* kLayer32File = "barehand_layer_32.dll";
constexpr const char* kMarkKey = "written_by";
constexpr const char* kMark = "the barehand command";

/// The member, or null if it is absent or `json` is not an object.
const nlohmann::json& member_of(const nlohmann::json& json, const char* key) {
    static const nlohmann::json none;
    return json.contains(key) ? json[key] : none;
}

std::string text_at(const nlohmann::json& json, const char* key) {
    const nlohmann::json& member = member_of(json, key);
    return member.is_string() ? member.get<std::string>() : "";
}

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code absent;
    return std::filesystem::equivalent(first, second, absent);
}

FoundLayer read_manifest(const platform::ListedManifest& listed) {
    const nlohmann::json file = settings::read_json_file(listed.path);
    const nlohmann::json& layer = member_of(file, "api_layer");
    FoundLayer found{.manifest = listed.path,
                     .name = text_at(layer, "name"),
                     .library = text_at(layer, "library_path"),
                     .switched_off = listed.switched_off,
                     .enable_variable = text_at(layer, "enable_environment"),
                     .disable_variable = text_at(layer, "disable_environment")};
    // A library name without a folder is found by the system's search path, so it cannot be checked here.
    if (std::error_code unreadable; found.library.has_parent_path()) {
        found.library = listed.path.parent_path() / found.library;
        found.lacks_library = !std::filesystem::exists(found.library, unreadable);
    }
    if (std::error_code unreadable; found.library.filename() == kShimFile && !found.lacks_library) {
        found.library = found.library.parent_path().parent_path().parent_path() / BAREHAND_LAYER_FILE;
        found.lacks_library = !std::filesystem::exists(found.library, unreadable);
    }
    const nlohmann::json& extensions = member_of(layer, "instance_extensions");
    found.supplies_joints =
        found.name == "XR_APILAYER_ULTRALEAP_hand_tracking" ||
        std::any_of(extensions.begin(), extensions.end(), [](const nlohmann::json& extension) {
            return text_at(extension, "name") == "XR_EXT_hand_tracking";
        });
    return found;
}

bool supplies_joints(const std::filesystem::path& manifest) {
    return read_manifest({manifest}).supplies_joints;
}

bool is_as_written(const std::filesystem::path& manifest) {
    return text_at(settings::read_json_file(manifest), kMarkKey) == kMark;
}

/// The library that the loader should open for each kind of app that this installation supports.
std::map<AppKind, std::filesystem::path> own_libraries() {
    const auto installation = app::Installation::of_this_command();
    const std::filesystem::path manifest = installation.layer_manifest();
    const std::string named =
        text_at(member_of(settings::read_json_file(manifest), "api_layer"), "library_path");
    const std::filesystem::path native = (manifest.parent_path() / named).lexically_normal();
    if (named.empty() || !std::filesystem::exists(native) || !std::filesystem::exists(installation.layer())) {
        throw Failure(kCannotWork, fmt::format("a part of {} is missing; build or unpack Barehand again",
                                               installation.private_dir().string()));
    }
    std::map<AppKind, std::filesystem::path> libraries{{AppKind::kNative, native}};
    if (const auto twin = installation.private_dir() / kLayer32File; std::filesystem::exists(twin)) {
        libraries[AppKind::k32Bit] = twin;
    }
    return libraries;
}

}  // namespace

bool FoundLayer::is_this_copy() const {
    return is_same_file(library, app::Installation::of_this_command().layer());
}

bool FoundLayer::would_load() const {
    return !name.empty() && !lacks_library && !switched_off &&
           !platform::variable_is_set(disable_variable.c_str()) &&
           (enable_variable.empty() || platform::variable_is_set(enable_variable.c_str()));
}

std::vector<FoundLayer> find_layers() {
    const auto installation = app::Installation::of_this_command();
    std::vector<FoundLayer> layers;
    for (const platform::ListedManifest& listed : platform::implicit_layer_manifests()) {
        if (FoundLayer layer = read_manifest(listed);
            !is_same_file(listed.path, installation.layer_manifest()) &&
            layer.library.filename() != kLayer32File) {
            layers.push_back(std::move(layer));
        }
    }
    return layers;
}

void refuse_change(platform::InstallScope scope, const std::string& cause) {
    throw Failure(kCannotWork, scope == platform::InstallScope::kUser
                                   ? cause
                                   : fmt::format("{}; run this {}", cause, platform::kWithSystemRights));
}

// These names differ from that of a package's manifest, which may be in the same folder.
OwnManifest OwnManifest::opt_in(platform::InstallScope scope) { return {scope, "barehand-installed", false}; }

OwnManifest OwnManifest::for_enabled_apps(platform::InstallScope scope) {
    return {scope, "barehand-enabled-apps", true};
}

OwnManifest::OwnManifest(platform::InstallScope scope, const char* stem, bool always_loads)
    : scope_(scope), folder_(platform::layer_manifest_dir(scope)), stem_(stem), always_loads_(always_loads) {
    if (folder_.empty()) {
        throw Failure(kCannotWork, "there is no home folder to keep the layer's manifest in");
    }
}

std::filesystem::path OwnManifest::path(AppKind apps) const {
    return folder_ / (stem_ + (apps == AppKind::k32Bit ? "-32.json" : ".json"));
}

std::string OwnManifest::text(const std::filesystem::path& library) const {
    const auto installation = app::Installation::of_this_command();
    nlohmann::json manifest = settings::read_json_file(installation.layer_manifest());
    manifest[kMarkKey] = kMark;
    nlohmann::json& layer = manifest["api_layer"];
    layer["library_path"] = platform::path_for_loader(library).string();
    if (always_loads_) {
        layer.erase("enable_environment");
        // This manifest loads in every app, so it must not advertise extensions to apps for which the layer
        // is off.
        layer.erase("instance_extensions");
    }
    try {
        return manifest.dump(4) + "\n";
    } catch (const nlohmann::json::type_error&) {
        throw Failure(kCannotWork,
                      installation.prefix.string() + ": a manifest cannot hold a name that is not UTF-8");
    }
}

bool OwnManifest::is_outdated() const {
    const FoundLayer found = read_manifest({path()});
    if (!is_as_written(path()) || found.lacks_library || !found.is_this_copy()) {
        return false;
    }
    return std::ranges::any_of(own_libraries(), [&](const auto& entry) {
        return settings::read_json_file(path(entry.first)).dump(4) + "\n" != text(entry.second);
    });
}

void OwnManifest::write() const {
    const auto libraries = own_libraries();
    for (const auto& [apps, library] : libraries) {
        if (std::error_code unreadable;
            std::filesystem::exists(path(apps), unreadable) && !is_as_written(path(apps))) {
            throw Failure(kCannotWork,
                          path(apps).string() + " was not written by this command; move it away first");
        }
    }
    if (scope_ == platform::InstallScope::kSystem) {
        platform::share_new_files();
    }
    for (const auto& [apps, library] : libraries) {
        write(apps, text(library));
    }
    if (!libraries.contains(AppKind::k32Bit)) {
        std::ignore = remove(AppKind::k32Bit);  // Another installation may have left one.
    }
}

void OwnManifest::write(AppKind apps, const std::string& text) const {
    try {
        settings::write_whole_file(path(apps), text);
        platform::register_layer(scope_, apps, path(apps), supplies_joints);
    } catch (const std::runtime_error& failure) {
        refuse_change(scope_, failure.what());
    }
}

bool OwnManifest::remove() const {
    const bool had_native = remove(AppKind::kNative);
    return remove(AppKind::k32Bit) || had_native;
}

bool OwnManifest::remove(AppKind apps) const {
    if (!is_as_written(path(apps))) {
        return false;
    }
    try {
        platform::unregister_layer(scope_, apps, path(apps));
        return std::filesystem::remove(path(apps));
    } catch (const std::system_error& failure) {
        refuse_change(
            scope_, fmt::format("{}: cannot be removed: {}", path(apps).string(), failure.code().message()));
    }
}

}  // namespace barehand::cli
