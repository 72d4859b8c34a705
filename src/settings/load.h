#pragma once

#include <memory>
#include <string>
#include <vector>

#include "settings/check.h"
#include "settings/file_state.h"
#include "settings/origins.h"

namespace barehand::settings {

struct Document;
struct Settings;

struct Loaded {
    std::shared_ptr<const Settings> settings;
    Findings findings;
    std::vector<std::string> used;   // the origins that had a part in it
    std::vector<std::string> laid;   // the same, each as the file or preset to read
    std::vector<FileState> watched;  // every file that was looked for
};

/// Lays the origins over the built-in default, leaving out any that has an error.
Loaded load(const std::vector<Origin>& origins);

/// For a configuration that is in no file yet. Throws BadFile.
std::shared_ptr<const Settings> load_over_default(const Document& document);

}  // namespace barehand::settings
