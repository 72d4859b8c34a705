#include "settings/section.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace barehand::settings {
namespace {

constexpr std::size_t kLongestQuote = 60;

}  // namespace

bool Value::is_text() const { return json_->is_string(); }
bool Value::is_list() const { return json_->is_array(); }
bool Value::is_object() const { return json_->is_object(); }

void Value::expected(const std::string& what) const {
    const std::string found = json_->dump(-1, ' ', true);
    reject(fmt::format("expected {}, found {}{}", what, found.substr(0, kLongestQuote),
                       found.size() > kLongestQuote ? "..." : ""));
}

void Value::warn_unknown(std::string_view name, Names known) const {
    if (warnings_->size() == kMostWarnings) {
        return;
    }
    const std::string_view guess = nearest(name, known);
    std::string text = fmt::format("unknown key, ignored; the nearest known one is \"{}\"", guess);
    if (!is_slip_for(name, guess)) {
        text += fmt::format(", of \"{}\"", fmt::join(std::set(known.begin(), known.end()), "\", \""));
    }
    warnings_->push_back({key_, std::move(text)});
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
        items.emplace_back(item, fmt::format("{}[{}]", key_, items.size()), *warnings_);
    }
    return items;
}

std::vector<Value> Value::one_or_more() const { return is_list() ? list() : std::vector{*this}; }

Value Value::member(const std::string& name, const Json& json) const {
    return {json, key_.empty() ? name : key_ + '.' + name, *warnings_};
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

void Value::object(const std::function<void(Section&)>& read) const {
    if (!is_object()) {
        expected("an object, {...}");
    }
    Section section(*this);
    read(section);
    section.warn_of_unknown_keys();
}

std::optional<Value> Section::find(std::string_view name) {
    const std::string& key = asked_.emplace_back(name);
    const auto found = object_.json_->find(key);
    return found == object_.json_->end() || found->is_null() ? std::nullopt
                                                             : std::optional(object_.member(key, *found));
}

Value Section::require(std::string_view name) {
    if (std::optional<Value> value = find(name)) {
        return *value;
    }
    object_.expected(fmt::format("the key \"{}\"{}", name, why_required_));
}

void Section::object(std::string_view name, const std::function<void(Section&)>& read) {
    if (const std::optional<Value> value = find(name)) {
        value->object(read);
    }
}

void Section::flag(std::string_view name, bool& target) {
    if (const std::optional<Value> value = find(name)) {
        target = value->flag();
    }
}

void Section::number(std::string_view name, float& target, Range range) {
    if (const std::optional<Value> value = find(name)) {
        target = value->number(range);
    }
}

void Section::millimetres(std::string_view name, float& target_m, Range range) {
    if (const std::optional<Value> value = find(name)) {
        target_m = from_mm(value->number(range));
    }
}

void Section::degrees(std::string_view name, float& target_rad, Range range) {
    if (const std::optional<Value> value = find(name)) {
        target_rad = from_degrees(value->number(range));
    }
}

void Section::milliseconds(std::string_view name, Seconds& target, Range range) {
    if (const std::optional<Value> value = find(name)) {
        target = from_ms(value->number(range));
    }
}

void Section::warn_of_unknown_keys() const {
    const std::vector<std::string_view> known(asked_.begin(), asked_.end());
    for (const auto& [name, value] : object_.entries()) {
        if (std::find(known.begin(), known.end(), name) == known.end()) {
            value.warn_unknown(name, known);
        }
    }
}

}  // namespace barehand::settings
