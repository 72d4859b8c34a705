#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// The process's environment variables, identity and standard folders.
namespace barehand::platform {

/// An empty variable counts as unset.
std::optional<std::string> variable(const char* name);
/// True unless the variable is unset, empty, 0, false, no or off.
inline bool variable_is_on(const char* name) {
    const auto off_values = {"0", "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"};
    return std::find(off_values.begin(), off_values.end(), variable(name).value_or("0")) == off_values.end();
}
/// True for an empty one too, which is how the OpenXR loader sees it.
bool variable_is_set(const char* name);
void set_variable(const char* name, const std::string& value);
void unset_variable(const char* name);

std::filesystem::path executable_path();
/// The program's name without its folder; under Wine, that of the .exe.
std::string program_name();
/// A container may number its processes by itself, so this means nothing to another process.
std::int64_t process_id();
/// When this process started, in the system's own unit. It tells apart two processes with the same id.
std::uint64_t process_start_ticks();

std::filesystem::path system_config_dir();
/// Where commands write settings for every user.
std::filesystem::path every_users_dir();
/// These two are empty for a user without a home.
std::filesystem::path user_config_dir();
std::filesystem::path user_state_dir();
/// What user_state_dir() is inside each of the user's sandboxes that moves it, as Flatpak does.
std::vector<std::filesystem::path> sandboxed_state_dirs();
/// Makes user_config_dir() return a folder that it returned earlier.
void restore_user_config_dir(const std::filesystem::path& folder);

/// Keeps the library that holds this code loaded, for as long as it lives. Destroy it only while something
/// else also keeps the library loaded.
class LibraryHold {
public:
    LibraryHold();
    LibraryHold(const LibraryHold&) = delete;
    LibraryHold& operator=(const LibraryHold&) = delete;
    ~LibraryHold();

private:
    void* library_ = nullptr;
};

using AnyFunction = void (*)();
/// A function of a library that the process has loaded already. Null if it has not, or there is none such.
AnyFunction find_loaded_function(const char* library, const char* name);

/// What the two functions below make is private to the user. This lets every user read it from now on.
void share_new_files();
/// Makes an empty file. Returns false and sets errno if it cannot: to EEXIST if the name is taken.
bool create_new_file(const std::filesystem::path& path);
/// Makes a folder, and any on the way to it, unless they exist.
std::error_code create_folders(const std::filesystem::path& folder);

}  // namespace barehand::platform
