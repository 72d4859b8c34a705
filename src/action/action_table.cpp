#include "action/action_table.h"

#include <algorithm>
#include <utility>

namespace barehand {
namespace {

constexpr Channels kAtRest{};

float squared_length(const InputValue& value) { return value.x * value.x + value.y * value.y; }

/// Stores the state of this sync, and derives changedSinceLastSync and lastChangeTime from the previous one.
void commit(ActionState& state, const ActionState& next, Time now) {
    if (!next.active) {
        state = {};
        return;
    }
    if (state.active && state.value == next.value) {
        state.changed = false;
    } else {
        state = {true, state.active, next.value, now};
    }
}

}  // namespace

void combine(ActionState& combined, const ActionState& source) {
    if (source.active &&
        (!combined.active || squared_length(source.value) > squared_length(combined.value))) {
        combined = source;
    }
}

std::size_t ActionTable::add_action(const ActionSpec& spec) {
    actions_.push_back({spec, {}, {}});
    return actions_.size() - 1;
}

void ActionTable::add_binding(const Profile& profile, std::size_t action, const HandPath& path,
                              const DpadSettings& dpad) {
    std::optional<InputBinding> input =
        InputBinding::resolve(profile, path, actions_[action].spec.type, dpad);
    if (!input) {
        return;
    }
    auto bindings = std::find_if(profiles_.begin(), profiles_.end(),
                                 [&](const ProfileBindings& entry) { return entry.profile == &profile; });
    if (bindings == profiles_.end()) {
        bindings = profiles_.insert(bindings, {&profile, {}});
    }
    auto source = std::find(source_names_.begin(), source_names_.end(), path.identifier);
    if (source == source_names_.end()) {
        source = source_names_.emplace(source, path.identifier);
        top_priorities_.push_back(0);
    }
    bindings->bindings[path.side].push_back(
        {action, static_cast<std::size_t>(source - source_names_.begin()), std::move(*input)});
}

bool ActionTable::Action::is_released() const {
    const auto rests = [&](Side side) {
        return emulated[side].state.active && emulated[side].state.value == InputValue{};
    };
    return spec.type != ActionType::kPose && !spec.bound_elsewhere && rests(kLeft) && rests(kRight);
}

[[gnu::flatten]] void ActionTable::sync(Time now, std::span<const SetActivity> sets,
                                        const PerHand<HandInput>& hands, RuntimeActions& runtime) {
    const bool was_overriding = overridden_[kLeft] || overridden_[kRight];
    for (const Side side : kSides) {
        // The layer also answers for the sync that hands over to a real controller, because its edges must be
        // relative to what the app last saw.
        const bool was_emulated = std::exchange(emulated_[side], hands[side].route.profile != nullptr);
        overridden_[side] = emulated_[side] || was_emulated;
    }
    if (!overridden_[kLeft] && !overridden_[kRight] && !was_overriding) {
        return;
    }
    for (Action& action : actions_) {
        action.emulated = {};
    }
    for (const Side side : kSides) {
        read_hand(side, sets, hands[side]);
    }
    const bool is_bare =
        emulated_[kLeft] && emulated_[kRight] && !hands[kLeft].device_active && !hands[kRight].device_active;
    for (std::size_t index = 0; index < actions_.size(); ++index) {
        Action& action = actions_[index];
        // Fast path: most buttons stay released for minutes. Two syncs settle the value and its edge, and
        // further ones would change nothing.
        constexpr int kSettlingSyncs = 2;
        const bool is_released = is_bare && action.is_released();
        if (is_released && action.released_syncs == kSettlingSyncs) {
            continue;
        }
        action.released_syncs = is_released ? action.released_syncs + 1 : 0;
        if (action.spec.type != ActionType::kHaptic) {
            commit_hand(index, kLeft, now, runtime);
            commit_hand(index, kRight, now, runtime);
            commit_combined(index, now, hands, runtime);
        }
    }
}

void ActionTable::read_hand(Side side, std::span<const SetActivity> sets, const HandInput& hand) {
    const auto profile = std::find_if(profiles_.begin(), profiles_.end(), [&](const ProfileBindings& entry) {
        return entry.profile == hand.route.profile;
    });
    in_use_[side] = hand.route.at_rest;
    if (profile == profiles_.end()) {
        return;
    }
    std::fill(top_priorities_.begin(), top_priorities_.end(), 0);
    if (std::ranges::any_of(sets, [](const SetActivity& set) { return set.priority > 0; })) {
        for (const Binding& binding : profile->bindings[side]) {
            const SetActivity& set = sets[actions_[binding.action].spec.set];
            if (set.active[side]) {
                top_priorities_[binding.source] = std::max(top_priorities_[binding.source], set.priority);
            }
        }
    }
    const Channels& channels = hand.route.at_rest || !hand.route.present ? kAtRest : *hand.channels;
    for (Binding& binding : profile->bindings[side]) {
        Action& action = actions_[binding.action];
        const SetActivity& set = sets[action.spec.set];
        if (!set.active[side] || set.priority < top_priorities_[binding.source]) {
            binding.input.reset_hysteresis();
            continue;
        }
        Emulated& emulated = action.emulated[side];
        combine(emulated.state, {.active = hand.route.present, .value = binding.input.read(channels)});
        in_use_[side] = in_use_[side] || emulated.state.value != InputValue{};
        if (action.spec.type == ActionType::kPose && !emulated.pose) {
            emulated.pose = binding.input.pose();
        }
    }
}

void ActionTable::commit_hand(std::size_t index, Side side, Time now, RuntimeActions& runtime) {
    Action& action = actions_[index];
    Slot& slot = action.slots[side];
    slot.overridden = action.spec.declares[side] && overridden_[side];
    const Emulated& emulated = action.emulated[side];
    slot.pose = emulated.pose ? std::optional(PoseSource{side, *emulated.pose}) : std::nullopt;
    slot.pose_present = emulated.state.active;
    if (slot.overridden) {
        commit(slot.state, emulated_[side] ? emulated.state : runtime.read(index, side), now);
    }
}

void ActionTable::choose_pose(Action& action, PerHand<bool> parked, bool has_real_pose) const {
    // The pose stays with its hand, even while that hand is missing, until the user starts to use the other.
    const auto present = [&](Side side) { return action.emulated[side].state.active; };
    const Side first = action.pose_side.value_or(kLeft);
    const bool waits = action.pose_side && action.emulated[first].pose && !in_use_[other(first)];
    if (present(first) || (present(other(first)) && !waits)) {
        action.pose_side = present(first) ? first : other(first);
    }
    const Side side = action.pose_side.value_or(action.emulated[kLeft].pose ? kLeft : kRight);

    // The pose also stays with a real controller, unless that may be the one that has been put down.
    Slot& slot = action.slots[kAllSources];
    const bool any_parked = parked[kLeft] || parked[kRight];
    const bool is_real =
        has_real_pose && (!present(side) || (slot.state.active && !slot.pose && !any_parked));
    slot.pose = is_real ? std::nullopt : action.slots[side].pose;
    slot.pose_present = present(side);
    slot.real_side = is_real && any_parked && !action.spec.bound_elsewhere
                         ? std::optional(parked[kLeft] ? kRight : kLeft)
                         : std::nullopt;
}

void ActionTable::commit_combined(std::size_t index, Time now, const PerHand<HandInput>& hands,
                                  RuntimeActions& runtime) {
    Action& action = actions_[index];
    Slot& slot = action.slots[kAllSources];
    const PerHand<bool>& bound_to = action.spec.bound_to;
    slot.overridden = (bound_to[kLeft] && overridden_[kLeft]) || (bound_to[kRight] && overridden_[kRight]);
    PerHand<bool> parked{};
    bool has_real_part = action.spec.bound_elsewhere;
    for (const Side side : kSides) {
        if (hands[side].device_active && bound_to[side]) {
            parked[side] = emulated_[side];
            has_real_part = has_real_part || !emulated_[side];
        }
    }
    const ActionState real_state =
        slot.overridden && has_real_part ? runtime.read_without(index, parked) : ActionState{};

    if (action.spec.type == ActionType::kPose) {
        choose_pose(action, parked, real_state.active);
    }
    if (slot.overridden) {
        ActionState next = action.emulated[kLeft].state;
        combine(next, action.emulated[kRight].state);
        combine(next, real_state);
        commit(slot.state, next, now);
    }
}

void ActionTable::deactivate() {
    for (Action& action : actions_) {
        action.released_syncs = 0;
        for (Slot& slot : action.slots) {
            slot = {.overridden = slot.overridden};
        }
    }
}

bool ActionTable::is_any_pressed(Side side) const {
    return std::any_of(actions_.begin(), actions_.end(), [&](const Action& action) {
        return action.spec.bound_to[side] && (action.slots[side].state.value != InputValue{} ||
                                              action.slots[kAllSources].state.value != InputValue{});
    });
}

std::vector<BoundProfile> ActionTable::bound_profiles() const {
    std::vector<BoundProfile> bound;
    for (const ProfileBindings& entry : profiles_) {
        BoundProfile& summary = bound.emplace_back(BoundProfile{entry.profile});
        for (const Side side : kSides) {
            summary.binds[side] = !entry.bindings[side].empty();
            for (const Binding& binding : entry.bindings[side]) {
                summary.channels[side] |= binding.input.channels();
                summary.has_pose =
                    summary.has_pose || actions_[binding.action].spec.type == ActionType::kPose;
            }
        }
    }
    std::sort(bound.begin(), bound.end(),
              [](const BoundProfile& a, const BoundProfile& b) { return a.profile < b.profile; });
    return bound;
}

std::vector<std::string> ActionTable::source_paths(const Profile& profile, std::size_t action,
                                                   Side side) const {
    std::vector<std::string> paths;
    for (const ProfileBindings& entry : profiles_) {
        for (const Binding& binding : entry.bindings[side]) {
            const std::string& path = binding.input.source_path();
            if (entry.profile == &profile && binding.action == action &&
                std::find(paths.begin(), paths.end(), path) == paths.end()) {
                paths.push_back(path);
            }
        }
    }
    return paths;
}

}  // namespace barehand
