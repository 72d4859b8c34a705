#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace barehand::settings {

/// A configuration file that is compiled into the program.
struct Preset {
    std::string_view name;
    std::string_view text;

    /// The lines of the comment that opens its file.
    [[nodiscard]] std::vector<std::string_view> description() const;
};

/// All presets. The first is the default configuration.
std::span<const Preset> presets();
std::vector<std::string_view> preset_names();
const Preset* find_preset(std::string_view name);

}  // namespace barehand::settings
