#include "settings/presets.h"

#include <array>

namespace barehand::settings {

std::vector<std::string_view> Preset::description() const {
    constexpr std::string_view kMark = "// ";
    std::vector<std::string_view> lines;
    for (std::string_view rest = text; rest.starts_with(kMark); rest.remove_prefix(rest.find('\n') + 1)) {
        lines.push_back(rest.substr(kMark.size(), rest.find_first_of("\r\n") - kMark.size()));
    }
    return lines;
}

std::span<const Preset> presets() {
    static constexpr std::array kPresets{
#include "preset_rows.inc"
    };
    return kPresets;
}

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const Preset& preset : presets()) {
        names.push_back(preset.name);
    }
    return names;
}

const Preset* find_preset(std::string_view name) {
    for (const Preset& preset : presets()) {
        if (preset.name == name) {
            return &preset;
        }
    }
    return nullptr;
}

}  // namespace barehand::settings
