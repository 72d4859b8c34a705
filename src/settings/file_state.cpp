#include "settings/file_state.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace barehand::settings {
namespace {

std::filesystem::path dangling_link_in(std::filesystem::path path) {
    std::error_code unknown;
    for (; path.has_relative_path() && !std::filesystem::exists(path, unknown); path = path.parent_path()) {
        if (std::filesystem::is_symlink(path, unknown)) {
            return path;
        }
    }
    return {};
}

}  // namespace

FileState read_watched(const std::filesystem::path& path, std::vector<FileState>& watched) {
    FileState file{path};
    // file_size() fails for a pipe or a device, which keeps us from blocking for ever on reading one.
    const std::uintmax_t size = std::filesystem::file_size(path, file.failure);
    if (file.is_absent()) {
        file.dangling_link = dangling_link_in(path);
    }
    if (!file.failure && size > kLargestFileBytes) {
        file.failure = std::make_error_code(std::errc::file_too_large);
    }
    if (!file.failure) {
        if (std::ifstream stream(path, std::ios::binary); stream) {
            file.text.resize(size);
            file.text.resize(stream.read(file.text.data(), static_cast<std::streamsize>(size)).gcount());
        } else {
            file.failure.assign(errno, std::generic_category());
        }
    }
    if (std::find(watched.begin(), watched.end(), file) == watched.end()) {
        watched.push_back(file);
    }
    return file;
}

}  // namespace barehand::settings
