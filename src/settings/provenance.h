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
    std::string key;           // Such as "filter.smoothing.strength".
    std::optional<Side> side;  // None if the same for both hands.
    nlohmann::json value;      // Null if a file has removed it.
    std::string origin;        // The last file or preset that set it.

    /// Such as "left.filter.enabled = false".
    [[nodiscard]] std::string text() const;
};

/// Every setting with the document that it came from, sorted by key. Left and right are as in the files,
/// without mirroring.
std::vector<Setting> settings_with_origins(const Loaded& loaded);

}  // namespace barehand::settings
