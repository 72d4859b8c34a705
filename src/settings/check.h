#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::settings {

/// Of warnings, and of hints.
inline constexpr std::size_t kMostWarnings = 50;

/// Complete messages, each naming its file, and its line or key.
struct Findings {
    std::vector<std::string> errors;    // a file with one is not used as it stands
    std::vector<std::string> warnings;  // of what has no effect, and is most likely a mistake
    std::vector<std::string> hints;  // of what has no effect, but may be meant for another app or for later
};

/// Reads one configuration on top of the files that lie beneath it, whose gestures it may use. The findings
/// are its own.
Findings check(const std::string& file_or_preset);
/// If apps read this file, keeps it as their last good version, unless it has an error.
void keep_if_good(const std::string& file);

bool is_preset(std::string_view name);

}  // namespace barehand::settings
