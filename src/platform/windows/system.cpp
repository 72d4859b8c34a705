#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <clocale>

#include "platform/clock.h"
#include "platform/windows/api.h"

namespace barehand::platform {
namespace {

static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ <= MEMORY_ALLOCATION_ALIGNMENT,
              "vector instructions would crash on the heap's blocks; compile with -faligned-new=8");

#ifdef _MSC_VER
// Microsoft's std::filesystem takes narrow text in the C runtime's code page. That runtime is linked in
// statically, so this does not reach the app's.
const char* const kUtf8Locale = std::setlocale(LC_CTYPE, ".UTF8");
#endif

std::filesystem::path folder_in(const char* folder_variable) {
    const auto folder = variable(folder_variable);
    return folder ? std::filesystem::path(*folder) / "barehand" : std::filesystem::path();
}

}  // namespace

// Each DLL's C runtime may keep its own copy of the variables, so these go to the process's.
std::optional<std::string> variable(const char* name) {
    const std::wstring wide_name = to_wide(name);
    std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
    value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
    return value.empty() ? std::nullopt : std::optional(to_utf8(value));
}

bool variable_is_set(const char* name) {
    return GetEnvironmentVariableW(to_wide(name).c_str(), nullptr, 0) > 0;
}

void set_variable(const char* name, const std::string& value) {
    SetEnvironmentVariableW(to_wide(name).c_str(), to_wide(value).c_str());
}

void unset_variable(const char* name) { SetEnvironmentVariableW(to_wide(name).c_str(), nullptr); }

std::filesystem::path executable_path() {
    std::wstring path(kLongestText, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestText));
    return path;
}

std::string program_name() { return to_utf8(executable_path().filename().native()); }

std::int64_t process_id() { return GetCurrentProcessId(); }

std::uint64_t process_start_ticks() {
    FILETIME created{};
    FILETIME unused{};
    GetProcessTimes(GetCurrentProcess(), &created, &unused, &unused, &unused);
    return std::uint64_t{created.dwHighDateTime} << 32 | created.dwLowDateTime;
}

std::filesystem::path system_config_dir() { return folder_in("ProgramData"); }

std::filesystem::path every_users_dir() { return system_config_dir(); }

std::filesystem::path user_config_dir() { return folder_in("APPDATA"); }

std::filesystem::path user_state_dir() { return folder_in("LOCALAPPDATA"); }

std::vector<std::filesystem::path> sandboxed_state_dirs() { return {}; }

void restore_user_config_dir(const std::filesystem::path& folder) {
    set_variable("APPDATA", folder.parent_path().string());
}

LibraryHold::LibraryHold() {
    static const wchar_t here = 0;
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &here, &self);
    library_ = self;
}

LibraryHold::~LibraryHold() {
    if (library_ != nullptr) {
        FreeLibrary(static_cast<HMODULE>(library_));
    }
}

AnyFunction find_loaded_function(const char* library, const char* name) {
    HMODULE loaded = GetModuleHandleA(library);
    return loaded != nullptr ? reinterpret_cast<AnyFunction>(GetProcAddress(loaded, name)) : nullptr;
}

// New files inherit the permissions of their folder.
void share_new_files() {}

bool create_new_file(const std::filesystem::path& path) {
    const int file =
        _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    return file >= 0 && _close(file) == 0;
}

std::error_code create_folders(const std::filesystem::path& folder) {
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    return failure;
}

ClockReading read_clock() {
    LARGE_INTEGER ticks{};
    QueryPerformanceCounter(&ticks);
    return ticks.QuadPart;
}

}  // namespace barehand::platform
