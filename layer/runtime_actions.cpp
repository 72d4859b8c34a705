#include "layer/runtime_actions.h"

namespace barehand::layer {
namespace {

template <typename State, typename Getter>
ActionState ask(Getter getter, XrSession session, const XrActionStateGetInfo& info, XrStructureType type) {
    State state{type};
    return XR_SUCCEEDED(getter(session, &info, &state)) ? state_of(state) : ActionState{};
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

void AttachedActions::add(std::shared_ptr<const ActionRecord> action) {
    if (!action->destroyed) {
        indices_[action->handle] = records_.size();
    }
    record_indices_[action.get()] = records_.size();
    records_.push_back(std::move(action));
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
    return read_path(record, record.subaction_paths.empty() ? XR_NULL_PATH : runtime_.hand_paths[side]);
}

ActionState AttachedActions::read_combined(std::size_t action, PerHand<bool> hands) {
    const ActionRecord& record = *records_[action];
    if (record.subaction_paths.empty()) {
        return read_path(record, XR_NULL_PATH);
    }
    ActionState combined;
    for (const XrPath path : record.subaction_paths) {
        const std::optional<Side> side = runtime_.side_of(path);
        if (!side || hands[*side]) {
            combine(combined, read_path(record, path));
        }
    }
    return combined;
}

ActionState AttachedActions::read_path(const ActionRecord& action, XrPath subaction) const {
    return action.destroyed ? ActionState{}
                            : read_action(runtime_, session_, action.handle, action.type, subaction);
}

}  // namespace barehand::layer
