#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "settings/spelling.h"

// A description, as data, of what a configuration may hold. Section builds it from the same calls that read a
// file.
namespace barehand::settings {

/// Inclusive limits, in the unit that the file uses.
struct Range {
    float least = 0;
    float most = 0;
};

/// One allowed value of a setting, with an optional description.
struct Choice {
    // NOLINTNEXTLINE(google-explicit-constructor): most choices are written as a bare name
    constexpr Choice(const char* word, std::string_view sentence = {}) : name(word), meaning(sentence) {}
    constexpr explicit Choice(std::string_view word) : name(word) {}

    std::string_view name;
    std::string_view meaning;
};

/// A setting's description, as the manual and the schema show it.
struct About {
    static constexpr std::string_view kRequired = "required";

    // NOLINTNEXTLINE(google-explicit-constructor): most settings need only their sentence
    constexpr About(const char* sentence, std::string_view default_in_words = {})
        : meaning(sentence), by_default(default_in_words) {}

    [[nodiscard]] constexpr bool is_required() const { return by_default == kRequired; }

    std::string_view meaning;
    std::string_view by_default;  // The default in words, where it is not one fixed value.
};

constexpr About required(const char* sentence) { return {sentence, About::kRequired}; }

struct Declaration;
struct Type;

/// A type that is referred to by name, because several settings share it or it is recursive.
struct NamedType {
    std::string_view name;
    std::string_view words;  // The type as the manual names it, such as "a finger".
    Type (*define)();
};

/// The type of a setting's JSON value. `kind` says which of the other fields apply.
struct Type {
    enum class Kind { kFlag, kNumber, kChoice, kText, kList, kMap, kAnyOf, kObject, kNamed };
    Kind kind = Kind::kText;
    Range range;  // Limits a number or a list's length; a list is unlimited if `most` is 0.
    std::vector<Choice> choices;
    std::vector<Type> parts;  // The element type of a list or map, or the alternatives of kAnyOf.
    std::vector<Declaration> members;
    const NamedType* named = nullptr;

    static Type text();
    static Type number(Range range);
    static Type choice(Names names);
    static Type list(Type item, Range length = {});
    /// An object whose keys the user chooses.
    static Type map(Type item);
    static Type any_of(std::vector<Type> alternatives);
    /// A list, or a single item that stands for a list of one.
    static Type one_or_more(const Type& item);
    static Type of(const NamedType& named);

    [[nodiscard]] const Declaration* member(std::string_view key) const;
};

/// One setting: its key, type, default and description.
struct Declaration {
    using Default = std::variant<std::monostate, bool, float, std::string_view>;

    std::string key;
    Type type;
    Default default_value;
    About about;

    /// The unit that the key's suffix names, such as "mm/s". Empty for a plain number.
    [[nodiscard]] std::string_view unit() const;
};

/// The type of a whole file.
Type file_type();

/// The declaration of a full key, which may lead through a name that the user chooses, such as
/// "gestures.pinch.distance.on_mm". Throws std::out_of_range if there is none.
Declaration declaration_of(std::string_view key);

/// Every flag, number and choice that has a fixed place in a file, under its full key, such as
/// "filter.smoothing.strength".
std::vector<Declaration> list_settings();

}  // namespace barehand::settings
