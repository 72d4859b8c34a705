#include "settings/origins.h"

#include <algorithm>
#include <array>

#include "platform/system.h"
#include "settings/check.h"
#include "settings/known_apps.h"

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

bool reads_only_the_chosen() { return platform::variable_is_on("BAREHAND_CONFIG_ONLY"); }

bool reads_users_files() { return !reads_only_the_chosen() && !platform::user_config_dir().empty(); }

Origin switch_origin(InstallScope scope, const std::string& application_name,
                     const std::string& program_name) {
    std::array switches{switch_file(scope, application_name), switch_file(scope, program_name)};
    // An app may have been switched under both of its names, and the later word stands.
    if (std::error_code absent; std::filesystem::last_write_time(switches[0], absent) <
                                std::filesystem::last_write_time(switches[1], absent)) {
        std::swap(switches[0], switches[1]);
    }
    return {switches[0].string(), false, switches[1].string()};
}

}  // namespace

std::filesystem::path calibration_file() { return platform::user_config_dir() / "calibration.json"; }

std::filesystem::path taught_file() { return platform::user_config_dir() / "taught.json"; }

std::filesystem::path switches_dir(InstallScope scope) {
    return (scope == InstallScope::kUser ? platform::user_config_dir() : platform::every_users_dir()) /
           "switches";
}

std::filesystem::path switch_file(InstallScope scope, const std::string& app_name) {
    return switches_dir(scope) / file_name_for(app_name);
}

std::vector<Origin> shared_origins() {
    std::vector<Origin> origins;
    if (!reads_only_the_chosen()) {
        origins.push_back({(platform::system_config_dir() / "config.json").string()});
    }
    if (reads_users_files()) {
        for (const auto& file :
             {calibration_file(), taught_file(), platform::user_config_dir() / "config.json"}) {
            origins.push_back({file.string()});
        }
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
    if (reads_users_files() && !(application_name.empty() && program_name.empty())) {
        origins.push_back(switch_origin(InstallScope::kSystem, application_name, program_name));
        origins.push_back(switch_origin(InstallScope::kUser, application_name, program_name));
        const std::filesystem::path apps = platform::user_config_dir() / "apps";
        origins.push_back({(apps / file_name_for(application_name)).string(), false,
                           (apps / file_name_for(program_name)).string()});
    }
    if (const std::optional<std::string> chosen = platform::variable("BAREHAND_CONFIG")) {
        // Absolute, since the app may change folder before the file is next read.
        origins.push_back({is_preset(*chosen) ? *chosen : std::filesystem::absolute(*chosen).string(), true});
    }
    return origins;
}

std::vector<Origin> own_origins(const std::string& application_name, const std::string& engine_name) {
    return origins_for(application_name,
                       platform::variable(kProgramVariable).value_or(platform::program_name()), engine_name);
}

bool has_switch(const std::string& application_name) {
    const auto is_in = [&](InstallScope scope) {
        std::error_code unreadable;
        return std::filesystem::exists(switch_file(scope, application_name), unreadable) ||
               std::filesystem::exists(switch_file(scope, platform::program_name()), unreadable);
    };
    return reads_users_files() && (is_in(InstallScope::kUser) || is_in(InstallScope::kSystem));
}

}  // namespace barehand::settings
