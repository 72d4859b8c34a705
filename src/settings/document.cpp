#include "settings/document.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "settings/presets.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kLargestFileBytes = 1 << 20;
constexpr int kDeepestNesting = 32;
constexpr std::size_t kLongestExtendsChain = 16;

std::string read_text(const std::filesystem::path& path) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    if (failure) {
        throw BadFile(fmt::format("{}: cannot be read ({}){}", path.string(), failure.message(),
                                  path.has_extension() ? ""
                                                       : fmt::format(", and is not a preset ({})",
                                                                     fmt::join(preset_names(), ", "))));
    }
    if (size > kLargestFileBytes) {
        throw BadFile(
            fmt::format("{}: {} bytes long; the limit is {}", path.string(), size, kLargestFileBytes));
    }
    std::string text(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size))) {
        throw BadFile(
            fmt::format("{}: cannot be read ({})", path.string(), std::generic_category().message(errno)));
    }
    return text;
}

/// Walks the text without building anything, to find what the parser alone lets through.
class Inspector : public nlohmann::json_sax<Json> {
public:
    Inspector(const std::string& name, std::vector<std::string>& warnings)
        : name_(name), warnings_(warnings) {}

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return descend(); }
    bool start_array(std::size_t /*size*/) override { return descend(); }
    bool end_object() override { return end_array(); }

    bool end_array() override {
        keys_.pop_back();
        return true;
    }

    bool key(string_t& text) override {
        if (!keys_.back().insert(text).second) {
            warnings_.push_back(fmt::format(
                "{}: the key \"{}\" appears twice in one object; only the last counts", name_, text));
        }
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        constexpr std::size_t kLongestMessage = 300;
        const std::string_view text = error.what();
        throw BadFile(fmt::format("{}: {}", name_, text.substr(text.find("] ") + 2, kLongestMessage)));
    }

private:
    bool descend() {
        if (keys_.size() == kDeepestNesting) {
            throw BadFile(fmt::format("{}: nested more than {} levels deep", name_, kDeepestNesting));
        }
        keys_.emplace_back();
        return true;
    }

    const std::string& name_;
    std::vector<std::string>& warnings_;
    std::vector<std::set<std::string>> keys_;
};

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
            version->expected("1, the only version that this release reads");
        }
        for (const Side side : kSides) {
            if (const std::optional<Value> hand = header.find(name_of(side)); hand && !hand->is_object()) {
                hand->expected("an object, {...}");
            }
        }
        const std::optional<Value> base = header.find("extends");
        return base ? base->text() : std::string();
    } catch (const BadValue& bad) {
        throw BadFile(
            fmt::format("{}: {}{}{}", document.name, bad.key(), bad.key().empty() ? "" : ": ", bad.what()));
    }
}

Document parse(std::string name, std::string_view text, std::vector<std::string>& warnings) {
    Inspector inspector(name, warnings);
    Json::sax_parse(text, &inspector, Json::input_format_t::json, true, true);
    return {std::move(name), Json::parse(text, nullptr, true, true)};
}

}  // namespace

std::vector<Document> read_with_bases(const std::string& file_or_preset,
                                      std::vector<std::filesystem::path>& watched,
                                      std::vector<std::string>& warnings) {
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
            throw BadFile(fmt::format("{}: extends: {}: {}", chain.back().name,
                                      repeated ? "files extend each other in a cycle"
                                               : fmt::format("more than {} files deep", kLongestExtendsChain),
                                      fmt::join(trail, " -> ")));
        }
        if (preset != nullptr) {
            chain.push_back(parse(name, preset->text, warnings));
            chain.back().is_preset = true;
            continue;
        }
        watched.push_back(path);
        folder = path.parent_path();
        try {
            chain.push_back(parse(name, read_text(path), warnings));
        } catch (const BadFile& bad) {
            throw chain.empty() ? bad
                                : BadFile(fmt::format("{}: extends: {}", chain.back().name, bad.what()));
        }
    }
    std::reverse(chain.begin(), chain.end());
    return chain;
}

}  // namespace barehand::settings
