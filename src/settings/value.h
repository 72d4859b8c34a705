#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/hand/pose.h"
#include "settings/declaration.h"

namespace barehand::settings {

using Json = nlohmann::json;

/// A message for the user about a key, such as "filter.coasting.timeout_ms", that has no effect.
struct Remark {
    enum class Level {
        kWarning,  // It is most likely a mistake.
        kHint,     // It may be meant for another app, or for later.
    };
    Level level = Level::kWarning;
    std::string key;
    std::string text;
};

/// An invalid value, with its key in the merged settings. The caller works out which file it came from.
class BadValue : public std::runtime_error {
public:
    BadValue(std::string key, const std::string& text) : std::runtime_error(text), key_(std::move(key)) {}
    [[nodiscard]] const std::string& key() const { return key_; }

private:
    std::string key_;
};

class Section;

/// A JSON value with its full key. Each accessor throws BadValue, saying what was expected, if the value does
/// not fit.
class Value {
public:
    Value(const Json& json, std::string key, std::vector<Remark>& remarks)
        : json_(&json), key_(std::move(key)), remarks_(&remarks) {}

    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] bool is(const Json& json) const;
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
    /// The members of an object whose keys the user chooses.
    [[nodiscard]] std::vector<std::pair<std::string, Value>> entries() const;
    /// None unless this is an object in which the key is set to something other than null.
    [[nodiscard]] std::optional<Value> find(std::string_view name) const;
    /// Reads an object whose keys `declare` declares.
    void object(const std::function<void(Section&)>& declare) const;

    [[noreturn]] void reject(const std::string& text) const { throw BadValue(key_, text); }
    [[noreturn]] void expected(const std::string& what) const;
    void remark(Remark::Level level, std::string text) const;

private:
    [[nodiscard]] Value member(std::string_view name, const Json& json) const;

    const Json* json_;
    std::string key_;
    std::vector<Remark>* remarks_;
};

/// Joins two keys: "filter" and "enabled" give "filter.enabled".
std::string key_below(std::string_view parent, std::string_view name);

}  // namespace barehand::settings
