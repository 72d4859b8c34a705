#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/discovery.h"

// The commands that set Barehand up, and say how it is set up. Each throws Failure.
namespace barehand::cli {

void install(platform::InstallScope scope);
void uninstall(platform::InstallScope scope);

/// The app keeps whatever these do not state.
struct AppChoices {
    std::vector<std::string> presets;
    std::optional<bool> sounds;
};
void enable_app(platform::InstallScope scope, const std::string& app, const AppChoices& choices);
void disable_app(platform::InstallScope scope, const std::string& app);

void doctor(bool as_json);

void check_config_file(const std::string& file_or_preset, bool as_json);

struct ShowOptions {
    std::string app;
    std::string engine;
    std::optional<std::string> config;
    bool only_changed = false;
    bool as_json = false;
};

void show_config(const ShowOptions& options);
void list_settings();
void print_schema();
void list_presets(bool as_json);

}  // namespace barehand::cli
