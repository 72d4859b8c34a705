#include <algorithm>
#include <array>
#include <random>
#include <string_view>
#include <vector>

#include "stress/fuzz/targets.h"

namespace barehand::fuzz {
namespace {

constexpr auto kAwkwardValues = std::to_array<std::string_view>({
    "0",
    "-0.0",
    "1",
    "-1",
    "0.5",
    "1e-45",
    "180",
    "360",
    "3000",
    "60000",
    "3.4e38",
    "1e39",
    "-1e308",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
    "null",
    "true",
    "false",
    "[]",
    "{}",
    "[0,0,0]",
    "[[]]",
    R"("")",
    R"("\u0000")",
    R"("{}%s\n")",
});

/// Strings, and the bare words and numbers between punctuation.
std::vector<std::string_view> tokens_of(std::string_view text) {
    constexpr std::string_view kPunctuation = "{}[]:, \t\r\n";
    std::vector<std::string_view> tokens;
    for (std::size_t start = text.find_first_not_of(kPunctuation); start < text.size();) {
        const bool is_string = text[start] == '"';
        const std::size_t end =
            std::min(text.size(), text.find_first_of(is_string ? "\"" : kPunctuation, start + 1));
        tokens.push_back(text.substr(start, end - start + (is_string ? 1 : 0)));
        start = text.find_first_not_of(kPunctuation, start + tokens.back().size());
    }
    return tokens;
}

}  // namespace

std::string mutate_json(std::string text, unsigned seed) {
    const std::vector<std::string_view> tokens = tokens_of(text);
    if (tokens.empty()) {
        return "{}";
    }
    std::minstd_rand random(seed);
    const auto any_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
    const std::string_view token = any_of(tokens);
    const auto start = static_cast<std::size_t>(token.data() - text.data());
    if (random() % 8 == 0) {
        const std::size_t line_start = text.rfind('\n', start) + 1;
        const std::string line = text.substr(line_start, text.find('\n', start) - line_start);
        return text.replace(line_start, line.size(), random() % 2 == 0 ? "" : line + '\n' + line);
    }
    const bool is_key = text[start + token.size()] == ':';
    const std::string replacement(is_key || random() % 3 == 0 ? any_of(tokens) : any_of(kAwkwardValues));
    return text.replace(start, token.size(), replacement);
}

}  // namespace barehand::fuzz
