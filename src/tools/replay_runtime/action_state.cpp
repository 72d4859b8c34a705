// The action state queries that an app makes between syncs, and haptics.
#include <fmt/format.h>

#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr std::size_t kKeptPulses = 256;

const Action& attached_action(const Instance& instance, XrAction handle) {
    const Action& action = instance.actions[handle];
    require(action.set->is_attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    return action;
}

ActionState state_of(XrSession session, const XrActionStateGetInfo* info, XrActionType type) {
    const Instance& instance = instance_of_session(session);
    const Action& action = attached_action(instance, checked(info, XR_TYPE_ACTION_STATE_GET_INFO).action);
    require(action.type == type, XR_ERROR_ACTION_TYPE_MISMATCH);
    const Slot slot = slot_of(instance, action, info->subactionPath);
    return instance.session.is_focused() ? action.states[slot] : ActionState{};
}

template <typename Out, typename Value>
XrResult put_state(const ActionState& state, Value value, Out& out) {
    out = {out.type, out.next, value, state.has_changed, state.change_time, state.is_active};
    return XR_SUCCESS;
}

XrResult send_pulse(XrSession session, const XrHapticActionInfo* info, HapticPulse pulse) {
    Instance& instance = instance_of_session(session);
    const Action& action = attached_action(instance, checked(info, XR_TYPE_HAPTIC_ACTION_INFO).action);
    require(action.type == XR_ACTION_TYPE_VIBRATION_OUTPUT, XR_ERROR_ACTION_TYPE_MISMATCH);
    const Slot slot = slot_of(instance, action, info->subactionPath);
    if (!instance.session.is_focused()) {
        return XR_SESSION_NOT_FOCUSED;
    }
    pulse.action = info->action;
    pulse.subaction_path = info->subactionPath;
    for (const Side side : kSides) {
        pulse.felt[side] =
            (slot == kAnySlot || slot == static_cast<Slot>(side)) && action.states[side].is_active;
    }
    instance.pulses.push_back(pulse);
    if (instance.pulses.size() > kKeptPulses) {
        instance.pulses.pop_front();
    }
    return XR_SUCCESS;
}

}  // namespace

Slot slot_of(const Instance& instance, const Action& action, XrPath subaction_path) {
    if (subaction_path == XR_NULL_PATH) {
        return kAnySlot;
    }
    const Slot slot = instance.paths.slot_of(subaction_path);
    const auto& declared = action.subaction_paths;
    require(std::count(declared.begin(), declared.end(), subaction_path) > 0, XR_ERROR_PATH_UNSUPPORTED);
    return slot;
}

XrResult xrGetActionStateBoolean(XrSession session, const XrActionStateGetInfo* info,
                                 XrActionStateBoolean* out) {
    const ActionState state = state_of(session, info, XR_ACTION_TYPE_BOOLEAN_INPUT);
    return put_state(state, XrBool32{state.value.x() != 0}, checked(out, XR_TYPE_ACTION_STATE_BOOLEAN));
}

XrResult xrGetActionStateFloat(XrSession session, const XrActionStateGetInfo* info, XrActionStateFloat* out) {
    const ActionState state = state_of(session, info, XR_ACTION_TYPE_FLOAT_INPUT);
    return put_state(state, state.value.x(), checked(out, XR_TYPE_ACTION_STATE_FLOAT));
}

XrResult xrGetActionStateVector2f(XrSession session, const XrActionStateGetInfo* info,
                                  XrActionStateVector2f* out) {
    const ActionState state = state_of(session, info, XR_ACTION_TYPE_VECTOR2F_INPUT);
    return put_state(state, XrVector2f{state.value.x(), state.value.y()},
                     checked(out, XR_TYPE_ACTION_STATE_VECTOR2F));
}

XrResult xrGetActionStatePose(XrSession session, const XrActionStateGetInfo* info, XrActionStatePose* out) {
    const ActionState state = state_of(session, info, XR_ACTION_TYPE_POSE_INPUT);
    checked(out, XR_TYPE_ACTION_STATE_POSE).isActive = state.is_active;
    return XR_SUCCESS;
}

XrResult xrGetCurrentInteractionProfile(XrSession session, XrPath user_path, XrInteractionProfileState* out) {
    const Instance& instance = instance_of_session(session);
    require(instance.session.has_attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    const Slot slot = instance.paths.slot_of(user_path);
    const XrPath other_profile = slot == kEyesSlot ? instance.session.eye_profile : XR_NULL_PATH;
    checked(out, XR_TYPE_INTERACTION_PROFILE_STATE).interactionProfile =
        slot < kAnySlot ? instance.session.profiles[slot] : other_profile;
    return XR_SUCCESS;
}

XrResult xrEnumerateBoundSourcesForAction(XrSession session, const XrBoundSourcesForActionEnumerateInfo* info,
                                          std::uint32_t capacity, std::uint32_t* count, XrPath* sources) {
    const Instance& instance = instance_of_session(session);
    checked(info, XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO);
    std::set<XrPath> paths;
    for (const Binding& binding : attached_action(instance, info->action).bindings) {
        if (binding.profile == instance.session.profiles[binding.side]) {
            paths.insert(binding.path);
        }
    }
    return enumerate(paths, capacity, count, sources);
}

XrResult xrGetInputSourceLocalizedName(XrSession session, const XrInputSourceLocalizedNameGetInfo* info,
                                       std::uint32_t capacity, std::uint32_t* count, char* buffer) {
    const Instance& instance = instance_of_session(session);
    const auto wanted = checked(info, XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO).whichComponents;
    require(instance.session.has_attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
    const std::string_view path = instance.paths.text(info->sourcePath);
    require(wanted > 0 && wanted < 2 * XR_INPUT_SOURCE_LOCALIZED_NAME_COMPONENT_BIT);

    // Like some real runtimes, this one can name only the sources that it has bound itself.
    for (const auto& action : instance.session.actions) {
        for (const Binding& binding : action->bindings) {
            if (binding.path != info->sourcePath ||
                binding.profile != instance.session.profiles[binding.side]) {
                continue;
            }
            const std::string_view profile = instance.paths.text(binding.profile);
            std::string name;
            if ((wanted & XR_INPUT_SOURCE_LOCALIZED_NAME_USER_PATH_BIT) != 0) {
                name += fmt::format("{} hand ", name_of(binding.side));
            }
            if ((wanted & XR_INPUT_SOURCE_LOCALIZED_NAME_INTERACTION_PROFILE_BIT) != 0) {
                name += fmt::format("{} ", profile.substr(profile.rfind('/') + 1));
            }
            if ((wanted & XR_INPUT_SOURCE_LOCALIZED_NAME_COMPONENT_BIT) != 0) {
                name += fmt::format("{} ", path.substr(path.find("put/") + 4));
            }
            name.back() = '\0';
            return enumerate(name, capacity, count, buffer);
        }
    }
    return XR_ERROR_PATH_UNSUPPORTED;
}

XrResult xrApplyHapticFeedback(XrSession session, const XrHapticActionInfo* info,
                               const XrHapticBaseHeader* haptic) {
    const auto& vibration =
        reinterpret_cast<const XrHapticVibration&>(checked(haptic, XR_TYPE_HAPTIC_VIBRATION));
    return send_pulse(session, info, {.amplitude = vibration.amplitude, .duration = vibration.duration});
}

XrResult xrStopHapticFeedback(XrSession session, const XrHapticActionInfo* info) {
    return send_pulse(session, info, {.is_stop = true});
}

}  // namespace barehand::replay
