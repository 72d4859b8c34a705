#include "settings/hidden_keys.h"

#include <fmt/format.h>

#include <algorithm>

namespace barehand::settings {

std::vector<std::string> keys_hidden_by(const Document& menu, const Chain& files) {
    Json chosen = menu.json;
    const Json without = chosen.value("without", Json::array());
    chosen.erase("without");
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
            const std::vector<std::string> rivals =
                is_for_one_hand ? std::vector{pointer, pointer.substr(pointer.find('/', 1))}
                                : std::vector{pointer, "/left" + pointer, "/right" + pointer};
            const auto differs = [&chosen, &own = value](const std::string& rival) {
                return chosen.value(rival, own) != own;
            };
            if (std::ranges::any_of(rivals, differs)) {
                warn(file, pointer.substr(1));
            } else if (pointer.starts_with("/extends") &&
                       std::count(without.begin(), without.end(), value) > 0) {
                warn(file, "extends: " + value.get<std::string>());
            }
        }
    }
    return warnings;
}

}  // namespace barehand::settings
