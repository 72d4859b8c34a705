#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace barehand::cli {

/// Prints one line on standard output, with control characters escaped.
void print_line(std::string_view line);
/// Prints JSON on standard output. Bytes that are not valid UTF-8 are replaced.
void print_json(const nlohmann::json& json);

/// The word, quoted if necessary, as the user would type it in a shell.
std::string as_argument(const std::string& word);
/// A count with its noun, such as "1 problem" or "2 problems".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace barehand::cli
