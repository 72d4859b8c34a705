#include "link/presentation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "platform/log.h"
#include "platform/log_phrases.h"

namespace barehand::monitor {

std::vector<std::string> unreached_gestures(const Presentation& presentation, Side side) {
    if (presentation.profile == nullptr) {
        return {};
    }
    std::map<std::string, bool> reaches;
    for (const GestureBinding& binding : (*presentation.params)[side].controller.bindings) {
        if (!binding.is_touch) {
            reaches[binding.gesture_name] |= binding.nudge || presentation.bound_channels[binding.channel] ||
                                             presentation.bound_channels[binding.y_channel];
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, is_reached] : reaches) {
        if (!is_reached) {
            names.push_back(name);
        }
    }
    return names;
}

void log_presentation(const Presentation& presentation, Side side) {
    const std::vector<std::string> unreached = unreached_gestures(presentation, side);
    platform::log(
        platform::LogLevel::kInfo,
        fmt::format("{}{}{}{}", platform::phrase::kPresented[side], presentation.profile->name,
                    unreached.empty() ? "" : platform::phrase::kUnreached, fmt::join(unreached, ", ")));
}

}  // namespace barehand::monitor
