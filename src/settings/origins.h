#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/discovery.h"

// Which files apply. In each list, later ones win.
namespace barehand::settings {

struct Origin {
    std::string file_or_preset;
    bool must_exist = false;
    /// If there are any, `file_or_preset` is a folder, and the file is the one in it that is named for the
    /// app.
    std::vector<std::string> app_names;
    bool is_switch = false;
    bool is_from_menu = false;
};

/// The file or preset that the origin stands for now. An app's name matches in any letter case.
std::string locate(const Origin& origin);

/// The files that commands write, in the user's folder. Each lies beneath the one that the user types in.
std::filesystem::path calibration_file();
std::filesystem::path taught_file();
/// The system's switches lie beneath the user's.
std::filesystem::path switches_dir(platform::InstallScope scope);
std::filesystem::path switch_file(platform::InstallScope scope, const std::string& app_name);
std::filesystem::path apps_dir();
/// The menu's choices for every app. They lie over the file that the user types in, or they might not apply.
std::filesystem::path menu_file();
/// Its choices for single apps, which lie over everything.
std::filesystem::path menu_dir();

/// The files that apply to every app.
std::vector<Origin> shared_origins();
/// All that applies to an app, by the environment. Without either name, to an app with no files of its own.
std::vector<Origin> origins_for(const std::string& application_name, const std::string& program_name,
                                const std::string& engine_name = "");
/// Of those, the switches that `barehand enable` or `disable` has written.
std::vector<Origin> switches_for(const std::string& application_name, const std::string& program_name);

}  // namespace barehand::settings
