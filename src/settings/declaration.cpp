#include "settings/declaration.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace barehand::settings {
namespace {

void add_simple_members(const Type& object, const std::string& prefix, std::vector<Declaration>& list) {
    for (const Declaration& member : object.members) {
        if (member.type.kind == Type::Kind::kObject) {
            add_simple_members(member.type, prefix + member.key + '.', list);
        } else if (!std::holds_alternative<std::monostate>(member.default_value)) {
            list.emplace_back(member).key.insert(0, prefix);
        }
    }
}

}  // namespace

Type Type::text() { return {}; }

Type Type::number(Range range) { return {.kind = Kind::kNumber, .range = range}; }

Type Type::choice(Names names) {
    return {.kind = Kind::kChoice, .choices = std::vector<Choice>(names.begin(), names.end())};
}

Type Type::list(Type item, Range length) {
    return {.kind = Kind::kList, .range = length, .parts = {std::move(item)}};
}

Type Type::map(Type item) { return {.kind = Kind::kMap, .parts = {std::move(item)}}; }

Type Type::any_of(std::vector<Type> alternatives) {
    return {.kind = Kind::kAnyOf, .parts = std::move(alternatives)};
}

Type Type::one_or_more(const Type& item) { return any_of({item, list(item)}); }

Type Type::of(const NamedType& named) { return {.kind = Kind::kNamed, .named = &named}; }

const Declaration* Type::member(std::string_view key) const {
    const auto found = std::ranges::find(members, key, &Declaration::key);
    return found == members.end() ? nullptr : &*found;
}

std::string_view Declaration::unit() const {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kUnits{{{"_mm", "mm"},
                                                                                   {"_ms", "ms"},
                                                                                   {"_deg", "°"},
                                                                                   {"_hz", "Hz"},
                                                                                   {"_mm_per_s", "mm/s"},
                                                                                   {"_deg_per_s", "°/s"}}};
    const auto* found =
        std::ranges::find_if(kUnits, [&](const auto& unit) { return key.ends_with(unit.first); });
    return found == kUnits.end() ? std::string_view() : found->second;
}

Declaration declaration_of(std::string_view key) {
    Declaration found{.type = file_type(), .about = ""};
    for (std::string_view rest = key; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(rest.size(), part.size() + 1));
        const Type type = found.type.kind == Type::Kind::kNamed ? found.type.named->define() : found.type;
        if (type.kind == Type::Kind::kMap) {
            found.type = type.parts.front();
        } else if (const Declaration* member = type.member(part)) {
            found = *member;
        } else {
            throw std::out_of_range("no setting is declared as " + std::string(key));
        }
    }
    found.key = key;
    return found;
}

std::vector<Declaration> list_settings() {
    std::vector<Declaration> list;
    add_simple_members(file_type(), "", list);
    return list;
}

}  // namespace barehand::settings
