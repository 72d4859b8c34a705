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

/// The result of loading a configuration: the settings, their sources, and any problems.
struct Loaded {
    std::shared_ptr<const Settings> settings;
    Findings findings;
    /// For each error, the fallback that was used, such as "keeping the last good settings".
    std::vector<std::string> remedies;
    /// The documents that were merged, lowest priority first, and their names.
    std::shared_ptr<const std::vector<Document>> documents;
    std::vector<std::string> used;
    std::vector<FileState> watched;  // Every file that was looked for, found or not.

    /// Each error, followed by its remedy.
    [[nodiscard]] std::vector<std::string> errors_with_remedies() const;
};

/// Merges the origins over the built-in default. Every file takes priority over every preset.
///
/// A file that has an error is replaced by its last good version, if `last_good` has one, and is otherwise
/// left out. Either way, the layer stays off if the file may have been meant to switch it off.
/// `on_top` is a document that is in no file, and has the highest priority.
Loaded load(const std::vector<Origin>& origins, LastGood* last_good = nullptr,
            const Document* on_top = nullptr);

/// Loads as an app that started now would, using the stored last good versions without updating them.
Loaded load_as_at_start(const std::vector<Origin>& origins, const Document* on_top = nullptr);

/// Loads a document that is not in a file yet over the built-in default. Throws BadFile.
std::shared_ptr<const Settings> load_over_default(const Document& document);

}  // namespace barehand::settings
