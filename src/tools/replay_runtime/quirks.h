#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace barehand::replay {

/// Ways in which real runtimes differ, which the replay runtime can imitate. A trace's "runtime_habits" names
/// each switch by its field's name; docs/reference/traces.md describes them.
struct Quirks {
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
    std::vector<std::string> missing_extensions;  // From "without:XR_...".

    /// Turns on one switch, or all those of a named real runtime. Throws std::invalid_argument, listing the
    /// known names, for any other name.
    void add(std::string_view name);
    /// The extensions that a runtime with these quirks offers.
    [[nodiscard]] std::vector<std::string_view> extensions() const;
};

}  // namespace barehand::replay
