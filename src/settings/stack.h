#pragma once

#include <memory>
#include <set>

#include "settings/document.h"
#include "settings/settings.h"

namespace barehand::settings {

/// Merges documents in order of rising priority, and reads the settings that result.
class Stack {
public:
    /// The default and the chains' other built-in documents, each once, in the order of merging.
    static Chain built_in_of(const std::vector<Chain>& chains);
    static Chain files_of(const Chain& chain);
    /// Merges and reads all the documents at once, mirrored if they ask for left-handed play. Throws BadFile.
    static std::shared_ptr<Settings> settings_of(const Chain& documents);

    /// Merges the documents, without mirroring, and reads the settings. Throws BadFile, after which the stack
    /// must not be used.
    void push(const Chain& documents);
    /// The first half of push(): it updates merged() without reading settings from it.
    void merge(const Chain& documents);

    [[nodiscard]] const PerHand<Json>& merged() const { return merged_; }
    [[nodiscard]] const Chain& documents() const { return documents_; }
    [[nodiscard]] const std::shared_ptr<Settings>& settings() const { return settings_; }
    /// Adds the warnings and hints for the user's own files.
    void report(Findings& findings) const;

private:
    void read(const Chain& suspects);

    Chain documents_;
    std::set<std::string> names_;
    PerHand<Json> merged_{Json::object(), Json::object()};
    std::vector<PerHand<std::vector<Remark>>> merge_remarks_;  // One entry for each document.
    PerHand<std::vector<Remark>> read_remarks_;
    std::shared_ptr<Settings> settings_;
};

}  // namespace barehand::settings
