#pragma once

#include <memory>
#include <string>
#include <vector>

#include "settings/check.h"
#include "settings/file_state.h"
#include "settings/origins.h"

namespace barehand::settings {

struct Document;
class LastGood;
struct Settings;

struct Loaded {
    std::shared_ptr<const Settings> settings;
    Findings findings;
    /// For each error, what was done without its file, such as "keeping the last good settings".
    std::vector<std::string> remedies;
    /// All that had a part in it, in the order in which they were laid, and their names.
    std::shared_ptr<const std::vector<Document>> documents;
    std::vector<std::string> used;
    std::vector<FileState> watched;  // every file that was looked for

    /// Each error, followed by its remedy.
    [[nodiscard]] std::vector<std::string> errors_with_remedies() const;
};

/// Lays the origins over the built-in default, with every preset beneath every file.
///
/// A file that has an error is replaced by its last good version, if `last_good` has one, and is otherwise
/// left out. Either way it keeps the layer off where it may have been meant to.
Loaded load(const std::vector<Origin>& origins, LastGood* last_good = nullptr);

/// As an app that started now would, with the last good versions that have been kept. It changes none.
Loaded load_as_at_start(const std::vector<Origin>& origins);

/// For a configuration that is in no file yet. Throws BadFile.
std::shared_ptr<const Settings> load_over_default(const Document& document);

}  // namespace barehand::settings
