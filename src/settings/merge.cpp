#include "settings/merge.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "settings/read.h"

namespace barehand::settings {
namespace {

/// Removes the conditions that `patch` restates, so that old and new do not mix.
void clear_restated_conditions(Json& merged, const Json& patch) {
    if (patch.contains("start_gate")) {
        merged.erase("start_gate");
    }
    if (!patch.contains("gestures") || !patch["gestures"].is_object() || !merged.contains("gestures")) {
        return;
    }
    for (const auto& item : patch["gestures"].items()) {
        const Json& changes = item.value();
        const auto gesture = merged["gestures"].find(item.key());
        if (gesture == merged["gestures"].end() || !gesture->is_object()) {
            continue;
        }
        const Names keys = condition_keys();
        if (std::any_of(keys.begin(), keys.end(),
                        [&](std::string_view key) { return changes.contains(key); })) {
            std::for_each(keys.begin(), keys.end(),
                          [&](std::string_view key) { gesture->erase(std::string(key)); });
            gesture->erase("hand");
        }
        for (const char* key : {"start", "unless", "until"}) {
            if (changes.contains(key)) {
                gesture->erase(key);
            }
        }
    }
}

void lay_section(Json& merged, const Json& patch) {
    clear_restated_conditions(merged, patch);
    merged.merge_patch(patch);
}

}  // namespace

void lay_over(Json& merged, const Json& file, Side side) {
    Json shared = file;
    for (const char* key : {"version", "extends", "left", "right", "$schema"}) {
        shared.erase(key);
    }
    lay_section(merged, shared);
    if (const auto own = file.find(name_of(side)); own != file.end() && own->is_object()) {
        lay_section(merged, *own);
    }
}

}  // namespace barehand::settings
