#pragma once

#include <optional>
#include <string>

#include "platform/discovery.h"

// The commands that set Barehand up, and say how it is set up. Each throws Failure.
namespace barehand::cli {

void install(platform::InstallScope scope);
void uninstall(platform::InstallScope scope);

void enable_app(platform::InstallScope scope, const std::string& app,
                const std::optional<std::string>& preset);
void disable_app(platform::InstallScope scope, const std::string& app);

void doctor(bool as_json);

void check_config_file(const std::string& file_or_preset, bool as_json);

struct ShowOptions {
    std::string app;
    std::string engine;
    bool only_changed = false;
    bool as_json = false;
};

void show_config(const ShowOptions& options);

}  // namespace barehand::cli
