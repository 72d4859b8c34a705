#include "settings/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "settings/inspect.h"
#include "settings/known_apps.h"
#include "settings/presets.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kLongestExtendsChain = 16;

std::string text_of(FileState file) {
    if (file.failure == std::errc::file_too_large) {
        throw BadFile(
            fmt::format("{}: too long; the limit is {} bytes", file.path.string(), kLargestFileBytes));
    }
    if (file.failure) {
        const bool may_mean_preset = file.is_absent() && file.path.extension() != ".json";
        throw BadFile(fmt::format(
            "{}: cannot be read ({}){}", file.path.string(), file.failure.message(),
            may_mean_preset ? fmt::format(", and is not a preset ({})", fmt::join(preset_names(), ", "))
                            : ""));
    }
    return std::move(file.text);
}

/// Checks the keys that belong to the file rather than to a hand, and returns what it extends, if anything.
std::string read_header(const Document& document) {
    std::vector<Complaint> no_warnings;
    const Value root(document.json, "", no_warnings);
    try {
        if (!root.is_object()) {
            root.expected("an object, {...}");
        }
        Section header(root);
        if (const std::optional<Value> version = header.find("version");
            version && document.json["version"] != 1) {
            version->expected("the number 1, the only version that this release reads");
        }
        for (const Side side : kSides) {
            if (const std::optional<Value> hand = header.find(name_of(side)); hand && !hand->is_object()) {
                hand->expected("an object, {...}");
            }
        }
        const std::optional<Value> base = header.find("extends");
        if (base && base->text().empty()) {
            base->expected("the name of a preset or a file");
        }
        return base ? base->text() : std::string();
    } catch (const BadValue& bad) {
        throw BadFile(
            fmt::format("{}: {}{}{}", document.name, bad.key(), bad.key().empty() ? "" : ": ", bad.what()));
    }
}

Document parse(std::string name, std::string_view text, std::vector<std::string>& warnings) {
    inspect(name, text, warnings);
    return {std::move(name), Json::parse(text, nullptr, true, true)};
}

}  // namespace

std::vector<Document> read_with_bases(const std::string& file_or_preset, std::vector<FileState>& watched,
                                      std::vector<std::string>& warnings) {
    if (std::optional<Document> known = known_app_document(file_or_preset)) {
        return {std::move(*known)};
    }
    std::vector<Document> chain;
    std::vector<std::string> trail;
    std::filesystem::path folder;
    for (std::string next = file_or_preset; !next.empty(); next = read_header(chain.back())) {
        const Preset* preset = find_preset(next);
        const std::filesystem::path path = (folder / next).lexically_normal();
        const std::string name = preset != nullptr ? "preset " + next : path.string();
        const bool repeated = std::find(trail.begin(), trail.end(), name) != trail.end();
        trail.push_back(name);
        if (repeated || trail.size() > kLongestExtendsChain) {
            throw BadFile(fmt::format("{}: extends: {}: {}", chain.front().name,
                                      repeated ? "files extend each other in a cycle"
                                               : fmt::format("more than {} files deep", kLongestExtendsChain),
                                      fmt::join(trail, " -> ")));
        }
        if (preset != nullptr) {
            chain.push_back(parse(name, preset->text, warnings));
            chain.back().kind = Document::Kind::kPreset;
            continue;
        }
        folder = path.parent_path();
        try {
            chain.push_back(parse(name, text_of(read_watched(path, watched)), warnings));
        } catch (const BadFile& bad) {
            throw chain.empty() ? bad
                                : BadFile(fmt::format("{}: extends: {}", chain.back().name, bad.what()));
        }
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

}  // namespace barehand::settings
