#include "layer/calls/calls.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

template <typename State>
void write_timing(const ActionState& overridden, State& state) {
    state.isActive = overridden.active ? XR_TRUE : XR_FALSE;
    state.changedSinceLastSync = overridden.changed ? XR_TRUE : XR_FALSE;
    state.lastChangeTime = overridden.changed_at.count();
}

void write_state(const ActionState& overridden, XrActionStateBoolean& state) {
    write_timing(overridden, state);
    state.currentState = overridden.value.x != 0 ? XR_TRUE : XR_FALSE;
}

void write_state(const ActionState& overridden, XrActionStateFloat& state) {
    write_timing(overridden, state);
    state.currentState = overridden.value.x;
}

void write_state(const ActionState& overridden, XrActionStateVector2f& state) {
    write_timing(overridden, state);
    state.currentState = {overridden.value.x, overridden.value.y};
}

void write_state(const ActionState& overridden, XrActionStatePose& state) {
    state.isActive = overridden.active ? XR_TRUE : XR_FALSE;
}

/// The runtime has validated the query and answered it. If an emulated hand is bound to the action, the
/// layer's answer replaces it.
template <typename State>
[[gnu::flatten]] XrResult override_state(Call& call, XrResult result, const XrActionStateGetInfo* info,
                                         State* state) {
    if (XR_FAILED(call.sent(result))) {
        return result;
    }
    const auto [lock, actions] = call.session->lock_actions();
    if (actions == nullptr) {
        return result;
    }
    const std::optional<std::size_t> action = actions->attached().index_of(info->action);
    const std::optional<Scope> scope = actions->scope_of(info->subactionPath);
    if (action && scope) {
        if (const ActionTable::Slot& slot = actions->table().slot(*action, *scope); slot.overridden) {
            write_state(slot.state, *state);
        } else {
            actions->table().record_runtime_state(*action, *scope, state_of(*state));
        }
    }
    return result;
}

}  // namespace

XrResult attach_action_sets(Call& call, XrSession session, const XrSessionActionSetsAttachInfo* info) {
    if (!is_a(info, XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO) || info->countActionSets == 0 ||
        info->actionSets == nullptr) {
        return call.sent(call.xr.AttachSessionActionSets(session, info));
    }
    const std::lock_guard lock(call.instance.mutex);
    Catalog& catalog = call.instance.catalog;
    catalog.suggest_eyes(call.instance.runtime());
    const std::span app_sets(info->actionSets, info->countActionSets);
    std::vector<XrActionSet> sets = SessionActions::probe_sets(catalog);
    sets.insert(sets.begin(), app_sets.begin(), app_sets.end());
    const XrSessionActionSetsAttachInfo merged{info->type, info->next, static_cast<uint32_t>(sets.size()),
                                               sets.data()};
    const XrResult result = call.sent(call.xr.AttachSessionActionSets(session, &merged));
    if (XR_SUCCEEDED(result)) {
        catalog.retire_probe();
        call.session->attach(catalog, app_sets);
    }
    return result;
}

[[gnu::flatten]] XrResult sync_actions(Call& call, XrSession session, const XrActionsSyncInfo* info) {
    const Session::LockedActions locked = call.session->lock_actions();
    if (locked.actions == nullptr || !is_a(info, XR_TYPE_ACTIONS_SYNC_INFO) ||
        (info->countActiveActionSets > 0 && info->activeActionSets == nullptr)) {
        return call.sent(call.xr.SyncActions(session, info));
    }
    const XrActionsSyncInfo merged = locked.actions->with_probes(*info);
    const XrResult result = call.sent(call.xr.SyncActions(session, &merged));
    if (XR_SUCCEEDED(result)) {
        call.session->finish_sync(locked, *info, result);
    }
    return result;
}

XrResult get_boolean(Call& call, XrSession session, const XrActionStateGetInfo* info,
                     XrActionStateBoolean* state) {
    return override_state(call, call.xr.GetActionStateBoolean(session, info, state), info, state);
}

XrResult get_float(Call& call, XrSession session, const XrActionStateGetInfo* info,
                   XrActionStateFloat* state) {
    return override_state(call, call.xr.GetActionStateFloat(session, info, state), info, state);
}

XrResult get_vector2(Call& call, XrSession session, const XrActionStateGetInfo* info,
                     XrActionStateVector2f* state) {
    return override_state(call, call.xr.GetActionStateVector2f(session, info, state), info, state);
}

XrResult get_pose(Call& call, XrSession session, const XrActionStateGetInfo* info, XrActionStatePose* state) {
    return override_state(call, call.xr.GetActionStatePose(session, info, state), info, state);
}

}  // namespace barehand::layer
