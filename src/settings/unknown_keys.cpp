#include "settings/unknown_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "settings/check.h"

namespace barehand::settings {

const Type& KeyChecker::defined(const Type& type) {
    if (type.kind != Type::Kind::kNamed) {
        return type;
    }
    const auto [definition, is_new] = definitions_.try_emplace(type.named);
    if (is_new) {
        definition->second = type.named->define();
    }
    return definition->second;
}

std::string KeyChecker::place_for(std::string_view name, const Type& object, int levels) {
    for (const Declaration& member : object.members) {
        const Type& inner = defined(member.type);
        if (levels == 0 || member.key == "left" || member.key == "right") {
            continue;
        }
        const std::string below =
            inner.member(name) != nullptr ? std::string(name) : place_for(name, inner, levels - 1);
        if (!below.empty()) {
            return key_below(member.key, below);
        }
    }
    return "";
}

std::string KeyChecker::warning_for(std::string_view name, const Type& object) {
    std::vector<std::string_view> known;
    known.reserve(object.members.size());
    for (const Declaration& member : object.members) {
        known.push_back(member.key);
    }
    std::ranges::sort(known);
    const std::string_view guess = nearest(name, known);
    std::string text = fmt::format("unknown key, ignored; the nearest known one is \"{}\"", guess);
    if (is_typo_for(name, guess)) {
        return text;
    }
    constexpr int kLevelsSearched = 2;
    const std::string place = place_for(name, object, kLevelsSearched);
    return place.empty() ? fmt::format("{}, of \"{}\"", text, fmt::join(known, "\", \""))
                         : fmt::format("unknown key here, ignored; the nearest known one is \"{}\"", place);
}

std::vector<Remark> KeyChecker::unknown_keys(const Json& file) {
    std::vector<Remark> remarks;
    check(file, file_, "", remarks);
    return remarks;
}

void KeyChecker::check(const Json& json, const Type& type, const std::string& key,
                       std::vector<Remark>& remarks) {
    if (!json.is_structured()) {
        return;
    }
    if (type.kind == Type::Kind::kNamed) {
        check(json, defined(type), key, remarks);
    } else if (type.kind == Type::Kind::kAnyOf) {
        // At most one alternative is a list and at most one is an object, so no key is reported twice.
        for (const Type& alternative : type.parts) {
            check(json, alternative, key, remarks);
        }
    } else if (json.is_object()) {
        check_members(json, type, key, remarks);
    } else if (type.kind == Type::Kind::kList) {
        for (std::size_t index = 0; index < json.size(); ++index) {
            check(json[index], type.parts.front(), fmt::format("{}[{}]", key, index), remarks);
        }
    }
}

void KeyChecker::check_members(const Json& json, const Type& type, const std::string& key,
                               std::vector<Remark>& remarks) {
    for (const auto& item : json.items()) {
        const std::string whole = key_below(key, item.key());
        if (type.kind == Type::Kind::kMap) {
            check(item.value(), type.parts.front(), whole, remarks);
        } else if (const Declaration* member = type.member(item.key())) {
            check(item.value(), member->type, whole, remarks);
        } else if (type.kind == Type::Kind::kObject && remarks.size() < kMaxWarnings) {
            remarks.push_back({Remark::Level::kWarning, whole, warning_for(item.key(), type)});
        }
    }
}

}  // namespace barehand::settings
