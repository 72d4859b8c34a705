#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::replay {

/// Ways in which real runtimes differ. Each switch is named as its field is; docs/traces.md describes them.
struct Habits {
    bool no_hand_tracking = false;
    bool system_without_hands = false;
    bool tracker_creation_fails = false;
    bool no_display_time = false;
    bool sticky_profile = false;
    bool hands_as_simple_controller = false;
    bool hands_as_touch_controller = false;
    bool hands_as_hand_interaction = false;
    bool controllers_stay_on = false;
    bool joints_from_controllers = false;
    bool reused_handles = false;
    bool never_tracked = false;
    bool no_stage = false;
    bool restarts_session = false;
    bool recentre_moves_stage = false;
    bool recentre_without_pose = false;
    std::vector<std::string> missing_extensions;  // "without:XR_..."

    /// Throws std::invalid_argument, listing the known names, for any other.
    void add(std::string_view name);
    [[nodiscard]] std::vector<std::string_view> extensions() const;
};

}  // namespace barehand::replay
