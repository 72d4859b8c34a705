#include "settings/migrate.h"

#include <algorithm>

namespace barehand::settings {
namespace {

constexpr std::string_view kRetiredGestures =
#include "retired_gestures.inc"
    ;

bool mentions(const Json& json, const std::string& name) {
    if (!json.is_structured()) {
        return json == name;
    }
    return json.contains(name) ||
           std::any_of(json.begin(), json.end(), [&](const Json& member) { return mentions(member, name); });
}

}  // namespace

void restore_retired_gestures(Json& merged, const std::set<std::string>& merged_names, const Document& file) {
    if (file.kind != Document::Kind::kFile) {
        return;
    }
    const Json retired = Json::parse(kRetiredGestures, nullptr, true, true);
    for (const auto& section : retired.items()) {
        Json patch = section.value();
        bool is_needed = false;
        for (const auto& gesture : section.value()["gestures"].items()) {
            if (merged.contains("gestures") && merged["gestures"].contains(gesture.key())) {
                patch["gestures"].erase(gesture.key());
            } else {
                is_needed = is_needed || mentions(file.json, gesture.key());
            }
        }
        if (is_needed && merged_names.contains(section.key())) {
            merged.merge_patch(patch);
        }
    }
}

}  // namespace barehand::settings
