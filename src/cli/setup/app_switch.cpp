#include "cli/setup/app_switch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/failure.h"
#include "cli/setup/manifests.h"
#include "cli/setup/own_file.h"
#include "cli/setup/printing.h"
#include "cli/setup/provenance.h"
#include "cli/setup/setup.h"
#include "settings/presets.h"

namespace barehand::cli {
namespace {

/// The layer knows an executable by its name alone.
std::string app_name_in(const std::string& given) {
    if (given.empty()) {
        throw Failure(kBadUsage, "the app's name is empty");
    }
    const std::filesystem::path path = given;
    std::error_code absent;
    return std::filesystem::is_regular_file(path, absent) ? path.filename().string() : given;
}

Overlay switch_of(const std::string& name, bool on) {
    require_config_dir();
    Overlay overlay(settings::switch_file(name), "enable or disable");
    overlay.json["enabled"] = on;
    return overlay;
}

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
    std::vector<std::string> names;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(settings::switches_dir(), absent)) {
        if (const nlohmann::json json = read_json_file(entry.path());
            entry.path().extension() == ".json" && json.contains("enabled") && json["enabled"] == true) {
            names.push_back(entry.path().stem().string());
        }
    }
    std::sort(names.begin(), names.end());
    return names;
}

void enable_app(const std::string& app, const std::optional<std::string>& preset) {
    const std::string name = app_name_in(app);
    if (preset && !settings::is_preset(*preset)) {
        throw Failure(kBadUsage, fmt::format("\"{}\" is not a preset ({})", *preset,
                                             fmt::join(settings::preset_names(), ", ")));
    }
    Overlay overlay = switch_of(name, true);
    // As a layer of its own, the default would undo the files beneath.
    if (preset == settings::presets().front().name) {
        overlay.json.erase("extends");
    } else if (preset) {
        overlay.json["extends"] = *preset;
    }
    OwnManifest::for_enabled_apps().write();
    overlay.save();
    const std::string base = overlay.json.value("extends", "");
    say(fmt::format("Enabled {}{}, from its next start.", name,
                    base.empty() ? "" : " with the preset " + base));
    warn_if_overruled(name, true);
}

void disable_app(const std::string& app) {
    const std::string name = app_name_in(app);
    switch_of(name, false).save();
    if (enabled_apps().empty()) {
        std::ignore = OwnManifest::for_enabled_apps().remove();
    }
    say(fmt::format("Disabled {}.", name));
    warn_if_overruled(name, false);
}

}  // namespace barehand::cli
