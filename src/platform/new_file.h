#pragma once

#include <fcntl.h>

#include <filesystem>

#ifdef _WIN32
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace barehand::platform {

/// Makes an empty file. Returns false and sets errno if it cannot: to EEXIST if the name is taken.
inline bool create_new_file(const std::filesystem::path& path) {
#ifdef _WIN32
    const int file = _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_WRONLY, _S_IREAD | _S_IWRITE);
    return file >= 0 && _close(file) == 0;
#else
    const int file = open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    return file >= 0 && close(file) == 0;
#endif
}

}  // namespace barehand::platform
