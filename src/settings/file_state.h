#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace barehand::settings {

inline constexpr std::size_t kLargestFileBytes = 1 << 20;

/// What a file held when it was read. Edits are found by comparing contents, because a replacement can have
/// the same size and date.
struct FileState {
    std::filesystem::path path;
    std::string text;
    std::error_code failure;
    std::filesystem::path dangling_link;  // The file or parent folder that is a broken symbolic link, if any.

    [[nodiscard]] bool is_absent() const {
        return dangling_link.empty() &&
               (failure == std::errc::no_such_file_or_directory || failure == std::errc::not_a_directory);
    }

    bool operator==(const FileState&) const = default;
};

/// Reads a file, and adds the result to `watched` so that a later change can be detected.
FileState read_watched(const std::filesystem::path& path, std::vector<FileState>& watched);

}  // namespace barehand::settings
