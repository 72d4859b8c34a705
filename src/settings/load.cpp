#include "settings/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/document.h"
#include "settings/merge.h"
#include "settings/migrate.h"
#include "settings/presets.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

/// How many of a key's leading parts a document states.
std::size_t depth_stated(const Json& json, std::string_view key) {
    std::size_t deepest = 0;
    if (json.is_object()) {
        for (const auto& item : json.items()) {
            const std::size_t length = item.key().size();
            if (key.starts_with(item.key()) &&
                (key.size() == length || key[length] == '.' || key[length] == '[')) {
                deepest = std::max(
                    deepest, 1 + depth_stated(item.value(), key.substr(std::min(key.size(), length + 1))));
            }
        }
    }
    return deepest;
}

/// Complaints arise in the merged settings. This words one in terms of the file that most likely caused it.
std::string blame(const std::vector<Document>& chain, Side side, const Complaint& complaint) {
    std::string where = chain.back().name + ": ";
    std::size_t deepest = 1;
    for (const Document& document : chain) {
        for (const std::string& section : {std::string(), std::string(name_of(side))}) {
            const auto own = document.json.find(section);
            const bool absent = !section.empty() && own == document.json.end();
            const std::size_t depth =
                absent ? 0 : depth_stated(section.empty() ? document.json : *own, complaint.key);
            if (depth >= deepest) {
                deepest = depth;
                where = fmt::format("{}: {}{}", document.name, section, section.empty() ? "" : ".");
            }
        }
    }
    return fmt::format("{}{}: {}", where, complaint.key, complaint.text);
}

/// None unless some gesture gives the command; all, unless the settings list some.
std::vector<std::string_view> presets_to_cycle(const Settings& settings) {
    for (const Side side : kSides) {
        const std::vector<CommandBinding>& commands = settings.pipeline[side].commands;
        if (std::any_of(commands.begin(), commands.end(), [](const CommandBinding& binding) {
                return binding.command == Command::kNextPreset;
            })) {
            const std::vector<std::string_view>& listed = settings.offers[side].preset_cycle;
            return listed.empty() ? preset_names() : listed;
        }
    }
    return {};
}

class Loader {
public:
    Loader() { lay(std::string(presets().front().name)); }

    void add(const Origin& origin) {
        if (origin.must_exist || !read_watched(origin.file_or_preset, loaded_.watched).is_absent()) {
            lay(origin.file_or_preset);
        } else if (!origin.otherwise.empty()) {
            add(Origin{origin.otherwise});
        }
    }

    void add(const Document& document) { apply({document}); }

    Loaded finish() {
        for (const std::string_view preset : presets_to_cycle(*settings_)) {
            add_to_cycle(preset);
        }
        loaded_.settings = std::move(settings_);
        return std::move(loaded_);
    }

private:
    void lay(const std::string& file_or_preset) {
        try {
            apply(read_with_bases(file_or_preset, loaded_.watched, loaded_.findings.warnings));
            loaded_.laid.push_back(file_or_preset);
        } catch (const BadFile& bad) {
            loaded_.findings.errors.emplace_back(bad.what());
        }
    }

    void apply(const std::vector<Document>& chain) {
        if (chain.empty()) {
            throw BadFile("the name of the configuration is empty");
        }
        PerHand<Json> merged = merged_;
        std::set<std::string> documents = documents_;
        for (const Document& document : chain) {
            for (const Side side : kSides) {
                if (document.kind == Document::Kind::kFile) {
                    restore_retired_gestures(merged[side], documents, document.json);
                }
                lay_over(merged[side], document.json, side);
            }
            documents.insert(document.name);
        }
        PerHand<std::vector<Complaint>> warnings;
        Side reading = kLeft;
        try {
            settings_ = std::make_shared<Settings>(read_settings(
                {Value(merged[kLeft], "", warnings[kLeft]), Value(merged[kRight], "", warnings[kRight])},
                reading));
        } catch (const BadValue& bad) {
            throw BadFile(blame(chain, reading, {bad.key(), bad.what()}));
        }
        report_new(chain, warnings);
        merged_ = std::move(merged);
        documents_ = std::move(documents);
        warnings_ = std::move(warnings);
        loaded_.used.push_back(chain.back().name);
        std::copy(chain.begin(), chain.end(), std::back_inserter(applied_));
    }

    /// The preset takes the place of any other, and the user's own files stay on top of it.
    void add_to_cycle(std::string_view preset) {
        Loader variant;
        try {
            std::vector<Document> chain;
            const auto keep = [&](Document::Kind kind) {
                std::copy_if(applied_.begin(), applied_.end(), std::back_inserter(chain),
                             [&](const Document& document) { return document.kind == kind; });
            };
            keep(Document::Kind::kKnownApp);
            for (Document& document : read_with_bases(std::string(preset), variant.loaded_.watched,
                                                      variant.loaded_.findings.warnings)) {
                chain.push_back(std::move(document));
            }
            keep(Document::Kind::kFile);
            variant.apply(chain);
            settings_->cycle.push_back(std::move(variant.settings_));
        } catch (const BadFile& bad) {
            loaded_.findings.warnings.push_back(
                fmt::format("{}; so next_preset leaves out {}", bad.what(), preset));
        }
    }

    void report_new(const std::vector<Document>& chain, const PerHand<std::vector<Complaint>>& warnings) {
        std::vector<std::string>& reported = loaded_.findings.warnings;
        for (const Side side : kSides) {
            for (const Complaint& warning : warnings[side]) {
                if (reported.size() >= kMostWarnings ||
                    std::find(warnings_[side].begin(), warnings_[side].end(), warning) !=
                        warnings_[side].end()) {
                    continue;
                }
                std::string message = blame(chain, side, warning);
                if (std::find(reported.begin(), reported.end(), message) == reported.end()) {
                    reported.push_back(std::move(message));
                }
            }
        }
    }

    Loaded loaded_;
    std::shared_ptr<Settings> settings_;
    std::set<std::string> documents_;  // the names of all that have been laid
    std::vector<Document> applied_;
    PerHand<Json> merged_{Json::object(), Json::object()};
    PerHand<std::vector<Complaint>> warnings_;
};

}  // namespace

Loaded load(const std::vector<Origin>& origins) {
    Loader loader;
    for (const Origin& origin : origins) {
        loader.add(origin);
    }
    return loader.finish();
}

std::shared_ptr<const Settings> load_over_default(const Document& document) {
    Loader loader;
    loader.add(document);
    return loader.finish().settings;
}

}  // namespace barehand::settings
