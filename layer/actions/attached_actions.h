#pragma once

#include <unordered_map>

#include "action/action_table.h"
#include "layer/actions/catalog.h"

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

/// Makes the space unless it is there already. It stays null if the runtime refuses.
XrSpace space_on_demand(const Runtime& runtime, XrSession session, XrSpace& space, XrAction action,
                        XrPath subaction);

/// The runtime's state of one session's actions, in the order of its action table.
class AttachedActions : public RuntimeActions {
public:
    AttachedActions(const Runtime& runtime, XrSession session) : runtime_(runtime), session_(session) {}

    void add(std::shared_ptr<const ActionRecord> action);
    [[nodiscard]] const ActionRecord& record(std::size_t index) const { return *records_[index]; }
    [[nodiscard]] std::optional<std::size_t> index_of(XrAction handle) const;
    [[nodiscard]] std::optional<std::size_t> index_of(const ActionRecord& record) const;

    ActionState read(std::size_t action, Side side) override;
    ActionState read_without(std::size_t action, PerHand<bool> hands) override;
    /// The layer's own space for one hand of a pose action. Null if the runtime would not make it.
    XrSpace space_of(std::size_t action, Side side);
    void destroy_handles() const;

private:
    const Runtime& runtime_;
    XrSession session_;
    std::vector<std::shared_ptr<const ActionRecord>> records_;
    std::vector<PerHand<XrSpace>> spaces_;  // by action, made when first needed
    std::unordered_map<XrAction, std::size_t> indices_;
    std::map<const ActionRecord*, std::size_t> record_indices_;  // a destroyed action's handle may be reused
};

}  // namespace barehand::layer
