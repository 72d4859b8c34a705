#pragma once

#include "settings/declaration.h"
#include "settings/menu_store.h"

namespace barehand::ui {

/// A setting that the menu offers. Its declaration gives its kind, unit, limits, default and description.
struct Control {
    std::string label;
    settings::Declaration declaration;
    /// All the keys that it sets, which are the declaration's and any that move with it.
    std::vector<std::string> keys;
    std::vector<float> stops;  // the values that a slider offers, in rising order
    std::string advice;        // in a player's terms; it replaces the description if that is not

    [[nodiscard]] bool is_slider() const { return declaration.type.kind == settings::Type::Kind::kNumber; }
    /// The gesture whose threshold it is, or empty.
    [[nodiscard]] std::string gesture() const;
    [[nodiscard]] std::string hint() const {
        return advice.empty() ? std::string(declaration.about.meaning) : advice;
    }
    /// A slider's values now, by their keys for each hand. A gesture that a file has redefined has none.
    using Levels = std::vector<std::pair<std::string, float>>;
    [[nodiscard]] Levels levels_in(settings::MenuStore& store) const;
    [[nodiscard]] bool is_on_in(settings::MenuStore& store) const;
};

std::vector<Control> menu_controls();

}  // namespace barehand::ui
