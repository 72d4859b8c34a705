#include "settings/stack.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/merge.h"
#include "settings/migrate.h"
#include "settings/mirror.h"
#include "settings/presets.h"
#include "settings/read.h"
#include "settings/unused_gestures.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kWholeKey = 1000;

/// How many leading parts of a dotted key a document contains. Returns kWholeKey if it contains them all, or
/// the list that the key indexes.
std::size_t depth_stated(const Json& json, std::string_view key) {
    std::size_t deepest = 0;
    if (!json.is_object()) {
        return deepest;
    }
    for (const auto& item : json.items()) {
        if (!key.starts_with(item.key())) {
            continue;
        }
        const std::string_view rest = key.substr(item.key().size());
        if (rest.empty() || rest.front() == '[') {
            return kWholeKey;
        }
        if (rest.front() == '.') {
            deepest = std::max(deepest, std::min(kWholeKey, 1 + depth_stated(item.value(), rest.substr(1))));
        }
    }
    return deepest;
}

/// The document that a key of one hand's merged settings most likely came from.
struct Source {
    const Document* document;
    std::string key;  // The key as that document spells it.
    std::size_t depth = 0;
};

Source source_of(const Chain& documents, Side side, const std::string& key) {
    Source source{&documents.back(), key};
    for (const Document& document : documents) {
        const auto consider = [&](const Json& keys, std::string_view section) {
            if (const std::size_t depth = depth_stated(keys, key); depth > 0 && depth >= source.depth) {
                source = {&document, key_below(section, key), depth};
            }
        };
        consider(document.json, "");
        if (const auto own = document.json.find(name_of(side)); own != document.json.end()) {
            consider(*own, name_of(side));
        }
    }
    return source;
}

/// Adds a document's remarks to the findings. A key that applies to both hands is reported only if both hands
/// have a remark on it, since otherwise it has an effect on one of them.
void report_remarks(const Document& document, const PerHand<std::vector<Remark>>& remarks,
                    Findings& findings) {
    for (const Side side : kSides) {
        for (const Remark& remark : remarks[side]) {
            std::vector<std::string>& list =
                remark.level == Remark::Level::kHint ? findings.hints : findings.warnings;
            const bool counts =
                list.size() < kMaxWarnings &&
                (remark.key.starts_with(key_below(name_of(side), "")) ||
                 (side == kLeft && std::ranges::count(remarks[kRight], remark.key, &Remark::key) > 0));
            if (counts) {
                list.push_back(fmt::format("{}: {}: {}", document.name, remark.key, remark.text));
            }
        }
    }
}

}  // namespace

Chain Stack::built_in_of(const std::vector<Chain>& chains) {
    Chain built_in{preset_document(presets().front().name)};
    for (const Chain& chain : chains) {
        for (const Document& document : chain) {
            if (document.kind != Document::Kind::kFile) {
                std::erase_if(built_in,
                              [&](const Document& earlier) { return earlier.name == document.name; });
                built_in.push_back(document);
                continue;
            }
            for (const std::string_view preset : read_header(document).without) {
                std::erase_if(built_in,
                              [&](const Document& earlier) { return earlier.preset_name() == preset; });
            }
        }
    }
    std::ranges::stable_sort(built_in, {}, &Document::kind);
    return built_in;
}

Chain Stack::files_of(const Chain& chain) {
    Chain files = chain;
    std::erase_if(files, [](const Document& document) { return document.kind != Document::Kind::kFile; });
    return files;
}

std::shared_ptr<Settings> Stack::settings_of(const Chain& documents) {
    Stack stack;
    stack.merge(mirror_if_left_handed(documents));
    if (is_left_handed(documents)) {
        return_one_sided_bindings(stack.merged_);
    }
    stack.read(documents);
    return stack.settings_;
}

void Stack::push(const Chain& documents) {
    if (!documents.empty()) {
        merge(documents);
        read(documents);
    }
}

void Stack::merge(const Chain& documents) {
    for (const Document& document : documents) {
        PerHand<std::vector<Remark>>& remarks = merge_remarks_.emplace_back();
        for (const Side side : kSides) {
            restore_retired_gestures(merged_[side], names_, document);
            merge_into(merged_[side], document.json, side, remarks[side]);
        }
        names_.insert(document.name);
        documents_.push_back(document);
    }
}

void Stack::read(const Chain& suspects) {
    read_remarks_ = {};
    Side reading = kLeft;
    try {
        settings_ =
            std::make_shared<Settings>(read_settings({Value(merged_[kLeft], "", read_remarks_[kLeft]),
                                                      Value(merged_[kRight], "", read_remarks_[kRight])},
                                                     reading));
    } catch (const BadValue& bad) {
        const Source source = source_of(suspects, reading, bad.key());
        throw BadFile(fmt::format("{}: {}: {}", source.document->name, source.key, bad.what()));
    }
    for (const Document& document : documents_) {
        if (document.kind == Document::Kind::kPreset) {
            settings_->presets.emplace_back(document.preset_name());
        }
    }
}

void Stack::report(Findings& findings) const {
    std::vector<PerHand<std::vector<Remark>>> remarks = merge_remarks_;
    for (const Side side : kSides) {
        std::vector<Remark> merged = unused_gestures(*settings_, side);
        merged.insert(merged.end(), read_remarks_[side].begin(), read_remarks_[side].end());
        for (Remark& remark : merged) {
            const Source source = source_of(documents_, side, remark.key);
            remark.key = source.key;
            if (source.depth == kWholeKey) {
                remarks[source.document - documents_.data()][side].push_back(std::move(remark));
            }
        }
    }
    for (std::size_t index = 0; index < documents_.size(); ++index) {
        if (documents_[index].kind == Document::Kind::kFile) {
            report_remarks(documents_[index], remarks[index], findings);
        }
    }
}

}  // namespace barehand::settings
