#include "settings/unused_gestures.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/check.h"
#include "settings/merge.h"

namespace barehand::settings {
namespace {

/// Whether `gesture` looks like a redefinition of `other` under a misspelt name, rather than a deliberate
/// variant such as "pinch2".
bool is_misspelt_redefinition(const Gesture& gesture, const Gesture& other) {
    if (gesture.group == kTaughtGroup || !is_typo_for(gesture.name, other.name)) {
        return false;
    }
    const auto* measure = std::get_if<Comparison>(&gesture.shape.kind);
    const auto* others = std::get_if<Comparison>(&other.shape.kind);
    const bool measures_alike =
        measure != nullptr && others != nullptr && measure->measure.index() == others->measure.index();
    return lower_case(gesture.name) == lower_case(other.name) ||
           (measures_alike && !gesture.name.starts_with(other.name));
}

}  // namespace

std::vector<Remark> unused_gestures(const Settings& settings, Side side) {
    const GestureParams& params = settings.pipeline[side].gestures;
    std::vector<bool> is_used(params.gestures.size());
    for (const std::vector<GestureId>& group : params.exclusive_groups) {
        for (const GestureId id : group) {
            is_used[id] = true;
        }
    }
    std::vector<std::string_view> used_names;
    for (GestureId id = 0; id < params.gestures.size(); ++id) {
        // The intent stage always runs, so its gestures are in use even without a binding.
        is_used[id] = is_used[id] || params.gestures[id].intent();
        if (is_used[id]) {
            used_names.push_back(params.gestures[id].name);
        }
    }
    std::vector<Remark> remarks;
    for (GestureId id = 0; id < params.gestures.size(); ++id) {
        const Gesture& gesture = params.gestures[id];
        if (is_used[id] || gesture.name.empty()) {
            continue;
        }
        const std::string_view guess = nearest(gesture.name, used_names);
        const auto meant = std::ranges::find(params.gestures, guess, &Gesture::name);
        const bool is_typo = meant != params.gestures.end() && is_misspelt_redefinition(gesture, *meant);
        remarks.push_back(
            {is_typo ? Remark::Level::kWarning : Remark::Level::kHint, key_below("gestures", gesture.name),
             is_typo ? fmt::format("nothing uses this gesture; the nearest in use is \"{}\"", guess)
                     : "nothing uses this gesture; bind it to a control"});
    }
    return remarks;
}

}  // namespace barehand::settings
