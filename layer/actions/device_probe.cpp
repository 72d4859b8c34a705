#include "layer/actions/device_probe.h"

#include <set>
#include <tuple>

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {

void DeviceProbe::add_profile(const Suggestion& suggestion, const ActionTable& table) {
    ProfileProbe& probed = profiles_[suggestion.profile_path];
    probed.profile = suggestion.profile;
    probed.probe = suggestion.probe;
    if (XrAction grip = probed.probe.actions[kProbeGrip];
        grip != XR_NULL_HANDLE && std::count(grip_probes_.begin(), grip_probes_.end(), grip) == 0) {
        grip_probes_.push_back(grip);
    }
    // Actions of one set and type on the same input all have the same state, so one of them is enough.
    std::set<std::tuple<std::size_t, ActionType, std::string_view>> seen;
    for (const SuggestedBinding& binding : suggestion.bindings) {
        const std::optional<std::size_t> action = actions_.index_of(*binding.action);
        const std::optional<HandPath> path = HandPath::parse(binding.path);
        if (!action || !path || !table.spec(*action).bound_to[path->side] || binding.action->destroyed) {
            continue;
        }
        const ActionSpec& spec = table.spec(*action);
        if (!seen.emplace(spec.set, spec.type, binding.path).second) {
            continue;
        }
        for (const ProbePart part : kProbeParts) {
            if (is_pose(part) == (spec.type == ActionType::kPose) && belongs_to(part, *path, spec.type)) {
                probed.app_readers[path->side].push_back({*action, spec.set, part});
            }
        }
    }
}

void DeviceProbe::read(World& world, XrTime time) {
    // With bare hands and no controller about, these are the only calls that a sync adds.
    const bool outranked =
        std::any_of(sets_.begin(), sets_.end(), [](const SetActivity& set) { return set.priority > 0; });
    if (!profiles_stale_ && !outranked && !devices_[kLeft].active && !devices_[kRight].active &&
        !any_probe_active()) {
        return;
    }
    profiles_stale_ = false;
    for (const Side side : kSides) {
        refresh_profile(side);
        devices_[side] = {};
        if (current_[side] != nullptr) {
            read_device(side, world, time);
        }
    }
}

void DeviceProbe::destroy_handles() const {
    for (const auto& [path, probed] : profiles_) {
        for (const Side side : kSides) {
            for (XrSpace space : probed.spaces[side]) {
                runtime_.destroy(space);
            }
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
           std::any_of(current_.begin(), current_.end(), [](const ProfileProbe* probed) {
               return probed != nullptr &&
                      probed->probe.set == XR_NULL_HANDLE;  // only the app's actions can tell
           });
}

void DeviceProbe::refresh_profile(Side side) {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    const bool answered =
        XR_SUCCEEDED(runtime_.xr.GetCurrentInteractionProfile(session_, runtime_.hand_paths[side], &state));
    profile_paths_[side] = answered ? state.interactionProfile : XR_NULL_PATH;
    const auto probed = profiles_.find(profile_paths_[side]);
    current_[side] = probed == profiles_.end() ? nullptr : &probed->second;
}

bool DeviceProbe::replaces_probe(const AppReader& reader, Side side, ProbePart part) const {
    const SetActivity& set = sets_[reader.set];
    return reader.part == part && set.active[side] &&
           (set.priority > 0 || current_[side]->probe.set == XR_NULL_HANDLE);
}

std::optional<XrSpace> DeviceProbe::space_of(Side side, ProbePart pose) {
    ProfileProbe& probed = *current_[side];
    const XrPath hand = runtime_.hand_paths[side];
    for (const AppReader& reader : probed.app_readers[side]) {
        if (replaces_probe(reader, side, pose) && actions_.read(reader.action, side).active) {
            return actions_.space_of(reader.action, side);
        }
    }
    XrAction own = probed.probe.actions[pose];
    return own != XR_NULL_HANDLE && read_action(runtime_, session_, own, ActionType::kPose, hand).active
               ? std::optional(space_on_demand(runtime_, session_, probed.spaces[side][pose], own, hand))
               : std::nullopt;
}

float DeviceProbe::level_of(Side side, ProbePart input) {
    const ProfileProbe& probed = *current_[side];
    const bool is_axis = input == kProbeStickX || input == kProbeStickY;
    ActionState strongest;
    if (XrAction own = probed.probe.actions[input]; own != XR_NULL_HANDLE) {
        strongest = read_action(runtime_, session_, own, ActionType::kFloat, runtime_.hand_paths[side]);
    }
    for (const AppReader& reader : probed.app_readers[side]) {
        if (replaces_probe(reader, side, input)) {
            ActionState state = actions_.read(reader.action, side);
            if (is_axis && actions_.record(reader.action).type == ActionType::kVector2) {
                state.value = {input == kProbeStickX ? state.value.x : state.value.y};
            }
            combine(strongest, state);
        }
    }
    const float level = is_axis ? strongest.value.x : std::hypot(strongest.value.x, strongest.value.y);
    return std::isfinite(level) ? level : 0;
}

PressLevels DeviceProbe::controls_of(Side side) {
    constexpr std::array<std::pair<Control, ProbePart>, 8> kParts{{{kTrigger, kProbeTrigger},
                                                                   {kSqueeze, kProbeSqueeze},
                                                                   {kPrimary, kProbePrimary},
                                                                   {kSecondary, kProbeSecondary},
                                                                   {kMenu, kProbeMenu},
                                                                   {kStickX, kProbeStickX},
                                                                   {kStickY, kProbeStickY},
                                                                   {kStickClick, kProbeStickClick}}};
    PressLevels controls{};
    for (const auto& [control, part] : kParts) {
        controls[control] = level_of(side, part);
    }
    return controls;
}

void DeviceProbe::read_device(Side side, World& world, XrTime time) {
    // Smaller values are never a press, so the single inputs need not be read.
    constexpr float kDeadZone = 0.1F;
    const std::optional<XrSpace> space = space_of(side, kProbeGrip);
    if (!space) {
        return;
    }
    Device& device = devices_[side];
    device = {true, profile_paths_[side]};
    device.kind = profile(side) != nullptr ? profile(side)->kind : device.kind;
    if (level_of(side, kProbeAnyInput) > kDeadZone) {
        device.levels = input_levels_of(controls_of(side));
    }
    if (Located grip;
        *space != XR_NULL_HANDLE && time > 0 && XR_SUCCEEDED(world.locate(*space, time, grip))) {
        device.has_orientation = has_all(grip.flags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT);
        device.has_position = has_all(grip.flags, XR_SPACE_LOCATION_POSITION_VALID_BIT);
        device.position_tracked = has_all(grip.flags, XR_SPACE_LOCATION_POSITION_TRACKED_BIT);
        device.grip = grip.motion.pose;
    }
}

}  // namespace barehand::layer
