#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::settings {

/// The limit on the number of warnings, and separately on the number of hints.
inline constexpr std::size_t kMaxWarnings = 50;

/// The problems found in a configuration. Each is a complete message that names its file, and its line or
/// key.
struct Findings {
    std::vector<std::string> errors;    // A file with an error is not used as it is.
    std::vector<std::string> warnings;  // Keys that have no effect, most likely by mistake.
    std::vector<std::string> hints;     // Keys that have no effect, but may suit another app.
};

/// Checks one file or preset on top of the lower-priority files, whose gestures it may use. Problems that
/// those files have by themselves are left out.
Findings check(const std::string& file_or_preset);
/// Stores the file as its last good version, provided that apps read it and it has no error.
void keep_if_good(const std::string& file);

bool is_preset(std::string_view name);

}  // namespace barehand::settings
