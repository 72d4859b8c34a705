#include "cli/setup/app_switch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cli/failure.h"
#include "cli/setup/manifests.h"
#include "cli/setup/own_file.h"
#include "cli/setup/printing.h"
#include "cli/setup/provenance.h"
#include "cli/setup/setup.h"
#include "platform/system.h"
#include "settings/presets.h"

namespace barehand::cli {
namespace {

using platform::InstallScope;

/// The layer knows an executable by its name alone.
std::string app_name_in(const std::string& given) {
    if (given.empty()) {
        throw Failure(kBadUsage, "the app's name is empty");
    }
    const std::filesystem::path path = given;
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent) ? path.filename().string() : given;
}

Overlay switch_of(InstallScope scope, const std::string& name, bool on) {
    if (scope == InstallScope::kUser) {
        require_config_dir();
    }
    Overlay overlay(settings::switch_file(scope, name), "enable or disable");
    overlay.json["enabled"] = on;
    return overlay;
}

void save_switch(InstallScope scope, const Overlay& overlay) {
    if (scope == InstallScope::kSystem) {
        platform::share_new_files();
    }
    try {
        overlay.save();
    } catch (const Failure& failure) {
        refuse_change(scope, failure.what());
    }
}

/// Whether each app that has a switch in this scope is on.
std::map<std::string, bool> switches_in(InstallScope scope) {
    std::map<std::string, bool> switches;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(settings::switches_dir(scope), absent)) {
        if (const nlohmann::json json = read_json_file(entry.path());
            entry.path().extension() == ".json" && json.contains("enabled")) {
            switches[entry.path().stem().string()] = json["enabled"] == true;
        }
    }
    return switches;
}

const char* for_whom(InstallScope scope) { return scope == InstallScope::kSystem ? " for every user" : ""; }

void warn_if_overruled(const std::string& name, bool on) {
    for (const Setting& setting : trace_settings(settings::load(settings::origins_for(name, name)))) {
        if (setting.key == "enabled" && setting.value != on) {
            complain("warning", fmt::format("{} wins, and sets \"enabled\" to {}", setting.origin,
                                            setting.value.dump()));
        }
    }
}

}  // namespace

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

void enable_app(InstallScope scope, const std::string& app, const std::optional<std::string>& preset) {
    const std::string name = app_name_in(app);
    if (preset && !settings::is_preset(*preset)) {
        throw Failure(kBadUsage, fmt::format("\"{}\" is not a preset ({})", *preset,
                                             fmt::join(settings::preset_names(), ", ")));
    }
    Overlay overlay = switch_of(scope, name, true);
    // As a layer of its own, the default would undo the files beneath.
    if (preset == settings::presets().front().name) {
        overlay.json.erase("extends");
    } else if (preset) {
        overlay.json["extends"] = *preset;
    }
    OwnManifest::for_enabled_apps(scope).write();
    save_switch(scope, overlay);
    const std::string base = overlay.json.value("extends", "");
    say(fmt::format("Enabled {}{}{}, from its next start.", name, for_whom(scope),
                    base.empty() ? "" : " with the preset " + base));
    warn_if_overruled(name, true);
}

void disable_app(InstallScope scope, const std::string& app) {
    const std::string name = app_name_in(app);
    save_switch(scope, switch_of(scope, name, false));
    if (!needs_manifest_for_enabled_apps(scope)) {
        std::ignore = OwnManifest::for_enabled_apps(scope).remove();
    }
    say(fmt::format("Disabled {}{}.", name, for_whom(scope)));
    warn_if_overruled(name, false);
}

}  // namespace barehand::cli
