#include "settings/unused_gestures.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/check.h"
#include "settings/merge.h"

namespace barehand::settings {

std::vector<Remark> unused_gestures(const Settings& settings, Side side) {
    const GestureParams& params = settings.pipeline[side].gestures;
    std::vector<bool> is_used(params.gestures.size());
    for (const std::vector<GestureId>& group : params.rounds) {
        for (const GestureId id : group) {
            is_used[id] = true;
        }
    }
    std::vector<std::string_view> used_names;
    for (GestureId id = 0; id < params.gestures.size(); ++id) {
        // The intent stage always runs, so its thresholds count without a binding.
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
        const bool is_slip = gesture.group != kTaughtGroup && is_slip_for(gesture.name, guess);
        remarks.push_back(
            {is_slip ? Remark::Level::kWarning : Remark::Level::kHint, key_below("gestures", gesture.name),
             is_slip ? fmt::format("nothing uses this gesture; the nearest in use is \"{}\"", guess)
                     : "nothing uses this gesture; bind it to a control"});
    }
    return remarks;
}

}  // namespace barehand::settings
