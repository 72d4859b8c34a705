#include "settings/origins.h"

#include <algorithm>

#include "platform/system.h"
#include "settings/check.h"
#include "settings/known_apps.h"
#include "settings/spelling.h"

namespace barehand::settings {
namespace {

using platform::InstallScope;

/// An app's name is its own text, and must not lead out of the folder.
std::string file_name_for(std::string name) {
    std::replace_if(
        name.begin(), name.end(),
        [](char letter) { return std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos; },
        '_');
    return name + ".json";
}

bool is_config_only() { return platform::variable_is_on("BAREHAND_CONFIG_ONLY"); }

bool reads_users_files() { return !is_config_only() && !platform::user_config_dir().empty(); }

Origin switch_origin(InstallScope scope, std::vector<std::string> app_names) {
    return {switches_dir(scope).string(), false, std::move(app_names), true};
}

/// In the order of the names. For each, the file that matches exactly comes first.
std::vector<std::filesystem::path> files_named_for(const Origin& origin) {
    std::vector<std::filesystem::path> all;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(origin.file_or_preset, failure), end;
         !failure && entry != end; entry.increment(failure)) {
        all.push_back(entry->path());
    }
    std::ranges::sort(all);
    std::vector<std::filesystem::path> files;
    for (const std::string& app_name : origin.app_names) {
        const std::string wanted = file_name_for(app_name);
        for (const bool exactly : {true, false}) {
            std::ranges::copy_if(all, std::back_inserter(files), [&](const std::filesystem::path& file) {
                const std::string name = file.filename().string();
                return lower_case(name) == lower_case(wanted) && (name == wanted) == exactly;
            });
        }
    }
    return files;
}

}  // namespace

std::string locate(const Origin& origin) {
    if (origin.app_names.empty()) {
        return origin.file_or_preset;
    }
    const std::vector<std::filesystem::path> files = files_named_for(origin);
    if (files.empty()) {
        return (std::filesystem::path(origin.file_or_preset) / file_name_for(origin.app_names.front()))
            .string();
    }
    // An app may have been switched under several of its names, and the newest switch applies.
    const auto written_at = [](const std::filesystem::path& file) {
        std::error_code gone;
        return std::filesystem::last_write_time(file, gone);
    };
    return (origin.is_switch ? *std::ranges::max_element(files, {}, written_at) : files.front()).string();
}

std::filesystem::path calibration_file() { return platform::user_config_dir() / "calibration.json"; }

std::filesystem::path taught_file() { return platform::user_config_dir() / "taught.json"; }

std::filesystem::path switches_dir(InstallScope scope) {
    return (scope == InstallScope::kUser ? platform::user_config_dir() : platform::every_users_dir()) /
           "switches";
}

std::filesystem::path switch_file(InstallScope scope, const std::string& app_name) {
    return locate(switch_origin(scope, {app_name}));
}

std::filesystem::path apps_dir() { return platform::user_config_dir() / "apps"; }

std::filesystem::path menu_file() { return platform::user_config_dir() / "menu.json"; }

std::filesystem::path menu_dir() { return platform::user_config_dir() / "menu"; }

std::vector<Origin> shared_origins() {
    std::vector<Origin> origins;
    if (!is_config_only()) {
        origins.push_back({(platform::system_config_dir() / "config.json").string()});
    }
    if (reads_users_files()) {
        for (const auto& file :
             {calibration_file(), taught_file(), platform::user_config_dir() / "config.json"}) {
            origins.push_back({file.string()});
        }
        origins.push_back({.file_or_preset = menu_file().string(), .is_from_menu = true});
    }
    return origins;
}

std::vector<Origin> origins_for(const std::string& application_name, const std::string& program_name,
                                const std::string& engine_name) {
    std::vector<Origin> origins;
    for (const std::string& entry : known_app_entries(application_name, engine_name)) {
        origins.push_back({entry, true});
    }
    const std::vector<Origin> shared = shared_origins();
    origins.insert(origins.end(), shared.begin(), shared.end());
    const bool has_own_files = reads_users_files() && !(application_name.empty() && program_name.empty());
    std::vector<std::string> names{application_name, program_name};
    if (has_own_files) {
        origins.push_back(switch_origin(InstallScope::kSystem, names));
        origins.push_back(switch_origin(InstallScope::kUser, names));
        origins.push_back({apps_dir().string(), false, names});
    }
    if (const std::optional<std::string> chosen = platform::variable("BAREHAND_CONFIG")) {
        // Absolute, since the app may change folder before the file is next read.
        origins.push_back({is_preset(*chosen) ? *chosen : std::filesystem::absolute(*chosen).string(), true});
    }
    if (has_own_files) {
        std::erase(names, "");  // the first name is the one that a new file gets
        origins.push_back({.file_or_preset = menu_dir().string(), .app_names = names, .is_from_menu = true});
    }
    return origins;
}

std::vector<Origin> switches_for(const std::string& application_name, const std::string& program_name) {
    std::vector<Origin> origins = origins_for(application_name, program_name);
    std::erase_if(origins,
                  [](const Origin& origin) { return !origin.is_switch || files_named_for(origin).empty(); });
    return origins;
}

}  // namespace barehand::settings
