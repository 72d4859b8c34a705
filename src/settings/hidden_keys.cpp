#include "settings/hidden_keys.h"

#include <fmt/format.h>

#include <algorithm>

namespace barehand::settings {

std::vector<std::string> keys_hidden_by(const Document& menu, const Chain& files) {
    Json chosen = menu.json;
    const bool replaces_presets = chosen.erase("replace_presets") > 0;
    const Json presets = chosen.value("extends", Json::array());
    chosen.erase("extends");
    chosen = chosen.flatten();

    std::vector<std::string> warnings;
    const auto warn = [&](const Document& file, std::string key) {
        std::ranges::replace(key, '/', '.');
        warnings.push_back(
            fmt::format("{}: {}: the choice made in the headset's menu wins; press Reset there, or delete {}",
                        file.name, key, menu.name));
    };
    for (const Document& file : files) {
        const Json stated = file.json.flatten();
        for (const auto& [pointer, value] : stated.items()) {
            const bool is_for_one_hand = pointer.starts_with("/left/") || pointer.starts_with("/right/");
            const auto choice = chosen.find(is_for_one_hand ? pointer.substr(pointer.find('/', 1)) : pointer);
            if (choice != chosen.end() && *choice != value) {
                warn(file, pointer.substr(1));
            } else if (replaces_presets && pointer.starts_with("/extends") && value.is_string() &&
                       is_preset(value.get<std::string>()) &&
                       std::count(presets.begin(), presets.end(), value) == 0) {
                warn(file, "extends: " + value.get<std::string>());
            }
        }
    }
    return warnings;
}

}  // namespace barehand::settings
