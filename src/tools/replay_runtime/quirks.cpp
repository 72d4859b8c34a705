#include "tools/replay_runtime/quirks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace barehand::replay {
namespace {

constexpr std::string_view kWithout = "without:";

constexpr auto kSwitches = std::to_array<std::pair<std::string_view, bool Quirks::*>>({
    {"no_hand_tracking", &Quirks::no_hand_tracking},
    {"system_without_hands", &Quirks::system_without_hands},
    {"tracker_creation_fails", &Quirks::tracker_creation_fails},
    {"no_display_time", &Quirks::no_display_time},
    {"sticky_profile", &Quirks::sticky_profile},
    {"hands_as_simple_controller", &Quirks::hands_as_simple_controller},
    {"hands_as_touch_controller", &Quirks::hands_as_touch_controller},
    {"hands_as_hand_interaction", &Quirks::hands_as_hand_interaction},
    {"controllers_stay_on", &Quirks::controllers_stay_on},
    {"joints_from_controllers", &Quirks::joints_from_controllers},
    {"hands_switched_on_late", &Quirks::hands_switched_on_late},
    {"hands_by_data_source", &Quirks::hands_by_data_source},
    {"hands_or_controllers", &Quirks::hands_or_controllers},
    {"own_profile_or_simple", &Quirks::own_profile_or_simple},
    {"late_hand_inputs", &Quirks::late_hand_inputs},
    {"gestures_press_buttons", &Quirks::gestures_press_buttons},
    {"fingers_work_controllers", &Quirks::fingers_work_controllers},
    {"parked_controllers_untracked", &Quirks::parked_controllers_untracked},
    {"aim_status_zero", &Quirks::aim_status_zero},
    {"reused_handles", &Quirks::reused_handles},
    {"never_tracked", &Quirks::never_tracked},
    {"no_stage", &Quirks::no_stage},
    {"restarts_session", &Quirks::restarts_session},
    {"recentre_moves_stage", &Quirks::recentre_moves_stage},
    {"recentre_without_pose", &Quirks::recentre_without_pose},
});

/// A real runtime, modelled as a set of quirks.
struct Model {
    std::string_view name;
    std::array<std::string_view, 6> quirks;
};

constexpr auto kModels = std::to_array<Model>({
    {"wivrn",
     {"hands_or_controllers", "hands_as_hand_interaction", "own_profile_or_simple", "late_hand_inputs",
      "without:XR_FB_hand_tracking_aim"}},
    {"virtual_desktop",
     {"controllers_stay_on", "parked_controllers_untracked", "fingers_work_controllers",
      "joints_from_controllers", "hands_by_data_source"}},
    {"alvr",
     {"hands_or_controllers", "hands_as_touch_controller", "gestures_press_buttons", "late_hand_inputs",
      "joints_from_controllers", "aim_status_zero"}},
    {"meta_link", {"hands_or_controllers", "hands_as_simple_controller", "joints_from_controllers"}},
});

constexpr auto kHandExtensions = std::to_array<std::string_view>({
    "XR_EXT_hand_tracking",
    "XR_EXT_hand_tracking_data_source",
    "XR_EXT_hand_joints_motion_range",
    "XR_FB_hand_tracking_aim",
    "XR_ULTRALEAP_hand_tracking_forearm",
});

constexpr auto kOtherExtensions = std::to_array<std::string_view>({
    "XR_MND_headless",
    "XR_KHR_convert_timespec_time",
    "XR_KHR_locate_spaces",
    "XR_EXT_active_action_set_priority",
    "XR_EXT_user_presence",
    "XR_EXT_eye_gaze_interaction",
    "XR_KHR_composition_layer_cube",
    "XR_KHR_composition_layer_cylinder",
    "XR_KHR_composition_layer_equirect",
    "XR_KHR_composition_layer_equirect2",
    // These extensions are offered only for their binding paths. The runtime accepts any path, and reads it
    // from the trace by name.
    "XR_BD_controller_interaction",
    "XR_EXT_dpad_binding",
    "XR_EXT_hand_interaction",
    "XR_EXT_hp_mixed_reality_controller",
    "XR_EXT_palm_pose",
    "XR_FB_touch_controller_pro",
    "XR_FB_touch_controller_proximity",
    "XR_KHR_binding_modification",
    "XR_KHR_generic_controller",
    "XR_META_touch_controller_plus",
    "XR_MSFT_hand_interaction",
});

}  // namespace

void Quirks::add(std::string_view name) {
    std::string known;
    for (const Model& model : kModels) {
        if (name == model.name) {
            std::for_each(model.quirks.begin(), std::find(model.quirks.begin(), model.quirks.end(), ""),
                          [&](std::string_view quirk) { add(quirk); });
            return;
        }
        known += fmt::format("{}, ", model.name);
    }
    for (const auto& [switch_name, field] : kSwitches) {
        if (name == switch_name) {
            this->*field = true;
            return;
        }
        known += fmt::format("{}, ", switch_name);
    }
    const std::vector<std::string_view> all = Quirks().extensions();
    if (!name.starts_with(kWithout) ||
        std::count(all.begin(), all.end(), name.substr(kWithout.size())) == 0) {
        throw std::invalid_argument(fmt::format(
            R"(unknown runtime quirk "{:.80}"; expected {}or "{}" and an extension that it offers)", name,
            known, kWithout));
    }
    missing_extensions.emplace_back(name.substr(kWithout.size()));
}

std::vector<std::string_view> Quirks::extensions() const {
    std::vector<std::string_view> offered(kOtherExtensions.begin(), kOtherExtensions.end());
    if (!no_hand_tracking) {
        offered.insert(offered.end(), kHandExtensions.begin(), kHandExtensions.end());
    }
    for (const std::string& missing : missing_extensions) {
        std::erase(offered, missing);
    }
    return offered;
}

}  // namespace barehand::replay
