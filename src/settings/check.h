#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::settings {

/// Complete messages, each naming its file, and its line or key. A file with an error is not used at all.
struct Findings {
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
};

/// Reads one configuration on top of the files that every app has beneath it, whose gestures it may use. The
/// findings are its own.
Findings check(const std::string& file_or_preset);

bool is_preset(std::string_view name);

}  // namespace barehand::settings
