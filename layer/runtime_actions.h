#pragma once

#include "action/action_table.h"
#include "layer/catalog.h"

namespace barehand::layer {

inline ActionState state_of(const XrActionStateBoolean& state) {
    return {state.isActive != XR_FALSE,
            state.changedSinceLastSync != XR_FALSE,
            {state.currentState != XR_FALSE ? 1.0F : 0.0F},
            Time(state.lastChangeTime)};
}

inline ActionState state_of(const XrActionStateFloat& state) {
    return {state.isActive != XR_FALSE,
            state.changedSinceLastSync != XR_FALSE,
            {state.currentState},
            Time(state.lastChangeTime)};
}

inline ActionState state_of(const XrActionStateVector2f& state) {
    return {state.isActive != XR_FALSE,
            state.changedSinceLastSync != XR_FALSE,
            {state.currentState.x, state.currentState.y},
            Time(state.lastChangeTime)};
}

inline ActionState state_of(const XrActionStatePose& state) { return {state.isActive != XR_FALSE}; }

/// Asks the runtime; an action that cannot be read is inactive.
ActionState read_action(const Runtime& runtime, XrSession session, XrAction action, ActionType type,
                        XrPath subaction);

/// The runtime's state of one session's actions, in the order of its action table.
class AttachedActions : public RuntimeActions {
public:
    AttachedActions(const Runtime& runtime, XrSession session) : runtime_(runtime), session_(session) {}

    void add(std::shared_ptr<const ActionRecord> action);
    [[nodiscard]] const ActionRecord& record(std::size_t index) const { return *records_[index]; }
    [[nodiscard]] std::optional<std::size_t> index_of(XrAction handle) const;
    [[nodiscard]] std::optional<std::size_t> index_of(const ActionRecord& record) const;

    /// An action without subaction paths cannot be read for one hand, and is read whole.
    ActionState read(std::size_t action, Side side) override;
    ActionState read_combined(std::size_t action, PerHand<bool> hands) override;

private:
    [[nodiscard]] ActionState read_path(const ActionRecord& action, XrPath subaction) const;

    const Runtime& runtime_;
    XrSession session_;
    std::vector<std::shared_ptr<const ActionRecord>> records_;
    std::map<XrAction, std::size_t> indices_;
    std::map<const ActionRecord*, std::size_t> record_indices_;  // a destroyed action's handle may be reused
};

}  // namespace barehand::layer
