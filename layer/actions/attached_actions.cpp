#include "layer/actions/attached_actions.h"

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

template <typename State, typename Getter>
ActionState ask(Getter getter, XrSession session, const XrActionStateGetInfo& info, XrStructureType type) {
    State state{type};
    return XR_SUCCEEDED(getter(session, &info, &state)) ? state_of(state) : ActionState{};
}

/// Where the runtime refused a per-hand copy, the action itself is read, for both hands at once.
std::pair<XrAction, XrPath> one_hand_of(const Runtime& runtime, const ActionRecord& action, Side side) {
    return action.by_hand() != XR_NULL_HANDLE ? std::pair(action.by_hand(), runtime.hand_paths[side])
                                              : std::pair(action.handle, XrPath{XR_NULL_PATH});
}

}  // namespace

ActionState read_action(const Runtime& runtime, XrSession session, XrAction action, ActionType type,
                        XrPath subaction) {
    const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action, subaction};
    switch (type) {
        case ActionType::kBoolean:
            return ask<XrActionStateBoolean>(runtime.xr.GetActionStateBoolean, session, info,
                                             XR_TYPE_ACTION_STATE_BOOLEAN);
        case ActionType::kFloat:
            return ask<XrActionStateFloat>(runtime.xr.GetActionStateFloat, session, info,
                                           XR_TYPE_ACTION_STATE_FLOAT);
        case ActionType::kVector2:
            return ask<XrActionStateVector2f>(runtime.xr.GetActionStateVector2f, session, info,
                                              XR_TYPE_ACTION_STATE_VECTOR2F);
        case ActionType::kPose:
            return ask<XrActionStatePose>(runtime.xr.GetActionStatePose, session, info,
                                          XR_TYPE_ACTION_STATE_POSE);
        case ActionType::kHaptic:
            break;
    }
    return {};
}

XrSpace space_on_demand(const Runtime& runtime, XrSession session, XrSpace& space, XrAction action,
                        XrPath subaction) {
    const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, subaction,
                                       kIdentityPose};
    if (space == XR_NULL_HANDLE && XR_FAILED(runtime.xr.CreateActionSpace(session, &info, &space))) {
        space = XR_NULL_HANDLE;
    }
    return space;
}

void AttachedActions::add(std::shared_ptr<const ActionRecord> action) {
    if (!action->destroyed) {
        indices_[action->handle] = records_.size();
    }
    record_indices_[action.get()] = records_.size();
    records_.push_back(std::move(action));
    spaces_.emplace_back();
}

std::optional<std::size_t> AttachedActions::index_of(XrAction handle) const {
    const auto found = indices_.find(handle);
    return found == indices_.end() || records_[found->second]->destroyed ? std::nullopt
                                                                         : std::optional(found->second);
}

std::optional<std::size_t> AttachedActions::index_of(const ActionRecord& record) const {
    const auto found = record_indices_.find(&record);
    return found == record_indices_.end() ? std::nullopt : std::optional(found->second);
}

ActionState AttachedActions::read(std::size_t action, Side side) {
    const ActionRecord& record = *records_[action];
    const auto [handle, path] = one_hand_of(runtime_, record, side);
    return record.destroyed ? ActionState{} : read_action(runtime_, session_, handle, record.type, path);
}

ActionState AttachedActions::read_without(std::size_t action, PerHand<bool> hands) {
    const ActionRecord& record = *records_[action];
    if (record.destroyed) {
        return {};
    }
    const auto read_path = [&](XrPath path) {
        return read_action(runtime_, session_, record.handle, record.type, path);
    };
    if ((!hands[kLeft] && !hands[kRight]) || record.by_hand() == XR_NULL_HANDLE) {
        return read_path(XR_NULL_PATH);
    }
    ActionState combined;
    for (const XrPath path : record.subaction_paths) {
        if (const std::optional<Side> side = runtime_.side_of(path); !side || !hands[*side]) {
            combine(combined, read_path(path));
        }
    }
    if (record.subaction_paths.empty()) {
        // The per-hand copy covers only the hands. A combined value that matches neither hand comes from
        // another device, such as a gamepad.
        const ActionState whole = read_path(XR_NULL_PATH);
        bool comes_from_hand = false;
        for (const Side side : kSides) {
            const ActionState state = read(action, side);
            comes_from_hand = comes_from_hand || (state.active && state.value == whole.value);
            combine(combined, hands[side] ? ActionState{} : state);
        }
        combine(combined, comes_from_hand ? ActionState{} : whole);
    }
    return combined;
}

XrSpace AttachedActions::space_of(std::size_t action, Side side) {
    const auto [handle, path] = one_hand_of(runtime_, *records_[action], side);
    XrSpace& space = spaces_[action][side];
    return records_[action]->destroyed ? space : space_on_demand(runtime_, session_, space, handle, path);
}

void AttachedActions::destroy_handles() const {
    for (const PerHand<XrSpace>& spaces : spaces_) {
        runtime_.destroy(spaces[kLeft]);
        runtime_.destroy(spaces[kRight]);
    }
}

}  // namespace barehand::layer
