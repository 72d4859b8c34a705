#include <fmt/format.h>

#include <cerrno>

#include "platform/files.h"
#include "platform/system.h"

namespace barehand::platform {

std::filesystem::path numbered(std::filesystem::path file, int number) {
    return number == 1 ? file
                       : file.replace_filename(
                             fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string()));
}

std::filesystem::path create_numbered_file(const std::filesystem::path& wanted) {
    int number = 1;
    for (; !create_new_file(numbered(wanted, number)); ++number) {
        if (errno != EEXIST) {
            throw std::system_error(errno, std::generic_category());
        }
    }
    return numbered(wanted, number);
}

}  // namespace barehand::platform
