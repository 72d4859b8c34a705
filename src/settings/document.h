#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "settings/check.h"
#include "settings/file_state.h"
#include "settings/section.h"

namespace barehand::settings {

/// One file, preset or entry of config/apps.json, parsed.
struct Document {
    enum class Kind { kFile, kPreset, kKnownApp };
    std::string name;  // as messages give it
    Json json;
    Kind kind = Kind::kFile;
};

/// Its message is complete.
class BadFile : public std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A file or preset, after those that it extends. Adds each file that it looks for to `watched`.
std::vector<Document> read_with_bases(const std::string& file_or_preset, std::vector<FileState>& watched,
                                      std::vector<std::string>& warnings);

}  // namespace barehand::settings
