#include "cli/setup/manifests.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/app/installation.h"
#include "cli/failure.h"
#include "cli/setup/own_file.h"
#include "platform/system.h"

namespace barehand::cli {
namespace {

constexpr const char* kMarkKey = "written_by";
constexpr const char* kMark = "the barehand command";

/// Null where there is no such member, whatever `json` is.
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
    const nlohmann::json file = read_json_file(listed.path);
    const nlohmann::json& layer = member_of(file, "api_layer");
    FoundLayer found{.manifest = listed.path,
                     .name = text_at(layer, "name"),
                     .library = text_at(layer, "library_path"),
                     .switched_off = listed.switched_off,
                     .enable_variable = text_at(layer, "enable_environment"),
                     .disable_variable = text_at(layer, "disable_environment")};
    // A bare name is left to the system's search.
    if (std::error_code unreadable; found.library.has_parent_path()) {
        found.library = listed.path.parent_path() / found.library;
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
        if (!is_same_file(listed.path, installation.layer_manifest())) {
            layers.push_back(read_manifest(listed));
        }
    }
    return layers;
}

// The names differ from that of a package's manifest, which may be in the same folder.
OwnManifest OwnManifest::opt_in(platform::InstallScope scope) {
    return {scope, "barehand-installed.json", false};
}

OwnManifest OwnManifest::for_enabled_apps() {
    return {platform::InstallScope::kUser, "barehand-enabled-apps.json", true};
}

OwnManifest::OwnManifest(platform::InstallScope scope, const char* file_name, bool always_loads)
    : scope_(scope), path_(platform::layer_manifest_dir(scope) / file_name), always_loads_(always_loads) {
    if (!path_.has_parent_path()) {
        throw Failure(kCannotWork, "there is no home folder to keep the layer's manifest in");
    }
}

bool OwnManifest::is_as_written() const { return text_at(read_json_file(path_), kMarkKey) == kMark; }

std::string OwnManifest::text() const {
    const auto installation = app::Installation::of_this_command();
    nlohmann::json manifest = read_json_file(installation.layer_manifest());
    if (!member_of(manifest, "api_layer").is_object() || !std::filesystem::exists(installation.layer())) {
        throw Failure(kCannotWork, fmt::format("a part of {} is missing; build or unpack Barehand again",
                                               installation.private_dir().string()));
    }
    manifest[kMarkKey] = kMark;
    nlohmann::json& layer = manifest["api_layer"];
    layer["library_path"] = platform::path_for_loader(installation.layer()).string();
    if (always_loads_) {
        layer.erase("enable_environment");
        // Apps that are not enabled must not be offered what they would not get.
        layer.erase("instance_extensions");
    }
    try {
        return manifest.dump(4) + "\n";
    } catch (const nlohmann::json::type_error&) {
        throw Failure(kCannotWork,
                      installation.prefix.string() + ": a manifest cannot hold a name that is not UTF-8");
    }
}

void OwnManifest::refuse(const std::string& cause) const {
    throw Failure(kCannotWork, scope_ == platform::InstallScope::kUser
                                   ? cause
                                   : fmt::format("{}; run this {}", cause, platform::kWithSystemRights));
}

void OwnManifest::write() const {
    const std::string manifest = text();
    if (std::error_code unreadable; std::filesystem::exists(path_, unreadable) && !is_as_written()) {
        throw Failure(kCannotWork, path_.string() + " was not written by this command; move it away first");
    }
    try {
        write_whole_file(path_, manifest);
        std::filesystem::permissions(path_,
                                     std::filesystem::perms::group_read | std::filesystem::perms::others_read,
                                     std::filesystem::perm_options::add);
        platform::register_layer(scope_, path_);
    } catch (const std::runtime_error& failure) {
        refuse(failure.what());
    }
}

bool OwnManifest::remove() const {
    if (!is_as_written()) {
        return false;
    }
    try {
        platform::unregister_layer(scope_, path_);
        return std::filesystem::remove(path_);
    } catch (const std::system_error& failure) {
        refuse(fmt::format("{}: cannot be removed: {}", path_.string(), failure.code().message()));
    }
}

}  // namespace barehand::cli
