#pragma once

#include <filesystem>
#include <system_error>

// Unique file names, temporary folders, durable writes and advisory locks.
namespace barehand::platform {

/// The name to use where the first `number - 1` are taken: a.jsonl, a-2.jsonl, a-3.jsonl.
std::filesystem::path numbered(std::filesystem::path file, int number);
/// Makes an empty file under the first of those names that is free. Throws std::system_error.
std::filesystem::path create_numbered_file(const std::filesystem::path& wanted);

/// Waits until a file's bytes, or a folder's names, are on the disk.
std::error_code sync_to_disk(const std::filesystem::path& path);

/// A new folder that only the user can read, removed with all that it holds.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// An exclusive advisory lock on an existing file or folder. The system releases it when the process ends,
/// even by a crash.
class FileLock {
public:
    enum class IfBusy { kWait, kGiveUp };

    FileLock(const std::filesystem::path& path, IfBusy if_busy);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

    /// Why the lock is not held, if it is not.
    [[nodiscard]] const std::error_code& failure() const { return failure_; }
    [[nodiscard]] bool is_busy() const { return failure_ == std::errc::resource_unavailable_try_again; }

private:
#ifdef _WIN32
    void* file_ = nullptr;
#else
    int file_ = -1;
#endif
    std::error_code failure_;
};

/// Whether a FileLock, in any process, holds this file. Two callers never mistake each other for a holder.
bool is_locked(const std::filesystem::path& file);

}  // namespace barehand::platform
