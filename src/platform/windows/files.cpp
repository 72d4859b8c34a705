#include "platform/files.h"

#include <fmt/format.h>

#include <random>

#include "platform/windows/api.h"

namespace barehand::platform {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Locks one byte far beyond the end, because a lock forbids writing to what it covers.
bool lock_file(HANDLE file, DWORD flags) {
    OVERLAPPED range{};
    range.OffsetHigh = MAXLONG;
    return LockFileEx(file, flags, 0, 1, 0, &range) != FALSE;
}

}  // namespace

std::error_code sync_to_disk(const std::filesystem::path& path) {
    // NTFS keeps a journal of names, and has no call for a folder.
    if (std::error_code absent; std::filesystem::is_directory(path, absent)) {
        return {};
    }
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return as_error(GetLastError());
    }
    const DWORD failure = FlushFileBuffers(file) == FALSE ? GetLastError() : ERROR_SUCCESS;
    CloseHandle(file);
    return as_error(failure);
}

FileLock::FileLock(const std::filesystem::path& path, IfBusy if_busy) {
    // Windows locks only files, so a hidden one stands for its folder.
    std::error_code absent;
    const bool is_folder = std::filesystem::is_directory(path, absent);
    file_ = CreateFileW((is_folder ? path / "barehand.lock" : path).c_str(), GENERIC_READ, kShareAll, nullptr,
                        is_folder ? OPEN_ALWAYS : OPEN_EXISTING, FILE_ATTRIBUTE_HIDDEN, nullptr);
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (if_busy == IfBusy::kWait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    if (file_ == INVALID_HANDLE_VALUE || !lock_file(file_, flags)) {
        const DWORD cause = GetLastError();
        failure_ = cause == ERROR_LOCK_VIOLATION
                       ? std::make_error_code(std::errc::resource_unavailable_try_again)
                       : as_error(cause);
    }
}

FileLock::~FileLock() {
    if (file_ != INVALID_HANDLE_VALUE) {
        CloseHandle(file_);
    }
}

bool is_locked(const std::filesystem::path& file) {
    HANDLE opened = CreateFileW(file.c_str(), GENERIC_READ, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
    if (opened == INVALID_HANDLE_VALUE) {
        return false;
    }
    // A shared lock conflicts only with a FileLock.
    const bool has_holder =
        !lock_file(opened, LOCKFILE_FAIL_IMMEDIATELY) && GetLastError() == ERROR_LOCK_VIOLATION;
    CloseHandle(opened);
    return has_holder;
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
    std::error_code failure;
    do {
        path_ = parent / fmt::format("barehand-{:08x}", std::random_device()());
    } while (!std::filesystem::create_directory(path_, failure) && !failure);
    if (failure) {
        throw std::system_error(failure, "cannot write in " + parent.string());
    }
}

}  // namespace barehand::platform
