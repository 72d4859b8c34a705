#include "settings/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "settings/check_syntax.h"
#include "settings/known_apps.h"
#include "settings/presets.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFilesInAChain = 16;

std::string text_of(FileState file) {
    const std::string name = file.path.string();
    if (file.failure == std::errc::file_too_large) {
        throw BadFile(fmt::format("{}: too long; the limit is {} bytes", name, kLargestFileBytes));
    }
    if (std::error_code gone; !file.dangling_link.empty()) {
        throw BadFile(fmt::format("{}: is a link to {}, which does not exist", file.dangling_link.string(),
                                  fs::read_symlink(file.dangling_link, gone).string()));
    }
    if (file.failure) {
        const bool may_mean_preset = file.is_absent() && file.path.extension() != ".json";
        throw BadFile(fmt::format(
            "{}: cannot be read ({}){}", name, file.failure.message(),
            may_mean_preset ? fmt::format(", and is not a preset ({})", fmt::join(preset_names(), ", "))
                            : ""));
    }
    return std::move(file.text);
}

/// Reads and checks the keys that apply to the whole file rather than to a hand.
FileHeader read_header(const Document& document) {
    FileHeader header;
    std::vector<Remark> none;
    const Value root(document.json, "", none);
    try {
        root.object([&](Section& section) { declare_header(section, header); });
        const Type type = header_type();
        for (const Side side : kSides) {
            const std::optional<Value> hand = root.find(name_of(side));
            for (const Declaration& declared : type.members) {
                if (const std::optional<Value> misplaced = hand ? hand->find(declared.key) : std::nullopt) {
                    misplaced->reject("this key belongs at the top of the file");
                }
            }
        }
    } catch (const BadValue& bad) {
        throw BadFile(
            fmt::format("{}: {}{}{}", document.name, bad.key(), bad.key().empty() ? "" : ": ", bad.what()));
    }
    return header;
}

/// The canonical path, so that two paths to one file compare equal.
fs::path identity_of(const fs::path& path) {
    std::error_code failure;
    const fs::path resolved = fs::weakly_canonical(path, failure);
    return failure ? path : resolved;
}

/// Follows "extends" depth first, and collects the documents with each base before what extends it.
class ChainReader {
public:
    ChainReader(std::vector<FileState>& watched, std::vector<std::string>& warnings)
        : watched_(watched), warnings_(warnings) {}

    /// Adds a file or preset after its bases. `from` is the file that extends it, or empty.
    void add(const std::string& file_or_preset, const fs::path& from) {
        if (is_preset(file_or_preset)) {
            add_preset(file_or_preset);
        } else {
            add_file(path_of(file_or_preset, from), from);
        }
    }

    Chain finish() { return std::move(chain_); }

private:
    /// Resolves a name in the "extends" of `from`. If `from` is a symbolic link, the name is looked for
    /// beside the link's target first, and then beside the link.
    fs::path path_of(const fs::path& name, const fs::path& from) {
        fs::path beside_link = (from.parent_path() / name).lexically_normal();
        const fs::path beside_target =
            identity_of(from.empty() ? name : identity_of(from).parent_path() / name);
        const bool is_beside_link =
            identity_of(beside_link) == beside_target || (read_watched(beside_target, watched_).is_absent() &&
                                                          !read_watched(beside_link, watched_).is_absent());
        return is_beside_link ? beside_link : beside_target;
    }

    void add_preset(const std::string& name) {
        Document document = preset_document(name);
        for (const std::string& base : read_header(document).extends) {
            add_preset(base);
        }
        std::erase_if(chain_, [&](const Document& earlier) { return earlier.name == document.name; });
        chain_.push_back(std::move(document));
    }

    void add_file(const fs::path& path, const fs::path& from) {
        const fs::path identity = identity_of(path);
        const bool is_cycle = std::ranges::count(path_stack_, identity, identity_of) > 0;
        if (!is_cycle && std::ranges::count(visited_, identity) > 0) {
            return;  // Two files share this base, which is already in the chain.
        }
        path_stack_.push_back(path.string());
        visited_.push_back(identity);
        if (is_cycle || visited_.size() > kMaxFilesInAChain) {
            throw BadFile(fmt::format("{}: extends: {}: {}", path_stack_.front(),
                                      is_cycle ? "files extend each other in a cycle"
                                               : fmt::format("more than {} files deep", kMaxFilesInAChain),
                                      fmt::join(path_stack_, " -> ")));
        }
        Document document = parse(path, from);
        for (const std::string& base : read_header(document).extends) {
            add(base, path);
        }
        chain_.push_back(std::move(document));
        path_stack_.pop_back();
    }

    Document parse(const fs::path& path, const fs::path& from) {
        try {
            const std::string text = text_of(read_watched(path, watched_));
            check_syntax(path.string(), text, warnings_);
            return {path.string(), Json::parse(text, nullptr, true, true)};
        } catch (const BadFile& bad) {
            throw from.empty() ? bad : BadFile(fmt::format("{}: extends: {}", from.string(), bad.what()));
        }
    }

    std::vector<FileState>& watched_;
    std::vector<std::string>& warnings_;
    Chain chain_;
    std::vector<std::string> path_stack_;  // The files being read, outermost first.
    std::vector<fs::path> visited_;
};

}  // namespace

Chain read_with_bases(const std::string& file_or_preset, std::vector<FileState>& watched,
                      std::vector<std::string>& warnings) {
    if (file_or_preset.empty()) {
        throw BadFile("the name of the configuration is empty");
    }
    if (std::optional<Document> known = known_app_document(file_or_preset)) {
        return {std::move(*known)};
    }
    ChainReader reader(watched, warnings);
    reader.add(file_or_preset, {});
    return reader.finish();
}

Chain with_presets(const Document& document) {
    Chain chain;
    for (const std::string& base : read_header(document).extends) {
        if (is_preset(base)) {
            chain.push_back(preset_document(base));
        }
    }
    chain.push_back(document);
    return chain;
}

Document preset_document(std::string_view name) {
    const Preset* preset = find_preset(name);
    return {fmt::format("{}{}", kPresetPrefix, name), Json::parse(preset->text, nullptr, true, true),
            preset == &presets().front() ? Document::Kind::kDefault : Document::Kind::kPreset};
}

}  // namespace barehand::settings
