#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::settings {

/// Checks a file's syntax and limits before anything is built from it, and warns of repeated keys. Throws
/// BadFile.
void check_syntax(const std::string& name, std::string_view text, std::vector<std::string>& warnings);

}  // namespace barehand::settings
