#pragma once

#include <gmock/gmock.h>

#include "settings/load.h"
#include "settings/settings.h"
#include "support/sandbox.h"

namespace barehand::settings {

inline const Gesture& gesture_in(const Loaded& loaded, std::string_view name, Side side = kRight) {
    const std::vector<Gesture>& gestures = loaded.settings->pipeline[side].gestures.gestures;
    return gestures.at(std::ranges::find(gestures, name, &Gesture::name) - gestures.begin());
}

inline float strength_in(const Loaded& loaded, Side side = kRight) {
    return loaded.settings->pipeline[side].filter.smoothing.strength;
}

class SettingsFiles : public testing::Test {
protected:
    /// Merges the texts over the default, as 1.json, 2.json and so on.
    Loaded load_texts(const std::vector<std::string>& texts) {
        std::vector<Origin> origins;
        origins.reserve(texts.size());
        for (const std::string& text : texts) {
            origins.push_back(
                {sandbox.write(std::to_string(origins.size() + 1) + ".json", text).string(), true});
        }
        return load(origins);
    }

    test::Sandbox sandbox;
};

}  // namespace barehand::settings
