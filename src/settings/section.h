#pragma once

#include <functional>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "hand/pose.h"
#include "settings/spelling.h"

namespace barehand::settings {

using Json = nlohmann::json;

inline constexpr std::size_t kMostWarnings = 50;

/// Something wrong at a key, such as "filter.coasting.timeout_ms".
struct Complaint {
    std::string key;
    std::string text;

    bool operator==(const Complaint&) const = default;
};

class BadValue : public std::runtime_error {
public:
    BadValue(std::string key, const std::string& text) : std::runtime_error(text), key_(std::move(key)) {}
    [[nodiscard]] const std::string& key() const { return key_; }

private:
    std::string key_;
};

/// In the unit that the file uses.
struct Range {
    float least;
    float most;
};

class Section;

/// One JSON value and where it stands. Each reading throws BadValue, saying what was expected.
class Value {
public:
    Value(const Json& json, std::string key, std::vector<Complaint>& warnings)
        : json_(&json), key_(std::move(key)), warnings_(&warnings) {}

    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] bool is_text() const;
    [[nodiscard]] bool is_list() const;
    [[nodiscard]] bool is_object() const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] float number(Range range) const;
    [[nodiscard]] Vec3 triple(Range range) const;
    [[nodiscard]] std::size_t index_in(Names names) const;
    [[nodiscard]] std::vector<Value> list() const;
    /// A list, or a single item that stands for a list of one.
    [[nodiscard]] std::vector<Value> one_or_more() const;
    /// An object whose keys are the user's own.
    [[nodiscard]] std::vector<std::pair<std::string, Value>> entries() const;
    /// Reads an object of known keys, and then warns of those that `read` did not ask for.
    void object(const std::function<void(Section&)>& read) const;

    template <typename Enum>
    [[nodiscard]] Enum choice(std::initializer_list<std::string_view> names_in_order) const {
        return static_cast<Enum>(index_in({names_in_order.begin(), names_in_order.size()}));
    }

    [[noreturn]] void reject(const std::string& text) const { throw BadValue(key_, text); }
    [[noreturn]] void expected(const std::string& what) const;
    void warn_unknown(std::string_view name, Names known) const;

private:
    friend class Section;
    [[nodiscard]] Value member(const std::string& name, const Json& json) const;

    const Json* json_;
    std::string key_;
    std::vector<Complaint>* warnings_;
};

/// An object of known keys. A key that is absent leaves its target as it is.
class Section {
public:
    explicit Section(const Value& object) : object_(object) {}

    std::optional<Value> find(std::string_view name);
    Value require(std::string_view name);
    /// Adds to the complaint about a required key that is missing. The text must outlive the section.
    void explain_missing_keys(std::string_view why) { why_required_ = why; }
    void object(std::string_view name, const std::function<void(Section&)>& read);

    void flag(std::string_view name, bool& target);
    void number(std::string_view name, float& target, Range range);
    void millimetres(std::string_view name, float& target_m, Range range);
    void degrees(std::string_view name, float& target_rad, Range range);
    void milliseconds(std::string_view name, Seconds& target, Range range);

    template <typename Enum>
    void choice(std::string_view name, Enum& target, std::initializer_list<std::string_view> names_in_order) {
        if (const std::optional<Value> value = find(name)) {
            target = value->choice<Enum>(names_in_order);
        }
    }

    [[nodiscard]] const Value& value() const { return object_; }
    void warn_of_unknown_keys() const;

private:
    const Value& object_;
    std::vector<std::string> asked_;
    std::string_view why_required_;
};

}  // namespace barehand::settings
