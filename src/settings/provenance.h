#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/hand/side.h"
#include "settings/load.h"

namespace barehand::settings {

/// One value of the merged configuration. A list or a condition counts as one, since it is replaced whole.
struct Setting {               // NOLINT(bugprone-exception-escape): a null JSON value throws nothing
    std::string key;           // such as "filter.smoothing.strength"
    std::optional<Side> side;  // none if both hands have it alike
    nlohmann::json value;      // null if a file has removed it
    std::string origin;        // the last file or preset that stated it

    /// Such as "left.filter.enabled = false".
    [[nodiscard]] std::string text() const;
};

/// In order of key, and with left and right as the files have them.
std::vector<Setting> trace_settings(const Loaded& loaded);

}  // namespace barehand::settings
