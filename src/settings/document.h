#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "settings/check.h"
#include "settings/file_state.h"
#include "settings/value.h"

namespace barehand::settings {

/// Messages name a preset with this before its name.
inline constexpr std::string_view kPresetPrefix = "preset ";

/// One file, preset or entry of config/apps.json, parsed.
struct Document {
    /// In the order in which they are laid.
    enum class Kind { kDefault, kKnownApp, kPreset, kFile };
    std::string name;  // as messages give it
    Json json;
    Kind kind = Kind::kFile;
};

/// A document, after those that it extends.
using Chain = std::vector<Document>;

/// Its message is complete.
class BadFile : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Adds each file that it looks for to `watched`. Throws BadFile.
Chain read_with_bases(const std::string& file_or_preset, std::vector<FileState>& watched,
                      std::vector<std::string>& warnings);

/// The preset of that name, which must exist.
Document preset_document(std::string_view name);

}  // namespace barehand::settings
