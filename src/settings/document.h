#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "settings/check.h"
#include "settings/file_state.h"
#include "settings/value.h"

namespace barehand::settings {

/// Messages put this before a preset's name.
inline constexpr std::string_view kPresetPrefix = "preset ";

/// One file, preset or entry of config/apps.json, parsed.
struct Document {
    /// In order of rising priority, which is the order of merging.
    enum class Kind { kDefault, kKnownApp, kPreset, kFile };
    std::string name;  // The name that messages use.
    Json json;
    Kind kind = Kind::kFile;

    /// Empty unless it is a preset.
    [[nodiscard]] std::string_view preset_name() const {
        return kind == Kind::kPreset ? std::string_view(name).substr(kPresetPrefix.size()) : "";
    }
};

/// A list of documents in which each comes after those that it extends.
using Chain = std::vector<Document>;

/// A file that cannot be used. what() is a complete message for the user.
class BadFile : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads a file or preset and everything that it extends. Every file that is looked for is added to
/// `watched`. Throws BadFile.
Chain read_with_bases(const std::string& file_or_preset, std::vector<FileState>& watched,
                      std::vector<std::string>& warnings);

/// A document that is in no file, after the presets that it extends. Throws BadFile.
Chain with_presets(const Document& document);

/// The preset of that name, which must exist.
Document preset_document(std::string_view name);

}  // namespace barehand::settings
