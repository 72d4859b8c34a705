#include "tools/cli/common/printing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iostream>

#include "platform/log.h"
#include "platform/process.h"

namespace barehand::cli {

void print_line(std::string_view line) { std::cout << platform::printable(line) << '\n'; }

void print_json(const nlohmann::json& json) {
    std::cout << json.dump(2, ' ', true, nlohmann::json::error_handler_t::replace) << '\n';
}

std::string as_argument(const std::string& word) {
    const bool is_plain = std::all_of(word.begin(), word.end(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '.' || letter == '_' || letter == '-';
    });
    return (word.starts_with('-') ? "-- " : "") + (is_plain ? word : platform::quoted_for_shell(word));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace barehand::cli
