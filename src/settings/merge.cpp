#include "settings/merge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/document.h"
#include "settings/merge_conditions.h"
#include "settings/presets.h"
#include "settings/read.h"

namespace barehand::settings {
namespace {

/// The object under `key`, or null if there is no object there.
Json* table_in(Json& json, std::string_view key) {
    const auto table = json.find(key);
    return table != json.end() && table->is_object() ? &*table : nullptr;
}

Json as_list(const Json& bindings) {
    if (bindings.is_null()) {
        return Json::array();
    }
    return bindings.is_array() ? bindings : Json::array({bindings});
}

/// Merges `changes`, which name no gesture, into each of a target's existing bindings.
Json adjusted(const Json& bindings, const Json& changes) {
    // A thumb stick travels far less than a drag stick. If a target has both kinds, only the kind that
    // `changes` describes is adjusted.
    const auto is_thumb = [](const Json& binding) {
        return binding.contains("motion") && binding["motion"] == "thumb";
    };
    const auto is_alike = [&](const Json& binding) { return is_thumb(binding) == is_thumb(changes); };
    Json list = as_list(bindings);
    const bool has_alike = std::any_of(list.begin(), list.end(), is_alike);
    for (Json& binding : list) {
        if (!has_alike || is_alike(binding)) {
            binding = binding.is_object() ? binding : Json{{"gesture", binding}};
            binding.merge_patch(changes);
        }
    }
    return bindings.is_array() ? list : list.front();
}

/// Replaces the first "..." in a list of bindings by the earlier bindings, and drops any other "...".
Json with_earlier(const Json& list, const Json& earlier) {
    Json whole = Json::array();
    bool has_earlier = false;
    for (const Json& binding : list) {
        if (binding != kEarlierBindings) {
            whole.push_back(binding);
        } else if (!std::exchange(has_earlier, true)) {
            const Json kept = as_list(earlier);
            whole.insert(whole.end(), kept.begin(), kept.end());
        }
    }
    return whole;
}

/// Whether the name occurs as a value anywhere in the JSON.
bool refers_to(const Json& json, const std::string& name) {
    return json.is_structured() ? std::any_of(json.begin(), json.end(),
                                              [&](const Json& member) { return refers_to(member, name); })
                                : json == name;
}

std::vector<std::string_view> keys_of(const Json* table) {
    std::vector<std::string_view> names;
    if (table != nullptr) {
        for (const auto& entry : table->get_ref<const Json::object_t&>()) {
            names.push_back(entry.first);
        }
    }
    return names;
}

/// Advice for a name that is missing from the table under `key`: a preset that has it, or else the most
/// similar name.
std::string advice_on(const std::string& name, std::string_view key, const Json* table) {
    for (const Preset& preset : presets()) {
        const Json json = preset_document(preset.name).json;
        for (const Json& section :
             {json, json.value("left", Json::object()), json.value("right", Json::object())}) {
            if (section.value(key, Json()).contains(name)) {
                return fmt::format("; the preset {} has one, so this belongs in a file that has that preset",
                                   preset.name);
            }
        }
    }
    const std::vector<std::string_view> names = keys_of(table);
    return names.empty() ? "" : fmt::format("; the nearest is \"{}\"", nearest(name, names));
}

/// One section of a file, ready to be merged: either its top-level keys, or those under "left" or "right".
class Patch {
public:
    Patch(Json keys, std::string_view section, std::vector<Remark>& remarks)
        : keys_(std::move(keys)), section_(section), remarks_(remarks) {}

    void merge_into(Json& merged, const Json& file) {
        drop_orphans(merged, "gestures", "gesture", [&](const std::string& name, const Json& gesture) {
            // A gesture that the file refers to is meant to be new. It is kept so that the reader reports the
            // missing keys.
            return states_a_whole_condition(gesture) || refers_to(file, name);
        });
        const auto names_a_gesture = [](const std::string& /*name*/, const Json& entry) {
            return entry.contains("gesture");
        };
        drop_orphans(merged, "handles", "handle", names_a_gesture);
        drop_orphans(merged, "held_poses", "held pose", names_a_gesture);
        complete_bindings(merged);
        prepare_conditions(merged, keys_);
        merged.merge_patch(keys_);
    }

private:
    void remark(Remark::Level level, std::string_view table, const std::string& name, std::string text) {
        remarks_.push_back({level, key_below(key_below(section_, table), name), std::move(text)});
    }

    /// Drops, with a warning, each entry of a table that would adjust or remove an entry that does not exist.
    template <typename IsWhole>
    void drop_orphans(Json& merged, std::string_view key, std::string_view noun, const IsWhole& is_whole) {
        Json* table = table_in(keys_, key);
        const Json* earlier = table_in(merged, key);
        if (table == nullptr) {
            return;
        }
        std::vector<std::string> orphans;
        for (const auto& [name, entry] : table->items()) {
            if ((earlier == nullptr || !earlier->contains(name)) &&
                (entry.is_null() || (entry.is_object() && !is_whole(name, entry)))) {
                orphans.push_back(name);
            }
        }
        for (const std::string& name : orphans) {
            if (remarks_.size() < kMaxWarnings) {
                remark(Remark::Level::kWarning, key, name,
                       fmt::format("ignored, as there is no such {} to {}{}", noun,
                                   (*table)[name].is_null() ? "remove" : "adjust",
                                   advice_on(name, key, earlier)));
            }
            table->erase(name);
        }
    }

    /// Expands the bindings that build on earlier ones, by "..." or by naming no gesture, into complete
    /// bindings.
    void complete_bindings(Json& merged) {
        Json* table = table_in(keys_, "bindings");
        Json* earlier_table = table_in(merged, "bindings");
        if (table == nullptr) {
            return;
        }
        for (const auto& [target, changes] : table->items()) {
            const Json earlier = earlier_table != nullptr ? earlier_table->value(target, Json()) : Json();
            if (changes.is_array()) {
                changes = with_earlier(changes, earlier);
            } else if (changes.is_null() && earlier.is_null() && channel_of_target(target)) {
                remark(Remark::Level::kHint, "bindings", target,
                       fmt::format("nothing is bound there to remove; what is bound is {}",
                                   fmt::join(keys_of(earlier_table), ", ")));
            } else if (!changes.is_object() || changes.contains("gesture")) {
                continue;
            } else if (as_list(earlier).empty()) {
                // This is only a hint, because a preset may have removed the binding for this app alone.
                remark(Remark::Level::kHint, "bindings", target,
                       R"(ignored, as it names no "gesture" and nothing is bound there to adjust)");
                changes = nullptr;
            } else {
                changes = adjusted(earlier, changes);
                earlier_table->erase(target);
            }
        }
    }

    Json keys_;
    std::string_view section_;
    std::vector<Remark>& remarks_;
};

}  // namespace

void merge_into(Json& merged, const Json& file, Side side, std::vector<Remark>& remarks) {
    Json shared = file;
    for (const char* key : {"version", "extends", "without", "left", "right", "$schema"}) {
        shared.erase(key);
    }
    Patch(std::move(shared), "", remarks).merge_into(merged, file);
    if (const auto own = file.find(name_of(side)); own != file.end() && own->is_object()) {
        Patch(*own, name_of(side), remarks).merge_into(merged, file);
    }
}

}  // namespace barehand::settings
