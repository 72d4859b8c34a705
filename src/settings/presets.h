#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace barehand::settings {

/// A configuration file that is compiled into the program.
struct Preset {
    std::string_view name;
    std::string_view text;

    /// Whether it adapts to the player's body rather than to a kind of game, and so combines with any other.
    [[nodiscard]] bool is_for_the_player() const {
        return name == "one-handed" || name == "seated" || name == "tremor";
    }
    /// The lines of the comment that opens its file.
    [[nodiscard]] std::vector<std::string_view> description() const;
};

/// All presets. The first is the default configuration.
std::span<const Preset> presets();
std::vector<std::string_view> preset_names();
const Preset* find_preset(std::string_view name);

}  // namespace barehand::settings
