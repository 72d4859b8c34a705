#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "settings/spelling.h"

// What a configuration may hold, as data. Section makes it from the same calls that read a file.
namespace barehand::settings {

/// In the unit that the file uses.
struct Range {
    float least = 0;
    float most = 0;
};

struct Choice {
    // NOLINTNEXTLINE(google-explicit-constructor): most choices are written as a bare name
    constexpr Choice(const char* word, std::string_view sentence = {}) : name(word), meaning(sentence) {}
    constexpr explicit Choice(std::string_view word) : name(word) {}

    std::string_view name;
    std::string_view meaning;
};

/// What the manual says of a setting.
struct About {
    static constexpr std::string_view kRequired = "required";

    // NOLINTNEXTLINE(google-explicit-constructor): most settings need only their sentence
    constexpr About(const char* sentence, std::string_view default_in_words = {})
        : meaning(sentence), by_default(default_in_words) {}

    [[nodiscard]] constexpr bool is_required() const { return by_default == kRequired; }

    std::string_view meaning;
    std::string_view by_default;  // for a default that is not one fixed value
};

constexpr About required(const char* sentence) { return {sentence, About::kRequired}; }

struct Declaration;
struct Type;

/// A type that several settings share, or that contains itself.
struct NamedType {
    std::string_view name;
    std::string_view words;  // as the manual's tables give it, such as "a finger"
    Type (*define)();
};

struct Type {
    enum class Kind { kFlag, kNumber, kChoice, kText, kList, kMap, kAnyOf, kObject, kNamed };
    Kind kind = Kind::kText;
    Range range;  // of a number, or of a list's length, which has no limit where `most` is 0
    std::vector<Choice> choices;
    std::vector<Type> parts;  // the item of a list or a map, or the alternatives
    std::vector<Declaration> members;
    const NamedType* named = nullptr;

    static Type text();
    static Type number(Range range);
    static Type choice(Names names);
    static Type list(Type item, Range length = {});
    /// An object whose keys are the user's own.
    static Type map(Type item);
    static Type any_of(std::vector<Type> alternatives);
    /// A list, or a single item that stands for a list of one.
    static Type one_or_more(const Type& item);
    static Type of(const NamedType& named);

    [[nodiscard]] const Declaration* member(std::string_view key) const;
};

struct Declaration {
    using Default = std::variant<std::monostate, bool, float, std::string_view>;

    std::string key;
    Type type;
    Default default_value;
    About about;

    /// From the end of the key, such as "mm/s". Empty for a plain number.
    [[nodiscard]] std::string_view unit() const;
};

/// The type of a whole file.
Type file_type();

/// Each switch, number and choice that has a fixed place in a file, under its whole key, such as
/// "filter.smoothing.strength".
std::vector<Declaration> list_settings();

}  // namespace barehand::settings
