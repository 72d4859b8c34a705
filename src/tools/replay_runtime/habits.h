#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::replay {

/// Ways in which real runtimes differ. Each switch is named as its field is; docs/reference/traces.md
/// describes them.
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
    bool hands_switched_on_late = false;
    bool hands_by_data_source = false;
    bool hands_or_controllers = false;
    bool own_profile_or_simple = false;
    bool late_hand_inputs = false;
    bool gestures_press_buttons = false;
    bool fingers_work_controllers = false;
    bool parked_controllers_untracked = false;
    bool aim_status_zero = false;
    bool reused_handles = false;
    bool never_tracked = false;
    bool no_stage = false;
    bool restarts_session = false;
    bool recentre_moves_stage = false;
    bool recentre_without_pose = false;
    std::vector<std::string> missing_extensions;  // "without:XR_..."

    /// Takes a switch, or the name of a real runtime, which stands for several. Throws std::invalid_argument,
    /// listing the known names, for any other.
    void add(std::string_view name);
    [[nodiscard]] std::vector<std::string_view> extensions() const;
};

}  // namespace barehand::replay
