#include "settings/check_syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "settings/document.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kDeepestNesting = 32;
constexpr std::size_t kMaxValues = 50'000;
constexpr std::size_t kLongestNameBytes = 1024;

/// The line that holds the last byte that the parser read.
std::string_view line_at(std::string_view text, std::size_t offset) {
    const std::size_t last_read = std::max<std::size_t>(std::min(offset, text.size()), 1) - 1;
    const std::size_t start = last_read == 0 ? 0 : text.rfind('\n', last_read - 1) + 1;
    return text.substr(start, text.find('\n', last_read) - start);
}

/// Advice to append to the parser's message for the most common syntax mistakes. Empty for any other.
std::string_view likely_cause(std::string_view text, std::string_view line, std::string_view message) {
    const auto says = [&](std::string_view part) { return message.find(part) != std::string_view::npos; };
    const std::string_view code = line.substr(0, line.find("//"));
    const auto line_has = [&](std::initializer_list<std::string_view> marks) {
        return std::ranges::any_of(marks,
                                   [&](auto mark) { return code.find(mark) != std::string_view::npos; });
    };
    if (text.find('\0') != std::string_view::npos || says("ill-formed UTF-8")) {
        return "; save the file as UTF-8";
    }
    if (says("unexpected '}'; expected string literal") || says("unexpected ']'; expected '['")) {
        return "; remove the comma after the last entry";
    }
    // 0x93 and 0x94 are the curly double quotes in Windows-1252.
    if (line_has({"“", "”", "„", "‘", "’", "«", "»"}) || says("\x93'") || says("\x94'")) {
        return "; this line has a smart quote, as word processors type it, so put a plain \" in its place";
    }
    if (line_has({"\u00A0", "\u202F", "\u200B"})) {
        return "; this line has a no-break or invisible space, as text from a web page may, so type it again";
    }
    if (says("invalid literal") && says("''")) {
        return "; names go in double quotes";
    }
    if (says("forbidden character after backslash")) {
        return "; write / between the folders of a path";
    }
    return text.find('{') == std::string_view::npos ? "; a file that changes nothing holds {}" : "";
}

/// A SAX handler that enforces the size limits and finds duplicate keys, without building a tree.
class SyntaxChecker : public nlohmann::json_sax<Json> {
public:
    SyntaxChecker(const std::string& name, std::string_view text, std::vector<std::string>& warnings)
        : name_(name), text_(text), warnings_(warnings) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return descend(); }
    bool start_array(std::size_t /*size*/) override { return descend(); }
    bool end_object() override { return end_array(); }

    bool end_array() override {
        keys_.pop_back();
        return true;
    }

    bool string(string_t& value) override {
        check_length(value);
        return count();
    }

    bool key(string_t& value) override {
        check_length(value);
        if (!keys_.back().insert(value).second && warnings_.size() < kMaxWarnings) {
            warnings_.push_back(fmt::format(
                "{}: the key \"{}\" appears twice in one object; only the last counts", name_, value));
        }
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const Json::exception& error) override {
        constexpr std::size_t kLongestMessage = 300;
        const std::string_view whole = error.what();
        const std::string_view message = whole.substr(whole.find("] ") + 2, kLongestMessage);
        throw BadFile(
            fmt::format("{}: {}{}", name_, message, likely_cause(text_, line_at(text_, offset), message)));
    }

private:
    bool count() {
        if (++values_ > kMaxValues) {
            throw BadFile(fmt::format("{}: holds more than {} values", name_, kMaxValues));
        }
        return true;
    }

    bool descend() {
        if (keys_.size() == kDeepestNesting) {
            throw BadFile(fmt::format("{}: nested more than {} levels deep", name_, kDeepestNesting));
        }
        keys_.emplace_back();
        return count();
    }

    void check_length(const std::string& value) const {
        if (value.size() > kLongestNameBytes) {
            throw BadFile(fmt::format("{}: the name \"{:.40}...\" is longer than {} bytes", name_, value,
                                      kLongestNameBytes));
        }
    }

    const std::string& name_;
    std::string_view text_;
    std::vector<std::string>& warnings_;
    std::vector<std::set<std::string>> keys_;
    std::size_t values_ = 0;
};

}  // namespace

void check_syntax(const std::string& name, std::string_view text, std::vector<std::string>& warnings) {
    SyntaxChecker inspector(name, text, warnings);
    Json::sax_parse(text, &inspector, Json::input_format_t::json, true, true);
}

}  // namespace barehand::settings
