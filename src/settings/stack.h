#pragma once

#include <memory>
#include <set>

#include "settings/document.h"
#include "settings/settings.h"

namespace barehand::settings {

/// Documents laid one over another, and the settings that they make.
class Stack {
public:
    /// The built-in documents of the chains, each once and in the order in which they are laid. They begin
    /// with the default.
    static Chain built_in_of(const std::vector<Chain>& chains);
    static Chain files_of(const Chain& chain);
    /// Reads all the documents at once, as a left-handed player gets them if they ask for that. Throws
    /// BadFile.
    static std::shared_ptr<Settings> settings_of(const Chain& documents);

    /// Lays them as they are written, never mirrored. Throws BadFile, after which the stack is of no more
    /// use.
    void lay(const Chain& documents);
    /// The first half of lay(), which changes merged() and reads no settings from it.
    void merge(const Chain& documents);

    [[nodiscard]] const PerHand<Json>& merged() const { return merged_; }
    [[nodiscard]] const Chain& documents() const { return documents_; }
    [[nodiscard]] const std::shared_ptr<Settings>& settings() const { return settings_; }
    /// Adds what there is to say about the user's files among the documents.
    void report(Findings& findings) const;

private:
    void read(const Chain& suspects);

    Chain documents_;
    std::set<std::string> names_;
    PerHand<Json> merged_{Json::object(), Json::object()};
    std::vector<PerHand<std::vector<Remark>>> merge_remarks_;  // for each document
    PerHand<std::vector<Remark>> read_remarks_;
    std::shared_ptr<Settings> settings_;
};

}  // namespace barehand::settings
