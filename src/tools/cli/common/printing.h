#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace barehand::cli {

/// One line on standard output. Control characters in it are spelled out.
void say(std::string_view line);
/// Bytes that are not UTF-8 are replaced.
void print_json(const nlohmann::json& json);

/// The word as it must be typed in a command.
std::string as_argument(const std::string& word);
/// "1 problem", "2 problems"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace barehand::cli
