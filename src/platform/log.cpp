#include "platform/log.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include "platform/system.h"

namespace barehand::platform {
namespace {

constexpr std::array<std::string_view, 5> kLevelNames{"off", "error", "warning", "info", "debug"};
constexpr std::uintmax_t kLargestLogBytes = 1 << 20;

std::optional<LogLevel> chosen_level() {
    const auto choice = variable("BAREHAND_LOG");
    if (!choice) {
        return std::nullopt;
    }
    const auto* name = std::find_if(kLevelNames.begin(), kLevelNames.end(),
                                    [&](std::string_view level) { return level.starts_with(*choice); });
    return name == kLevelNames.end() ? LogLevel::kInfo : static_cast<LogLevel>(name - kLevelNames.begin());
}

void append_to_file(const std::string& line) {
    const std::filesystem::path path = log_path();
    if (path.empty()) {
        return;
    }
    std::error_code failure = create_folders(path.parent_path());
    // The log names a person's games, and its folder may have been made open to others.
    std::filesystem::permissions(path.parent_path(), std::filesystem::perms::owner_all, failure);
    if (std::filesystem::file_size(path, failure) > kLargestLogBytes && !failure) {
        std::filesystem::rename(path, std::filesystem::path(path) += ".old", failure);
    }
    create_new_file(path);
    // All apps share the file, so each line names its process, as syslog does.
    std::ofstream(path, std::ios::app) << fmt::format("{:%F %T}Z {}[{}] {}", fmt::gmtime(std::time(nullptr)),
                                                      printable(program_name()), process_id(), line);
}

}  // namespace

std::filesystem::path log_path() {
    const std::filesystem::path folder = user_state_dir();
    return folder.empty() ? folder : folder / "barehand.log";
}

bool is_logged(LogLevel level) { return level <= chosen_level().value_or(LogLevel::kInfo); }

void log(LogLevel level, std::string_view message) noexcept {
    try {
        const std::optional<LogLevel> chosen = chosen_level();
        const std::string line = fmt::format(
            "barehand: {}: {}\n", kLevelNames[static_cast<std::size_t>(level)], printable(message));
        if (level <= chosen.value_or(LogLevel::kWarning)) {
            std::fputs(line.c_str(), stderr);
        }
        if (level <= chosen.value_or(LogLevel::kInfo)) {
            append_to_file(line);
        }
    } catch (const std::exception&) {
        return;  // out of memory, and nowhere left to say so
    }
}

}  // namespace barehand::platform
