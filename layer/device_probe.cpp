#include "layer/device_probe.h"

#include <fmt/format.h>

#include <set>

#include "layer/xr_structs.h"

namespace barehand::layer {
namespace {

/// Above a worn stick's drift and a finger resting on a trigger.
constexpr float kPressedAbove = 0.3F;

bool is_pressed(const ActionState& state) { return std::hypot(state.value.x, state.value.y) > kPressedAbove; }

/// Leaves out touches, which a sleeve or a desk can set off, and the system button, which runtimes may
/// refuse.
bool shows_use(const HandPath& path) {
    const std::string_view part = path.component;
    const bool worked = part.empty() || part == "click" || part == "value" || part == "x" || part == "y";
    return worked && !path.is_output && path.identifier != "system" &&
           !path.identifier.starts_with("trigger_");
}

XrAction create_probe_action(const Runtime& runtime, XrActionSet set, XrActionType type,
                             std::string_view name) {
    XrActionCreateInfo info{XR_TYPE_ACTION_CREATE_INFO};
    name.copy(info.actionName, name.size());
    name.copy(info.localizedActionName, name.size());
    info.actionType = type;
    info.countSubactionPaths = static_cast<uint32_t>(runtime.hand_paths.size());
    info.subactionPaths = runtime.hand_paths.data();
    XrAction action = XR_NULL_HANDLE;
    return XR_SUCCEEDED(runtime.xr.CreateAction(set, &info, &action)) ? action : XR_NULL_HANDLE;
}

/// A known profile's every button; of another, only those that the app has shown to exist.
std::set<std::string> paths_to_watch(const Suggestion& suggestion) {
    std::set<std::string> paths;
    if (suggestion.profile != nullptr) {
        for (const Side side : kSides) {
            for (const ProfileInput& input : suggestion.profile->inputs) {
                if (input.exists_on(side)) {
                    paths.insert(fmt::format("/user/hand/{}/input/{}", name_of(side), input.path));
                }
            }
        }
        return paths;
    }
    for (const SuggestedBinding& binding : suggestion.bindings) {
        if (binding.action->type == ActionType::kBoolean || binding.action->type == ActionType::kFloat) {
            paths.insert(binding.path);
        }
    }
    return paths;
}

}  // namespace

ProbeSet create_probe_set(const Runtime& runtime, unsigned serial) {
    XrActionSetCreateInfo info{XR_TYPE_ACTION_SET_CREATE_INFO};
    fmt::format_to(info.actionSetName, "barehand_probe_{}", serial);
    fmt::format_to(info.localizedActionSetName, "Barehand controller detection {}", serial);
    ProbeSet probe;
    if (XR_FAILED(runtime.xr.CreateActionSet(runtime.instance, &info, &probe.set))) {
        return {};
    }
    probe.grip = create_probe_action(runtime, probe.set, XR_ACTION_TYPE_POSE_INPUT, "grip");
    probe.any_input = create_probe_action(runtime, probe.set, XR_ACTION_TYPE_FLOAT_INPUT, "any_input");
    return probe.grip != XR_NULL_HANDLE && probe.any_input != XR_NULL_HANDLE ? probe : ProbeSet{};
}

std::vector<XrActionSuggestedBinding> probe_bindings(const Runtime& runtime, const ProbeSet& probe,
                                                     const Suggestion& suggestion) {
    std::vector<XrActionSuggestedBinding> bindings;
    const bool is_hand_held = std::any_of(
        suggestion.bindings.begin(), suggestion.bindings.end(),
        [](const SuggestedBinding& binding) { return HandPath::parse(binding.path).has_value(); });
    if (probe.set == XR_NULL_HANDLE || !is_hand_held) {
        return bindings;
    }
    for (const Side side : kSides) {
        bindings.push_back(
            {probe.grip, runtime.path(fmt::format("/user/hand/{}/input/grip/pose", name_of(side)))});
    }
    for (const std::string& text : paths_to_watch(suggestion)) {
        if (const std::optional<HandPath> path = HandPath::parse(text); path && shows_use(*path)) {
            bindings.push_back({probe.any_input, runtime.path(text)});
        }
    }
    return bindings;
}

void DeviceProbe::add_profile(const Suggestion& suggestion, const AttachedActions& actions,
                              const ActionTable& table) {
    Watched& watched = profiles_[suggestion.profile_path];
    watched.profile = suggestion.profile;
    watched.probe = suggestion.probe;
    if (watched.probe.grip != XR_NULL_HANDLE &&
        std::find(grip_probes_.begin(), grip_probes_.end(), watched.probe.grip) == grip_probes_.end()) {
        grip_probes_.push_back(watched.probe.grip);
    }
    // Of a set's actions that read one input alike, one is witness enough.
    std::set<std::tuple<std::size_t, ActionType, std::string_view>> witnessed;
    for (const SuggestedBinding& binding : suggestion.bindings) {
        const std::optional<std::size_t> action = actions.index_of(*binding.action);
        const std::optional<HandPath> path = HandPath::parse(binding.path);
        if (!action || !path || !table.spec(*action).bound_to[path->side]) {
            continue;
        }
        const bool is_pose = binding.action->type == ActionType::kPose;
        if ((is_pose ? path->identifier == "grip" : shows_use(*path)) &&
            witnessed.emplace(table.spec(*action).set, binding.action->type, binding.path).second) {
            watched.witnesses[path->side].push_back({*action, table.spec(*action).set, is_pose});
        }
    }
}

void DeviceProbe::read(World& world, XrTime time, std::span<const SetActivity> sets,
                       AttachedActions& actions) {
    // With bare hands and no controller about, these are the only calls that a sync adds.
    const bool outranked =
        std::any_of(sets.begin(), sets.end(), [](const SetActivity& set) { return set.priority > 0; });
    if (!profiles_stale_ && !outranked && !devices_[kLeft].active && !devices_[kRight].active &&
        !any_probe_active()) {
        return;
    }
    profiles_stale_ = false;
    for (const Side side : kSides) {
        refresh_profile(side);
        devices_[side] = {};
        if (current_[side] != nullptr) {
            read_device(side, world, time, sets, actions);
        }
    }
}

bool DeviceProbe::any_probe_active() const {
    // Hand by hand: asked about both at once, a runtime may answer for one, as Monado does for the left.
    const auto is_active = [&](XrAction grip, Side side) {
        return read_action(runtime_, session_, grip, ActionType::kPose, runtime_.hand_paths[side]).active;
    };
    return std::any_of(grip_probes_.begin(), grip_probes_.end(),
                       [&](XrAction grip) { return is_active(grip, kLeft) || is_active(grip, kRight); }) ||
           std::any_of(current_.begin(), current_.end(), [](const Watched* watched) {
               return watched != nullptr &&
                      watched->probe.grip == XR_NULL_HANDLE;  // only the app's actions can tell
           });
}

void DeviceProbe::refresh_profile(Side side) {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    const bool answered =
        XR_SUCCEEDED(runtime_.xr.GetCurrentInteractionProfile(session_, runtime_.hand_paths[side], &state));
    profile_paths_[side] = answered ? state.interactionProfile : XR_NULL_PATH;
    const auto watched = profiles_.find(profile_paths_[side]);
    current_[side] = watched == profiles_.end() ? nullptr : &watched->second;
}

DeviceProbe::Witness* DeviceProbe::grip_witness(Side side, std::span<const SetActivity> sets) {
    Witness* best = nullptr;
    for (Witness& witness : current_[side]->witnesses[side]) {
        const SetActivity& set = sets[witness.set];
        if (witness.is_grip && set.active[side] &&
            (best == nullptr || set.priority > sets[best->set].priority)) {
            best = &witness;
        }
    }
    const bool probe_sees_it =
        current_[side]->probe.grip != XR_NULL_HANDLE && (best == nullptr || sets[best->set].priority == 0);
    return probe_sees_it ? nullptr : best;
}

void DeviceProbe::read_device(Side side, World& world, XrTime time, std::span<const SetActivity> sets,
                              AttachedActions& actions) {
    Watched& watched = *current_[side];
    Device& device = devices_[side];
    const XrPath hand = runtime_.hand_paths[side];
    const bool has_probe = watched.probe.set != XR_NULL_HANDLE;
    XrSpace space = XR_NULL_HANDLE;
    if (Witness* witness = grip_witness(side, sets);
        witness != nullptr && actions.read(witness->action, side).active) {
        const ActionRecord& action = actions.record(witness->action);
        space =
            grip_space(witness->space, action.handle, action.subaction_paths.empty() ? XR_NULL_PATH : hand);
    } else if (has_probe &&
               read_action(runtime_, session_, watched.probe.grip, ActionType::kPose, hand).active) {
        space = grip_space(watched.grip_spaces[side], watched.probe.grip, hand);
    } else {
        return;
    }
    device.active = true;
    device.simple_profile = watched.profile != nullptr && watched.profile->may_be_a_hand;

    Located grip;
    if (space != XR_NULL_HANDLE && time > 0 && XR_SUCCEEDED(world.locate(space, time, grip))) {
        device.has_orientation = has_all(grip.flags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
        device.has_position = has_all(grip.flags, XR_SPACE_LOCATION_POSITION_VALID_BIT);
        device.grip = grip.motion.pose;
    }
    device.pressed = has_probe && is_pressed(read_action(runtime_, session_, watched.probe.any_input,
                                                         ActionType::kFloat, hand));
    for (const Witness& witness : watched.witnesses[side]) {
        const SetActivity& set = sets[witness.set];
        if (!device.pressed && !witness.is_grip && set.active[side] && (set.priority > 0 || !has_probe)) {
            device.pressed = is_pressed(actions.read(witness.action, side));
        }
    }
}

XrSpace DeviceProbe::grip_space(XrSpace& space, XrAction action, XrPath subaction) const {
    const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, subaction,
                                       kIdentityPose};
    if (space == XR_NULL_HANDLE && XR_FAILED(runtime_.xr.CreateActionSpace(session_, &info, &space))) {
        space = XR_NULL_HANDLE;
    }
    return space;
}

}  // namespace barehand::layer
