#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "action/handover.h"
#include "action/input_binding.h"
#include "action/profile_choice.h"

namespace barehand {

/// The subaction path of a query: a Side, or all sources combined.
using Scope = std::size_t;
inline constexpr Scope kAllSources = 2;

struct ActionState {
    bool active = false;
    bool changed = false;
    InputValue value;
    Time changed_at{0};
};

struct PoseSource {
    Side side = kLeft;
    PoseKind kind = kGripPose;

    bool operator==(const PoseSource&) const = default;
};

struct ActionSpec {
    ActionType type = ActionType::kBoolean;
    std::size_t set = 0;
    PerHand<bool> declares{};      // as a subaction path
    PerHand<bool> bound_to{};      // in any profile
    bool bound_elsewhere = false;  // to a gamepad, say
};

/// How one action set takes part in a sync.
struct SetActivity {
    PerHand<bool> active{};
    std::uint32_t priority = 0;
};

/// The runtime's own state of the app's actions.
class RuntimeActions {
public:
    virtual ~RuntimeActions() = default;
    virtual ActionState read(std::size_t action, Side side) = 0;
    /// Combines every source but the devices of the given hands.
    virtual ActionState read_without(std::size_t action, PerHand<bool> hands) = 0;
};

/// Adds a source to a combined state: the strongest value wins.
void combine(ActionState& combined, const ActionState& source);

/// The state of one session's actions wherever an emulated hand has a part in it. It changes only at a sync.
class ActionTable {
public:
    struct Slot {
        bool ours = false;  // otherwise the runtime's answer stands
        ActionState state;
        std::optional<PoseSource> pose;  // none where the pose is a real controller's, or unbound
        /// For a real pose of either hand, beside a device that must not give it: the hand that is to.
        std::optional<Side> real_side;
        bool pose_present = false;  // whether that pose's hand was there
    };

    struct HandInput {
        Route route;
        const Channels* channels = nullptr;
        bool device_active = false;
    };

    std::size_t add_action(const ActionSpec& spec);
    void add_binding(const Profile& profile, std::size_t action, const HandPath& path,
                     const DpadSettings& dpad);

    void sync(Time now, std::span<const SetActivity> sets, const PerHand<HandInput>& hands,
              RuntimeActions& runtime);
    /// As when focus is lost.
    void deactivate();

    [[nodiscard]] const Slot& slot(std::size_t action, Scope scope) const {
        return actions_[action].slots[scope];
    }
    [[nodiscard]] const ActionSpec& spec(std::size_t action) const { return actions_[action].spec; }
    /// Remembers an answer of the runtime's, so that an emulated hand can take over with a true edge.
    void note_seen(std::size_t action, Scope scope, const ActionState& state) {
        actions_[action].slots[scope].state = state;
    }
    [[nodiscard]] bool holding(Side side) const;
    /// Every profile that has a binding, in the built-in order.
    [[nodiscard]] std::vector<BoundProfile> bound_profiles() const;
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
        std::optional<Side> pose_side;  // the hand that its pose follows where the app names none
        int released_syncs = 0;         // in a row, with two bare hands

        /// Whether both emulated hands give it nothing, and nothing else is bound to it.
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
    /// `overruled` are the hands that are emulated in spite of an active device.
    void choose_pose(Action& action, PerHand<bool> overruled, bool has_real_pose) const;
    void commit_combined(std::size_t index, Time now, const PerHand<HandInput>& hands,
                         RuntimeActions& runtime);

    std::vector<Action> actions_;
    std::vector<ProfileBindings> profiles_;
    std::vector<std::string> source_names_;
    std::vector<std::uint32_t> top_priorities_;  // by source
    PerHand<bool> emulated_{};
    PerHand<bool> is_ours_{};  // it is emulated, or was at the sync before
    PerHand<bool> in_use_{};   // it has just appeared, or presses something
};

}  // namespace barehand
