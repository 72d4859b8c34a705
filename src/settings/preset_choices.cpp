#include "settings/preset_choices.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace barehand::settings {
namespace {

constexpr std::array kPresetLists{"extends", "without"};

/// A file may give one name in place of a list.
Json list_in(const Json& file, const char* key) {
    const Json stated = file.value(key, Json::array());
    return stated.is_array() ? stated : stated.is_null() ? Json::array() : Json::array({stated});
}

/// Puts the name in one of the two lists, or with no key in neither.
void list_under(Json& file, std::string_view name, std::string_view wanted_key) {
    for (const char* key : kPresetLists) {
        Json list = list_in(file, key);
        list.erase(std::remove(list.begin(), list.end(), name), list.end());
        if (key == wanted_key) {
            list.push_back(name);
        }
        file[key] = list;
    }
}

}  // namespace

bool is_listed(const Json& file, const char* key, std::string_view name) {
    const Json list = list_in(file, key);
    return std::count(list.begin(), list.end(), name) > 0;
}

void state_preset(Json& file, const Preset& preset, bool is_on) {
    // The default is always there, so choosing it only leaves out the others.
    for (const Preset& each : presets().subspan(1)) {
        if (&each == &preset) {
            list_under(file, each.name, is_on ? "extends" : "without");
        } else if (!preset.is_for_the_player() && !each.is_for_the_player()) {
            list_under(file, each.name, "without");
        }
    }
}

void move_to_shared(Json& own, Json& shared) {
    Json kept = Json::object();
    for (const char* key : kPresetLists) {
        for (const Preset& preset : presets()) {
            if (is_listed(own, key, preset.name)) {
                list_under(preset.is_for_the_player() ? shared : kept, preset.name, key);
            }
        }
        own.erase(key);
    }
    shared.update(std::exchange(own, kept), true);
}

}  // namespace barehand::settings
