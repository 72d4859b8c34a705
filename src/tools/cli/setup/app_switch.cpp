#include "tools/cli/setup/app_switch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "platform/system.h"
#include "settings/last_good.h"
#include "settings/managed_file.h"
#include "settings/presets.h"
#include "settings/provenance.h"
#include "settings/spelling.h"
#include "tools/cli/common/failure.h"
#include "tools/cli/common/printing.h"
#include "tools/cli/setup/manifests.h"
#include "tools/cli/setup/setup.h"

namespace barehand::cli {
namespace {

using platform::InstallScope;

/// Whether the argument is a path rather than an app's name. One slash is not enough to tell, since a name
/// such as "AC/DC" has one.
bool is_a_path(const std::string& given) {
    std::error_code absent;
    return std::filesystem::exists(given, absent) || given.find('\\') != std::string::npos ||
           std::ranges::count(given, '/') > 1 ||
           std::string_view("/.~").find(given.front()) != std::string::npos ||
           settings::lower_case(given).ends_with(".exe");
}

void warn_if_steam_id(const std::string& name) {
    if (name.find_first_not_of("0123456789") == std::string::npos) {
        print_diagnostic(
            "warning",
            fmt::format("is {} a Steam app ID? The layer knows an app only by its OpenXR name or its "
                        "executable's, such as DCS.exe; `barehand doctor` names the last app's",
                        name));
    }
}

settings::ManagedFile switch_of(InstallScope scope, const std::string& name) {
    if (scope == InstallScope::kUser) {
        settings::require_config_dir();
    }
    return {settings::switch_file(scope, name), "enable or disable"};
}

void save_switch(InstallScope scope, settings::ManagedFile& managed,
                 const settings::ManagedFile::Change& change) {
    if (scope == InstallScope::kSystem) {
        platform::share_new_files();
    }
    try {
        managed.update(change);
    } catch (const platform::FileError& failure) {
        refuse_change(scope, failure.what());
    }
}

/// Whether each app that has a switch in this scope is on.
std::map<std::string, bool> switches_in(InstallScope scope) {
    std::map<std::string, bool> switches;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(settings::switches_dir(scope), absent)) {
        if (const nlohmann::json json = settings::read_json_file(entry.path());
            entry.path().extension() == ".json" && json.contains("enabled")) {
            switches[entry.path().stem().string()] = json["enabled"] == true;
        }
    }
    return switches;
}

const char* scope_suffix(InstallScope scope) {
    return scope == InstallScope::kSystem ? " for every user" : "";
}

/// Warns of errors and of files that override the switch. For a user's switch, this also stores it as the
/// app's last good version.
void warn_of_overrides(InstallScope scope, const std::string& name, bool on) {
    using Access = settings::LastGood::Access;
    // Under sudo the state folder may belong to the user, so root must not create files in it.
    settings::LastGood last_good(scope == InstallScope::kUser ? Access::kReadAndWrite : Access::kRead);
    const settings::Loaded loaded = settings::load(settings::origins_for(name, name), &last_good);
    for (const std::string& error : loaded.errors_with_remedies()) {
        print_diagnostic("warning", error);
    }
    // Such as a preset that was chosen in the headset's menu.
    for (const std::string& warning : loaded.findings.warnings) {
        if (warning.starts_with(settings::switch_file(scope, name).string())) {
            print_diagnostic("warning", warning);
        }
    }
    for (const settings::Setting& setting : settings::settings_with_origins(loaded)) {
        if (setting.key == "enabled" && setting.value != on) {
            print_diagnostic("warning", fmt::format("{} wins, and sets \"enabled\" to {}", setting.origin,
                                                    setting.value.dump()));
        }
    }
}

/// The value of "extends" in a switch file: one preset, a list of them, or null.
nlohmann::json bases_for(const std::vector<std::string>& presets) {
    nlohmann::json bases;
    for (const std::string& preset : presets) {
        if (!settings::is_preset(preset)) {
            throw Failure(kBadUsage, fmt::format("\"{}\" is not a preset ({})", preset,
                                                 fmt::join(settings::preset_names(), ", ")));
        }
        // The default is always merged first, so it is never listed.
        if (preset != settings::presets().front().name &&
            std::count(bases.begin(), bases.end(), preset) == 0) {
            bases.push_back(preset);
        }
    }
    return bases.size() == 1 ? bases.front() : bases;
}

std::string presets_in_words(const nlohmann::json& app_switch) {
    const nlohmann::json bases = app_switch.value("extends", nlohmann::json());
    if (bases.is_array()) {
        return fmt::format(" with the presets {}", fmt::join(bases.get<std::vector<std::string>>(), ", "));
    }
    return bases.is_string() ? " with the preset " + bases.get<std::string>() : "";
}

void remove_manifest_if_unneeded(InstallScope scope) {
    if (!needs_manifest_for_enabled_apps(scope)) {
        std::ignore = OwnManifest::for_enabled_apps(scope).remove();
    }
}

}  // namespace

std::string app_name_in(const std::string& typed) {
    // A pasted path may have quotes or spaces around it.
    const std::size_t first = std::min(typed.find_first_not_of("\" "), typed.size());
    const std::string bare = typed.substr(first, typed.find_last_not_of("\" ") + 1 - first);
    const std::string& given = !bare.empty() && is_a_path(bare) ? bare : typed;
    if (given.empty()) {
        throw Failure(kBadUsage, "the app's name is empty");
    }
    const std::size_t separator = given.find_last_of("/\\");
    if (separator == std::string::npos || !is_a_path(given)) {
        return given;
    }
    if (std::error_code absent;
        separator + 1 == given.size() || std::filesystem::is_directory(given, absent)) {
        throw Failure(kBadUsage, given + " is a folder; name the executable in it");
    }
    return given.substr(separator + 1);
}

std::vector<std::string> enabled_apps() {
    std::map<std::string, bool> switches = switches_in(InstallScope::kUser);
    switches.merge(switches_in(InstallScope::kSystem));
    std::vector<std::string> names;
    for (const auto& [name, on] : switches) {
        if (on) {
            names.push_back(name);
        }
    }
    return names;
}

bool needs_manifest_for_enabled_apps(InstallScope scope) {
    return std::ranges::any_of(switches_in(scope), [](const auto& entry) { return entry.second; });
}

void enable_app(InstallScope scope, const std::string& app, const AppChoices& choices) {
    const std::string name = app_name_in(app);
    settings::ManagedFile managed = switch_of(scope, name);
    const nlohmann::json bases = bases_for(choices.presets);
    OwnManifest::for_enabled_apps(scope).write();
    try {
        save_switch(scope, managed, [&](nlohmann::json& latest) {
            latest["enabled"] = true;
            if (!bases.is_null()) {
                latest["extends"] = bases;
            } else if (!choices.presets.empty()) {
                latest.erase("extends");
            }
            if (choices.sounds) {
                latest["sounds"] = *choices.sounds;
            }
        });
    } catch (const std::runtime_error&) {
        remove_manifest_if_unneeded(scope);
        throw;
    }
    print_line(fmt::format("Enabled {}{}{}, from its next start.", name, scope_suffix(scope),
                           presets_in_words(managed.json)));
    warn_if_steam_id(name);
    warn_of_overrides(scope, name, true);
}

void disable_app(InstallScope scope, const std::string& app) {
    const std::string name = app_name_in(app);
    settings::ManagedFile managed = switch_of(scope, name);
    save_switch(scope, managed, [](nlohmann::json& latest) { latest["enabled"] = false; });
    remove_manifest_if_unneeded(scope);
    print_line(fmt::format("Disabled {}{}.", name, scope_suffix(scope)));
    warn_if_steam_id(name);
    warn_of_overrides(scope, name, false);
}

}  // namespace barehand::cli
