#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "action/handover.h"
#include "action/input_binding.h"
#include "action/profile_choice.h"

namespace barehand {

/// The subaction path of a query: a Side, or kAllSources for XR_NULL_PATH.
using Scope = std::size_t;
inline constexpr Scope kAllSources = 2;

/// The fields of the XrActionState structures, for any type of action.
struct ActionState {
    bool active = false;
    bool changed = false;
    InputValue value;
    Time changed_at{0};
};

/// The virtual controller's pose that a pose action follows.
struct PoseSource {
    Side side = kLeft;
    PoseKind kind = kGripPose;

    bool operator==(const PoseSource&) const = default;
};

/// What the app has declared and bound for one action.
struct ActionSpec {
    ActionType type = ActionType::kBoolean;
    std::size_t set = 0;
    PerHand<bool> declares{};      // the action has this hand as a subaction path
    PerHand<bool> bound_to{};      // it is bound to this hand in some profile
    bool bound_elsewhere = false;  // it is bound to something other than a hand, such as a gamepad
};

/// How one action set takes part in a sync.
struct SetActivity {
    PerHand<bool> active{};
    std::uint32_t priority = 0;
};

/// Reads the runtime's own state of the app's actions.
class RuntimeActions {
public:
    virtual ~RuntimeActions() = default;
    virtual ActionState read(std::size_t action, Side side) = 0;
    /// The state from all sources combined, except the devices of the given hands.
    virtual ActionState read_without(std::size_t action, PerHand<bool> hands) = 0;
};

/// Merges a source into a combined state as OpenXR specifies: the value of the greatest magnitude wins.
void combine(ActionState& combined, const ActionState& source);

/// Emulates xrSyncActions for one session: it holds the state of every action that an emulated hand
/// contributes to. Values change only at a sync.
class ActionTable {
public:
    /// The state of one action for one subaction path.
    struct Slot {
        bool overridden = false;  // the layer answers queries; otherwise the runtime does
        ActionState state;
        std::optional<PoseSource> pose;  // none where the pose is a real controller's, or unbound
        /// Set if the pose is a real controller's, and the runtime might take it from the other side's parked
        /// controller. It is the subaction path to ask for instead.
        std::optional<Side> real_side;
        bool pose_present = false;  // whether the hand of `pose` was present
    };

    /// One hand's input to a sync.
    struct HandInput {
        Route route;
        const Channels* channels = nullptr;
        bool device_active = false;  // the runtime has an active device on this side
    };

    std::size_t add_action(const ActionSpec& spec);
    /// Ignores a path that the profile does not have, or that does not convert to the action's type.
    void add_binding(const Profile& profile, std::size_t action, const HandPath& path,
                     const DpadSettings& dpad);

    void sync(Time now, std::span<const SetActivity> sets, const PerHand<HandInput>& hands,
              RuntimeActions& runtime);
    /// Makes every action inactive, as when focus is lost.
    void deactivate();

    [[nodiscard]] const Slot& slot(std::size_t action, Scope scope) const {
        return actions_[action].slots[scope];
    }
    [[nodiscard]] const ActionSpec& spec(std::size_t action) const { return actions_[action].spec; }
    /// Records a state that the runtime gave the app, so that changedSinceLastSync is right when an emulated
    /// hand takes over.
    void record_runtime_state(std::size_t action, Scope scope, const ActionState& state) {
        actions_[action].slots[scope].state = state;
    }
    /// Whether the app last saw a nonzero value in any action that is bound to this hand.
    [[nodiscard]] bool is_any_pressed(Side side) const;
    /// Every profile that has a binding, in the built-in order.
    [[nodiscard]] std::vector<BoundProfile> bound_profiles() const;
    /// The paths for xrEnumerateBoundSourcesForAction.
    [[nodiscard]] std::vector<std::string> source_paths(const Profile& profile, std::size_t action,
                                                        Side side) const;

private:
    struct Emulated {
        ActionState state;
        std::optional<PoseKind> pose;
    };

    struct Action {
        ActionSpec spec;
        std::array<Slot, 3> slots;
        PerHand<Emulated> emulated;
        std::optional<Side> pose_side;  // the hand that its pose follows for XR_NULL_PATH
        int released_syncs = 0;         // consecutive syncs for which is_released() held, with two bare hands

        /// Whether the action is active and zero on both emulated hands, and is bound to nothing else.
        [[nodiscard]] bool is_released() const;
    };

    struct Binding {
        std::size_t action;
        std::size_t source;  // bindings on one physical control share it, and compete by priority
        InputBinding input;
    };

    struct ProfileBindings {
        const Profile* profile = nullptr;
        PerHand<std::vector<Binding>> bindings;
    };

    void read_hand(Side side, std::span<const SetActivity> sets, const HandInput& hand);
    void commit_hand(std::size_t index, Side side, Time now, RuntimeActions& runtime);
    /// Chooses what a pose action follows for XR_NULL_PATH. `parked` marks the hands that are emulated
    /// although the runtime has an active device there.
    void choose_pose(Action& action, PerHand<bool> parked, bool has_real_pose) const;
    void commit_combined(std::size_t index, Time now, const PerHand<HandInput>& hands,
                         RuntimeActions& runtime);

    std::vector<Action> actions_;
    std::vector<ProfileBindings> profiles_;
    std::vector<std::string> source_names_;
    std::vector<std::uint32_t> top_priorities_;  // by source
    PerHand<bool> emulated_{};
    PerHand<bool> overridden_{};  // the hand is emulated, or was at the previous sync
    PerHand<bool> in_use_{};      // the hand has just appeared, or is pressing something
};

}  // namespace barehand
