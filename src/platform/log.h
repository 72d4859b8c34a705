#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace barehand::platform {

enum class LogLevel { kOff, kError, kWarning, kInfo, kDebug };

std::filesystem::path log_path();

[[nodiscard]] bool is_logged(LogLevel level);

/// Writes one line to the log file, and a warning or worse to standard error too. BAREHAND_LOG sets the level
/// of both. A log that cannot be written is no reason to disturb an app, so this never fails.
void log(LogLevel level, std::string_view message) noexcept;

/// Escapes C0 and C1 control characters, and bytes that are not UTF-8, so that a name from a file or an
/// app cannot forge a line or control a terminal.
std::string printable(std::string_view text);

}  // namespace barehand::platform
