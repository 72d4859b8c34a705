#include "settings/off_switches.h"

#include <algorithm>
#include <string>
#include <vector>

#include "settings/spelling.h"

namespace barehand::settings {
namespace {

bool is_in_a_word(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
}

/// Splits text into lower-case words and braces, skipping comments.
std::vector<std::string> tokens_of(std::string_view original) {
    std::string text = lower_case(original);
    std::erase(text, '\0');  // UTF-16 has a zero byte beside each ASCII letter.
    std::vector<std::string> tokens;
    for (std::size_t at = 0; at < text.size(); ++at) {
        // Two slashes after a colon are more likely part of a URL than a comment.
        if (text.compare(at, 2, "//") == 0 && (at == 0 || text[at - 1] != ':')) {
            at = std::min(text.find_first_of("\r\n", at), text.size());
        } else if (text.compare(at, 2, "/*") == 0 && text.find("*/", at) != std::string::npos) {
            at = text.find("*/", at) + 1;
        } else if (is_in_a_word(text[at]) && at > 0 && is_in_a_word(text[at - 1]) && !tokens.empty()) {
            tokens.back() += text[at];
        } else if (is_in_a_word(text[at]) || text[at] == '{' || text[at] == '}') {
            tokens.emplace_back(1, text[at]);
        }
    }
    return tokens;
}

}  // namespace

OffSwitches off_switches_in(std::string_view text) {
    const std::vector<std::string> tokens = tokens_of(text);
    OffSwitches found;
    std::vector<std::string_view> open_keys;  // The keys of the enclosing objects, outermost first.
    bool has_deeper_switch = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view next = at + 1 < tokens.size() ? tokens[at + 1] : std::string_view();
        if (next == "{" && tokens[at] != "{") {
            open_keys.push_back(tokens[at]);
        }
        if (tokens[at] == "}" && !open_keys.empty()) {
            open_keys.pop_back();
        } else if (tokens[at] == "enabled" && next != "true" && next != "null") {
            has_deeper_switch = has_deeper_switch || !open_keys.empty();
            for (const Side side : kSides) {
                found.is_off[side] =
                    found.is_off[side] || open_keys.empty() || open_keys.back() == name_of(side);
            }
        }
    }
    const bool braces_pair = std::ranges::count(tokens, "{") == std::ranges::count(tokens, "}");
    const bool extends_a_file =
        std::find(std::ranges::find(tokens, "extends"), tokens.end(), "json") != tokens.end();
    // Text before the file's own brace makes everything look one level deeper.
    const bool starts_cleanly = !tokens.empty() && tokens.front() == "{";
    found.is_uncertain = extends_a_file || (has_deeper_switch && !(braces_pair && starts_cleanly));
    return found;
}

}  // namespace barehand::settings
