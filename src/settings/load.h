#pragma once

#include <memory>
#include <string>
#include <vector>

#include "settings/check.h"
#include "settings/file_state.h"

namespace barehand::settings {

struct Settings;

struct Origin {
    std::string file_or_preset;
    bool must_exist = false;
    std::string otherwise;  // a file to try where the first is absent
};

/// The files that apply to an app, by the environment; later ones win.
std::vector<Origin> origins_for(const std::string& application_name);

struct Loaded {
    std::shared_ptr<const Settings> settings;
    Findings findings;
    std::vector<std::string> used;   // the origins that had a part in it
    std::vector<FileState> watched;  // every file that was looked for
};

/// Lays the origins over the built-in default, leaving out any that has an error.
Loaded load(const std::vector<Origin>& origins);

}  // namespace barehand::settings
