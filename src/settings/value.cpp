#include "settings/value.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/section.h"

namespace barehand::settings {
namespace {

constexpr std::size_t kLongestQuote = 60;

}  // namespace

bool Value::is(const Json& json) const { return *json_ == json; }
bool Value::is_text() const { return json_->is_string(); }
bool Value::is_list() const { return json_->is_array(); }
bool Value::is_object() const { return json_->is_object(); }

void Value::expected(const std::string& what) const {
    const std::string found = json_->dump(-1, ' ', true);
    reject(fmt::format("expected {}, found {}{}", what, found.substr(0, kLongestQuote),
                       found.size() > kLongestQuote ? "..." : ""));
}

void Value::remark(Remark::Level level, std::string text) const {
    remarks_->push_back({level, key_, std::move(text)});
}

bool Value::flag() const {
    if (!json_->is_boolean()) {
        expected("true or false");
    }
    return json_->get<bool>();
}

const std::string& Value::text() const {
    if (!is_text()) {
        expected("a name in quotes");
    }
    return json_->get_ref<const std::string&>();
}

float Value::number(Range range) const {
    const auto value =
        static_cast<float>(json_->is_number() ? std::clamp(json_->get<double>(), -1e30, 1e30) : 0);
    if (!json_->is_number() || value < range.least || value > range.most) {
        expected(fmt::format("a number from {} to {}", range.least, range.most));
    }
    return value;
}

Vec3 Value::triple(Range range) const {
    if (!is_list() || json_->size() != 3) {
        expected("three numbers, [x, y, z]");
    }
    const std::vector<Value> items = list();
    return {items[0].number(range), items[1].number(range), items[2].number(range)};
}

std::size_t Value::index_in(Names names) const {
    const auto found = is_text() ? std::find(names.begin(), names.end(), text()) : names.end();
    if (found == names.end()) {
        expected(fmt::format("one of \"{}\"", fmt::join(names, "\", \"")));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::vector<Value> Value::list() const {
    if (!is_list()) {
        expected("a list, [...]");
    }
    std::vector<Value> items;
    for (const Json& item : *json_) {
        items.emplace_back(item, fmt::format("{}[{}]", key_, items.size()), *remarks_);
    }
    return items;
}

std::vector<Value> Value::one_or_more() const { return is_list() ? list() : std::vector{*this}; }

Value Value::member(std::string_view name, const Json& json) const {
    return {json, key_below(key_, name), *remarks_};
}

std::vector<std::pair<std::string, Value>> Value::entries() const {
    if (!is_object()) {
        expected("an object, {...}");
    }
    std::vector<std::pair<std::string, Value>> members;
    for (const auto& item : json_->items()) {
        members.emplace_back(item.key(), member(item.key(), item.value()));
    }
    return members;
}

std::optional<Value> Value::find(std::string_view name) const {
    const auto found = json_->find(name);
    return found == json_->end() || found->is_null() ? std::nullopt : std::optional(member(name, *found));
}

void Value::object(const std::function<void(Section&)>& declare) const {
    if (!is_object()) {
        expected("an object, {...}");
    }
    Section section(*this);
    declare(section);
}

std::string key_below(std::string_view parent, std::string_view name) {
    return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", name);
}

}  // namespace barehand::settings
