#include "settings/section.h"

#include <fmt/format.h>

#include <cmath>

namespace barehand::settings {
namespace {

struct Description {
    Type type;
    Declaration::Default default_value;
};

/// Rounds away the error of converting a default back from metres or radians.
float rounded(float number) { return std::round(number * 1000) / 1000; }

}  // namespace

Type Section::type_of(const Declare& declare) {
    Type type{.kind = Type::Kind::kObject};
    Section section(type.members);
    declare(section);
    return type;
}

template <typename Describe>
std::optional<Value> Section::declare(std::string_view key, const About& about, const Describe& describe) {
    if (object_ == nullptr) {
        Description description = describe();
        declarations_->push_back(
            {std::string(key), std::move(description.type),
             about.by_default.empty() ? description.default_value : Declaration::Default(), about});
        return std::nullopt;
    }
    std::optional<Value> value = object_->find(key);
    if (!value && about.is_required()) {
        object_->expected(fmt::format("the key \"{}\"{}", key, why_required_));
    }
    return value;
}

void Section::flag(std::string_view key, bool& target, const About& about) {
    const auto describe = [&] { return Description{{.kind = Type::Kind::kFlag}, target}; };
    if (const std::optional<Value> value = declare(key, about, describe)) {
        target = value->flag();
    }
}

std::optional<float> Section::quantity(std::string_view key, float by_default, Range range,
                                       const About& about) {
    const std::optional<Value> value =
        declare(key, about, [&] { return Description{Type::number(range), rounded(by_default)}; });
    return value ? std::optional(value->number(range)) : std::nullopt;
}

void Section::number(std::string_view key, float& target, Range range, const About& about) {
    target = quantity(key, target, range, about).value_or(target);
}

void Section::millimetres(std::string_view key, float& target_m, Range range, const About& about) {
    if (const std::optional<float> millimetres = quantity(key, to_mm(target_m), range, about)) {
        target_m = from_mm(*millimetres);
    }
}

void Section::degrees(std::string_view key, float& target_rad, Range range, const About& about) {
    if (const std::optional<float> degrees = quantity(key, to_degrees(target_rad), range, about)) {
        target_rad = from_degrees(*degrees);
    }
}

void Section::milliseconds(std::string_view key, Seconds& target, Range range, const About& about) {
    if (const std::optional<float> milliseconds = quantity(key, target / from_ms(1), range, about)) {
        target = from_ms(*milliseconds);
    }
}

std::size_t Section::choose(std::string_view key, std::size_t by_default,
                            std::initializer_list<Choice> choices, const About& about) {
    const std::optional<Value> value = declare(key, about, [&] {
        return Description{{.kind = Type::Kind::kChoice, .choices = choices},
                           choices.begin()[by_default].name};
    });
    if (!value) {
        return by_default;
    }
    std::vector<std::string_view> names;
    for (const Choice& choice : choices) {
        names.push_back(choice.name);
    }
    return value->index_in(names);
}

void Section::object(std::string_view key, const About& about, const Declare& declare_members) {
    const auto describe = [&] { return Description{type_of(declare_members), {}}; };
    if (const std::optional<Value> value = declare(key, about, describe)) {
        value->object(declare_members);
    }
}

void Section::value(std::string_view key, const NamedType& type, const About& about, const Read& read) {
    if (const auto value = declare(key, about, [&] { return Description{Type::of(type), {}}; })) {
        read(*value);
    }
}

std::optional<Value> Section::given(std::string_view key) const {
    return object_ == nullptr ? std::nullopt : object_->find(key);
}

void Section::hint_unless(std::initializer_list<std::string_view> keys, bool condition,
                          std::string_view what) const {
    for (const std::string_view key : keys) {
        if (const std::optional<Value> value = condition ? std::nullopt : given(key)) {
            value->remark(Remark::Level::kHint, fmt::format("has no effect without {}", what));
        }
    }
}

void Section::enabled_flag(bool& enabled, const About& about) {
    flag("enabled", enabled, about);
    if (enabled || object_ == nullptr) {
        return;
    }
    for (const auto& [name, value] : object_->entries()) {
        hint_unless({name}, name == "enabled", R"("enabled": true)");
    }
}

void Section::require(bool condition, const std::string& message) const {
    if (!condition && object_ != nullptr) {
        object_->reject(message);
    }
}

std::string_view Section::key() const { return object_ == nullptr ? std::string_view() : object_->key(); }

}  // namespace barehand::settings
