#include "settings/provenance.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "settings/stack.h"
#include "settings/value.h"

namespace barehand::settings {
namespace {

using KeyParts = std::vector<std::string>;
using ValuesByKey = std::map<KeyParts, const nlohmann::json*>;

bool is_replaced_whole(const KeyParts& key) {
    return !key.empty() && (key.front() == "start_gate" || (key.front() == "gestures" && key.size() == 3));
}

void add_values(const nlohmann::json& json, const KeyParts& key, ValuesByKey& values) {
    if (!json.is_object() || is_replaced_whole(key)) {
        values[key] = &json;
        return;
    }
    for (const auto& member : json.items()) {
        KeyParts longer = key;
        longer.push_back(member.key());
        add_values(member.value(), longer, values);
    }
}

bool has_value_at_or_below(const ValuesByKey& values, const KeyParts& key) {
    const auto next = values.lower_bound(key);
    return next != values.end() && next->first.size() >= key.size() &&
           std::equal(key.begin(), key.end(), next->first.begin());
}

/// The values that differ after a merge. A document can change a value without stating it, as when it adjusts
/// every binding in a list.
ValuesByKey changes_between(const Json& before, const Json& after) {
    ValuesByKey old_values;
    ValuesByKey values;
    add_values(before, {}, old_values);
    add_values(after, {}, values);
    std::erase_if(values, [&](const auto& entry) {
        const auto old = old_values.find(entry.first);
        return old != old_values.end() && *old->second == *entry.second;
    });
    return values;
}

/// Tracks which document last set each of one hand's settings.
class HandOrigins {
public:
    explicit HandOrigins(Side side) : side_(side) {}

    void add(const Document& document, const Json& before, const Json& after) {
        ValuesByKey values = changes_between(before, after);
        add_values(document.json, {}, values);
        if (const auto own = document.json.find(name_of(side_)); own != document.json.end()) {
            add_values(*own, {}, values);
        }
        for (const auto& [key, value] : values) {
            stated_[key] = {fmt::format("{}", fmt::join(key, ".")), side_, nullptr, document.name};
            was_removed_[key] =
                value->is_null() && key.front() != name_of(kLeft) && key.front() != name_of(kRight);
        }
    }

    std::map<KeyParts, Setting> finish(const Json& merged) {
        ValuesByKey final_values;
        add_values(merged, {}, final_values);
        for (const auto& [key, value] : final_values) {
            stated_[key].value = *value;
        }
        std::erase_if(stated_, [&](const auto& entry) {
            return entry.second.value.is_null() &&
                   (!was_removed_[entry.first] || has_value_at_or_below(final_values, entry.first));
        });
        return std::move(stated_);
    }

private:
    Side side_;
    std::map<KeyParts, Setting> stated_;
    std::map<KeyParts, bool> was_removed_;
};

}  // namespace

std::string Setting::text() const {
    return fmt::format("{} = {}", key_below(side ? name_of(*side) : "", key), value.dump());
}

std::vector<Setting> settings_with_origins(const Loaded& loaded) {
    Stack stack;
    PerHand<HandOrigins> origins{HandOrigins(kLeft), HandOrigins(kRight)};
    for (const Document& document : *loaded.documents) {
        const PerHand<Json> before = stack.merged();
        stack.merge({document});
        for (const Side side : kSides) {
            origins[side].add(document, before[side], stack.merged()[side]);
        }
    }
    std::map<KeyParts, std::vector<Setting>> by_key;
    for (const Side side : kSides) {
        for (auto& [key, setting] : origins[side].finish(stack.merged()[side])) {
            std::vector<Setting>& hands = by_key[key];
            if (!hands.empty() && hands.front().value == setting.value &&
                hands.front().origin == setting.origin) {
                hands.front().side.reset();
            } else {
                hands.push_back(std::move(setting));
            }
        }
    }
    std::vector<Setting> all;
    for (const auto& [key, hands] : by_key) {
        all.insert(all.end(), hands.begin(), hands.end());
    }
    return all;
}

}  // namespace barehand::settings
