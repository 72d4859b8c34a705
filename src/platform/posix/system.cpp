#include "platform/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "platform/clock.h"
#include "platform/posix/xdg.h"

namespace barehand::platform {
namespace {

mode_t withheld_permissions = S_IRWXG | S_IRWXO;

std::filesystem::path user_dir(const char* xdg_variable, const char* below_home) {
    if (const auto folder = variable(xdg_variable)) {
        return std::filesystem::path(*folder) / "barehand";
    }
    const auto home = variable("HOME");
    return home ? std::filesystem::path(*home) / below_home / "barehand" : std::filesystem::path();
}

}  // namespace

std::optional<std::string> variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

bool variable_is_set(const char* name) { return std::getenv(name) != nullptr; }

void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

void unset_variable(const char* name) { unsetenv(name); }

std::filesystem::path executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string program_name() {
    // Wine puts the .exe's Windows path first on the command line, while the executable is Wine itself.
    std::ifstream command_line("/proc/self/cmdline");
    std::string program;
    std::getline(command_line, program, '\0');
    return program.substr(program.find_last_of("/\\") + 1);
}

std::int64_t process_id() { return getpid(); }

std::uint64_t process_start_ticks() {
    // It is field 22 of proc_pid_stat(5). Field 2 is a name in parentheses, which may hold any character.
    std::string line;
    std::getline(std::ifstream("/proc/self/stat"), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    std::string skipped;
    for (int field = 3; field < 22; ++field) {
        fields >> skipped;
    }
    std::uint64_t ticks = 0;
    fields >> ticks;
    return ticks;
}

std::filesystem::path system_config_dir() { return "/etc/barehand"; }

std::filesystem::path every_users_dir() {
    Folders folders;
    add_listed(folders, "XDG_CONFIG_DIRS", kUsualConfigDir);
    // A desktop may put a folder of the user's at the head of the list.
    const bool is_usual = folders.empty() || std::ranges::count(folders, kUsualConfigDir) > 0;
    return (is_usual ? kUsualConfigDir : folders.front()) / "barehand";
}

std::filesystem::path user_config_dir() { return user_dir("XDG_CONFIG_HOME", ".config"); }

std::filesystem::path user_state_dir() { return user_dir("XDG_STATE_HOME", ".local/state"); }

std::vector<std::filesystem::path> sandboxed_state_dirs() {
    std::vector<std::filesystem::path> folders;
    if (const auto home = variable("HOME")) {
        std::error_code absent;
        for (const auto& app : std::filesystem::directory_iterator(*home + "/.var/app", absent)) {
            folders.push_back(app.path() / ".local/state/barehand");
        }
    }
    return folders;
}

void restore_user_config_dir(const std::filesystem::path& folder) {
    set_variable("XDG_CONFIG_HOME", folder.parent_path().string());
}

LibraryHold::LibraryHold() {
    static const char here = 0;
    if (Dl_info self{}; dladdr(&here, &self) != 0) {
        library_ = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    }
}

LibraryHold::~LibraryHold() {
    if (library_ != nullptr) {
        dlclose(library_);
    }
}

AnyFunction find_loaded_function(const char* library, const char* name) {
    void* loaded = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    if (loaded == nullptr) {
        return nullptr;
    }
    const auto function = reinterpret_cast<AnyFunction>(dlsym(loaded, name));
    dlclose(loaded);
    return function;
}

void share_new_files() {
    withheld_permissions = S_IWGRP | S_IWOTH;
    umask(withheld_permissions);
}

bool create_new_file(const std::filesystem::path& path) {
    const int file =
        open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666 & ~withheld_permissions);
    return file >= 0 && close(file) == 0;
}

std::error_code create_folders(const std::filesystem::path& folder) {
    std::error_code failure;
    if (!folder.has_relative_path() || std::filesystem::is_directory(folder, failure)) {
        return {};
    }
    failure = create_folders(folder.parent_path());
    if (!failure && mkdir(folder.c_str(), 0777 & ~withheld_permissions) != 0 && errno != EEXIST) {
        failure.assign(errno, std::generic_category());
    }
    return failure;
}

ClockReading read_clock() {
    ClockReading reading{};
    clock_gettime(CLOCK_MONOTONIC, &reading);
    return reading;
}

}  // namespace barehand::platform
