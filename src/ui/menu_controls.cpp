#include "ui/menu_controls.h"

#include <algorithm>

namespace barehand::ui {
namespace {

std::vector<float> evenly(int least, int most, int step) {
    std::vector<float> stops;
    for (int stop = least; stop <= most; stop += step) {
        stops.push_back(static_cast<float>(stop));
    }
    return stops;
}

/// A declaration's range admits whatever might make sense in a file, so `stops` picks the useful part.
Control control(std::string label, std::vector<std::string> keys, std::vector<float> stops = {},
                std::string advice = "") {
    settings::Declaration declaration = settings::declaration_of(keys.front());
    const settings::Range range = declaration.type.range;
    std::erase_if(stops, [&](float stop) { return stop < range.least || stop > range.most; });
    return {std::move(label), std::move(declaration), std::move(keys), std::move(stops), std::move(advice)};
}

}  // namespace

std::string Control::gesture() const {
    constexpr std::string_view kPrefix = "gestures.";
    const std::string& key = declaration.key;
    return key.starts_with(kPrefix)
               ? key.substr(kPrefix.size(), key.find('.', kPrefix.size()) - kPrefix.size())
               : "";
}

Control::Levels Control::levels_in(settings::MenuStore& store) const {
    const float* unstated =
        declaration.about.is_required() ? nullptr : std::get_if<float>(&declaration.default_value);
    Levels levels;
    for (const Side side : kSides) {
        for (const std::string& key : keys) {
            if (const settings::Json stated = store.value(key, side);
                stated.is_number() || unstated != nullptr) {
                levels.emplace_back(std::string(name_of(side)) + "." + key,
                                    stated.is_number() ? stated.get<float>() : *unstated);
            }
        }
    }
    return levels;
}

bool Control::is_on_in(settings::MenuStore& store) const {
    const settings::Json stated = store.value(declaration.key);
    return stated.is_boolean() ? stated.get<bool>() : std::get<bool>(declaration.default_value);
}

std::vector<Control> menu_controls() {
    return {
        control("Pinch", {"gestures.pinch.distance.on_mm"}, evenly(2, 34, 2),
                "How near the tips must come. If a pinch is too hard, raise it."),
        control("Other pinches",
                {"gestures.middle_pinch.distance.on_mm", "gestures.ring_pinch.distance.on_mm",
                 "gestures.little_pinch.distance.on_mm"},
                evenly(2, 34, 2), "The same for the middle, ring and little fingers."),
        control("Fist", {"gestures.fist.curl.on_deg"}, evenly(70, 170, 5),
                "How far the fingers must curl. If a fist is too hard, lower it."),
        control("Smoothing", {"filter.smoothing.strength"}, {0.25F, 0.5F, 0.75F, 1, 1.5F, 2, 3, 4, 6, 8}),
        control("Whole filter", {"filter.enabled"}),
        control("Throw assist", {"throw.enabled"}),
        control("Quality check", {"filter.quality.enabled"}),
        control("Smoothing stage", {"filter.smoothing.enabled"}),
        control("Stillness", {"filter.stillness.enabled"}),
        control("Coasting", {"filter.coasting.enabled"}),
        control("Recovery", {"filter.recovery.enabled"}),
        control("Marks at the hands", {"display.marks"}),
        control("Notices", {"display.notices"}),
        control("Sounds", {"sounds"}),
    };
}

}  // namespace barehand::ui
