#include "settings/spelling.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

namespace barehand::settings {
namespace {

constexpr std::size_t kLongestCompared = 60;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column <= b.size(); ++column) {
            const std::size_t replaced = diagonal + (letter == b[column - 1] ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

/// The Levenshtein distance, ignoring case. A missing unit suffix, as in "hold" for "hold_ms", counts as one
/// edit.
std::size_t typo_distance(std::string_view given, std::string_view name) {
    const std::string lower = lower_case(given.substr(0, kLongestCompared));
    return name.starts_with(lower + '_') && name.find('_', lower.size() + 1) == std::string_view::npos
               ? 1
               : edit_distance(lower, lower_case(name.substr(0, kLongestCompared)));
}

}  // namespace

std::string lower_case(std::string_view text) {
    // std::tolower would follow the locale of the app that the layer is in.
    std::string lower(text);
    std::ranges::transform(lower, lower.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
    return lower;
}

std::string_view nearest(std::string_view given, Names names) {
    const auto best =
        std::min_element(names.begin(), names.end(), [&](std::string_view a, std::string_view b) {
            return typo_distance(given, a) < typo_distance(given, b);
        });
    return best == names.end() ? std::string_view() : *best;
}

bool is_typo_for(std::string_view given, std::string_view name) {
    return typo_distance(given, name) <= std::min(given.size(), name.size()) / 3;
}

}  // namespace barehand::settings
