#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr float kPressAbove = 0.55F;
constexpr float kReleaseBelow = 0.45F;

const trace::Device& device_of(const Instance& instance, Side side) {
    return instance.playhead.latest().frame.hands[side].device;
}

/// The hand's current interaction profile. If the app did not suggest the device's own profile, the device
/// emulates one that the app did suggest; a simple controller never emulates a richer one.
XrPath profile_for(const Instance& instance, Side side) {
    const trace::Device& device = device_of(instance, side);
    const auto& suggested = instance.session.suggested_profiles[side];
    const XrPath current = instance.session.profiles[side];
    if (suggested.empty() || (!device.active && !instance.quirks().sticky_profile)) {
        return XR_NULL_PATH;
    }
    if (!device.active && current != XR_NULL_PATH) {
        return current;
    }
    const std::string_view own = device.profile.empty() ? trace::kTouchProfile : device.profile;
    if (const auto found = suggested.find(own); found != suggested.end()) {
        return found->second;
    }
    if (own == kSimpleProfile ||
        (own == kHandInteractionProfile && instance.quirks().own_profile_or_simple)) {
        const auto simple = suggested.find(kSimpleProfile);
        return simple != suggested.end() ? simple->second : XR_NULL_PATH;
    }
    const auto richer = std::find_if(suggested.begin(), suggested.end(),
                                     [](const auto& entry) { return entry.first != kSimpleProfile; });
    return (richer != suggested.end() ? richer : suggested.begin())->second;
}

void update_profiles(Instance& instance) {
    const PerHand<XrPath> profiles{profile_for(instance, kLeft), profile_for(instance, kRight)};
    if (profiles != instance.session.profiles) {
        instance.session.profiles = profiles;
        instance.queue(XrEventDataInteractionProfileChanged{XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED,
                                                            nullptr, instance.session_handle});
    }
}

void activate_sets(Instance& instance, const XrActionsSyncInfo& info) {
    const auto active_sets = checked_span(info.activeActionSets, info.countActiveActionSets);
    for (const auto& [set, path] : active_sets) {
        require(instance.sets[set].is_attached, XR_ERROR_ACTIONSET_NOT_ATTACHED);
        if (path != XR_NULL_PATH) {
            static_cast<void>(instance.paths.slot_of(path));
        }
    }
    std::span<const XrActiveActionSetPriorityEXT> overrides;
    const auto* priorities =
        find_in_chain<XrActiveActionSetPrioritiesEXT>(info.next, XR_TYPE_ACTIVE_ACTION_SET_PRIORITIES_EXT);
    if (priorities != nullptr && instance.has(XR_EXT_ACTIVE_ACTION_SET_PRIORITY_EXTENSION_NAME)) {
        overrides = checked_span(priorities->actionSetPriorities, priorities->actionSetPriorityCount);
    }
    for (const auto& entry : overrides) {
        static_cast<void>(instance.sets[entry.actionSet]);
    }

    // Nothing can fail from here on.
    for (const auto& set : instance.session.sets) {
        set->is_active = {};
        set->is_active_for_eyes = false;
        set->synced_priority = set->priority;
    }
    for (const auto& [set, priority] : overrides) {
        instance.sets[set].synced_priority = priority;
    }
    for (const auto& [set, path] : active_sets) {
        for (const Side side : kSides) {
            if (path == XR_NULL_PATH || instance.paths.slot_of(path) == static_cast<Slot>(side)) {
                instance.sets[set].is_active[side] = instance.session.is_focused();
            }
        }
        if (path == XR_NULL_PATH || instance.paths.slot_of(path) == kEyesSlot) {
            instance.sets[set].is_active_for_eyes = instance.session.is_focused();
        }
    }
}

bool is_connected(const Instance& instance, const Action& action, const Binding& binding) {
    return action.set->is_active[binding.side] &&
           binding.profile == instance.session.profiles[binding.side] &&
           device_of(instance, binding.side).active;
}

Vec2 read(const trace::Inputs& inputs, XrActionType type, Binding& binding) {
    if (type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
        return {inputs[binding.inputs[0]], inputs[binding.inputs[1]]};
    }
    std::optional<float> found;
    for (auto input = binding.inputs.begin(); !found && input != binding.inputs.end(); ++input) {
        found = inputs.find(*input);
    }
    const float value = found.value_or(0.0F);
    if (type != XR_ACTION_TYPE_BOOLEAN_INPUT) {
        return {value, 0};
    }
    binding.is_down = value > (binding.is_down ? kReleaseBelow : kPressAbove);
    return {binding.is_down ? 1 : 0, 0};
}

void merge(const Binding& binding, const Vec2& value, const ActionState& before, ActionState& state) {
    state.is_active = true;
    if (value.squaredNorm() > state.value.squaredNorm()) {
        state.value = value;
    }
    if (state.pose_source == nullptr || &binding == before.pose_source) {
        state.pose_source = &binding;
    }
}

void update_states(const Instance& instance, Action& action) {
    std::array<ActionState, kSlotCount> states;
    for (Binding& binding : action.bindings) {
        if (!is_connected(instance, action, binding) ||
            action.set->synced_priority < instance.session.top_priorities[binding.source]) {
            binding.is_down = false;
            continue;
        }
        const Vec2 value = read(device_of(instance, binding.side).inputs, action.type, binding);
        for (const Slot slot : {static_cast<Slot>(binding.side), kAnySlot}) {
            merge(binding, value, action.states[slot], states[slot]);
        }
    }
    for (std::size_t slot = 0; slot < kSlotCount; ++slot) {
        const ActionState& before = action.states[slot];
        ActionState& state = states[slot];
        state.has_changed = state.is_active && before.is_active && state.value != before.value;
        if (state.is_active) {
            state.change_time =
                state.has_changed || !before.is_active ? instance.playhead.latest().time : before.change_time;
        }
    }
    action.states = states;
}

/// Activates the actions bound to eye gaze that are in the active sets of the highest priority.
void sync_eye_gaze(const Session& session) {
    const auto wants_eyes = [](const Action& action) {
        return action.is_bound_to_eyes && action.set->is_active_for_eyes;
    };
    std::uint32_t top = 0;
    for (const auto& action : session.actions) {
        top = wants_eyes(*action) ? std::max(top, action->set->synced_priority) : top;
    }
    for (const auto& action : session.actions) {
        if (wants_eyes(*action) && action->set->synced_priority == top) {
            action->states[kEyesSlot].is_active = action->states[kAnySlot].is_active = true;
        }
    }
}

}  // namespace

XrResult xrSyncActions(XrSession handle, const XrActionsSyncInfo* info) {
    Instance& instance = instance_of_session(handle);
    Session& session = instance.session;
    activate_sets(instance, checked(info, XR_TYPE_ACTIONS_SYNC_INFO));
    if (session.is_focused()) {
        update_profiles(instance);
    }
    std::fill(session.top_priorities.begin(), session.top_priorities.end(), 0);
    for (const auto& action : session.actions) {
        for (const Binding& binding : action->bindings) {
            if (is_connected(instance, *action, binding)) {
                std::uint32_t& top = session.top_priorities[binding.source];
                top = std::max(top, action->set->synced_priority);
            }
        }
    }
    for (const auto& action : session.actions) {
        update_states(instance, *action);
    }
    if (session.eye_profile != XR_NULL_PATH) {
        sync_eye_gaze(session);
    }
    return session.is_focused() ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
}

}  // namespace barehand::replay
