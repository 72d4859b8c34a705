#include "layer/actions/session_actions.h"

#include "core/pipeline/pipeline.h"
#include "layer/runtime/xr_structs.h"
#include "settings/settings.h"

namespace barehand::layer {
namespace {

/// An action with subaction paths takes no input from any other path.
bool accepts(const ActionRecord& action, const ActionSpec& spec, Side side) {
    return action.subaction_paths.empty() || spec.declares[side];
}

ActionSpec spec_of(const Runtime& runtime, const Catalog& catalog, const ActionRecord& action,
                   std::size_t set) {
    ActionSpec spec{action.type, set};
    for (const XrPath path : action.subaction_paths) {
        if (const std::optional<Side> side = runtime.side_of(path)) {
            spec.declares[*side] = true;
        }
    }
    for (const auto& [profile_path, suggestion] : catalog.suggestions()) {
        for (const SuggestedBinding& binding : suggestion.bindings) {
            if (binding.action.get() != &action) {
                continue;
            }
            if (const std::optional<HandPath> path = HandPath::parse(binding.path)) {
                spec.bound_to[path->side] = accepts(action, spec, path->side);
            } else {
                spec.bound_elsewhere = true;
            }
        }
    }
    return spec;
}

}  // namespace

SessionActions::SessionActions(const Runtime& runtime, XrSession session, const Catalog& catalog,
                               std::span<const XrActionSet> attached)
    : runtime_(runtime),
      probe_sets_(probe_sets(catalog)),
      attached_(runtime, session),
      probe_(runtime, session, attached_, activity_),
      eyes_(runtime) {
    for (XrActionSet handle : attached) {
        if (auto set = catalog.find_set(handle); set && set_indices_.emplace(handle, sets_.size()).second) {
            add_actions(catalog, *set);
            sets_.push_back(std::move(set));
        }
    }
    activity_.resize(sets_.size());
    merged_sets_.reserve(5 * sets_.size() + probe_sets_.size());
    for (const auto& [profile_path, suggestion] : catalog.suggestions()) {
        probe_.add_profile(suggestion, table_);
        if (suggestion.probe.pathless_set != XR_NULL_HANDLE) {
            pathless_set_ = suggestion.probe.pathless_set;
        }
        for (const SuggestedBinding& binding : suggestion.bindings) {
            const std::optional<std::size_t> action = attached_.index_of(*binding.action);
            const std::optional<HandPath> path = HandPath::parse(binding.path);
            if (suggestion.profile != nullptr && action && path &&
                table_.spec(*action).bound_to[path->side]) {
                table_.add_binding(*suggestion.profile, *action, *path, binding.dpad);
                profile_paths_[suggestion.profile] = profile_path;
            }
        }
    }
    bound_profiles_ = table_.bound_profiles();
    eyes_.make_spaces(session, catalog, attached_, table_);
}

void SessionActions::add_actions(const Catalog& catalog, const SetRecord& set) {
    PerHand<bool>& declared = declared_hands_.emplace_back();
    for (auto& action : catalog.actions_in(set)) {
        const ActionSpec spec = spec_of(runtime_, catalog, *action, sets_.size());
        declared = {declared[kLeft] || spec.declares[kLeft], declared[kRight] || spec.declares[kRight]};
        table_.add_action(spec);
        attached_.add(std::move(action));
    }
}

std::vector<XrActionSet> SessionActions::probe_sets(const Catalog& catalog) {
    std::vector<XrActionSet> sets;
    for (const auto& [profile_path, suggestion] : catalog.suggestions()) {
        for (XrActionSet set : {suggestion.probe.set, suggestion.probe.pathless_set}) {
            if (set != XR_NULL_HANDLE && std::find(sets.begin(), sets.end(), set) == sets.end()) {
                sets.push_back(set);
            }
        }
    }
    return sets;
}

XrActionsSyncInfo SessionActions::with_probes(const XrActionsSyncInfo& info) {
    merged_sets_.assign(info.activeActionSets, info.activeActionSets + info.countActiveActionSets);
    if (pathless_set_ != XR_NULL_HANDLE) {
        for (const XrActiveActionSet& entry : std::span(info.activeActionSets, info.countActiveActionSets)) {
            const std::optional<Side> side = runtime_.side_of(entry.subactionPath);
            const auto index = set_indices_.find(entry.actionSet);
            if (side && index != set_indices_.end() && !declared_hands_[index->second][*side]) {
                merged_sets_.push_back({pathless_set_, entry.subactionPath});
            }
        }
    }
    for (XrActionSet set : probe_sets_) {
        merged_sets_.push_back({set, XR_NULL_PATH});
    }
    return {info.type, info.next, static_cast<uint32_t>(merged_sets_.size()), merged_sets_.data()};
}

void SessionActions::read_activity(const XrActionsSyncInfo& info) {
    std::fill(activity_.begin(), activity_.end(), SetActivity{});
    for (const XrActiveActionSet& entry : std::span(info.activeActionSets, info.countActiveActionSets)) {
        if (const auto index = set_indices_.find(entry.actionSet); index != set_indices_.end()) {
            SetActivity& set = activity_[index->second];
            set.priority = sets_[index->second]->priority;
            for (const Side side : kSides) {
                set.active[side] = set.active[side] || entry.subactionPath == XR_NULL_PATH ||
                                   entry.subactionPath == runtime_.hand_paths[side];
            }
        }
    }
    const auto* overrides =
        find_chained<XrActiveActionSetPrioritiesEXT>(info.next, XR_TYPE_ACTIVE_ACTION_SET_PRIORITIES_EXT);
    if (overrides != nullptr && overrides->actionSetPriorities != nullptr &&
        runtime_.has_priority_overrides) {
        for (const auto& entry :
             std::span(overrides->actionSetPriorities, overrides->actionSetPriorityCount)) {
            if (const auto index = set_indices_.find(entry.actionSet); index != set_indices_.end()) {
                activity_[index->second].priority = entry.priorityOverride;
            }
        }
    }
}

void SessionActions::choose_profiles(const settings::Settings& settings) {
    for (const Side side : kSides) {
        chosen_profiles_[side] =
            choose_profile(bound_profiles_, side, settings.exposures[side].profiles, real_profiles_[side]);
    }
}

void SessionActions::sync(const XrActionsSyncInfo& info, const settings::Settings& settings, World& world,
                          const RawFrame& raw, Pipeline& pipeline) {
    read_activity(info);
    world.clear_cache();  // a sync can move the runtime's action spaces
    probe_.read(world, raw.time.count());
    // After this long without a sync, a lost hand becomes inactive at once, with no sync that releases its
    // buttons first.
    constexpr Seconds kLongAbsence{10};
    const bool was_away = raw.time - std::exchange(synced_at_, raw.time) > kLongAbsence;

    PerHand<ActionTable::HandInput> hands;
    for (const Side side : kSides) {
        const Profile* runtime_profile = probe_.profile(side);
        // Runtimes fall back on the simple controller, so that profile says nothing about the real device.
        if (runtime_profile != nullptr && runtime_profile->kind != DeviceKind::kControllerOrHand &&
            std::exchange(real_profiles_[side], runtime_profile) != runtime_profile) {
            choose_profiles(settings);
        }
        const VirtualController* controller = nullptr;
        if (!pipeline.timeline().empty()) {
            pipeline.update_source(side, raw, probe_.device(side));
            controller = &pipeline.timeline().newest().controllers[side];
        }
        const settings::HandExposure& offer = settings.exposures[side];
        const bool emulate = offer.makes_controller() && pipeline.source(side) == Source::kHand;
        const RouteRequest request{
            emulate ? profile_for(side) : nullptr, controller != nullptr && controller->active,
            profile_paths_.contains(runtime_profile) ? runtime_profile : nullptr, probe_.device(side).active};

        const bool was_emulated = emulated_profile(side) != nullptr;
        const Route& route = handovers_[side].next(
            request, !was_away && !handovers_[side].continues(request) && table_.is_any_pressed(side));
        hands[side] = {route, controller != nullptr ? &controller->channels : nullptr, request.device_active};
        if (offer.enabled && route.profile == nullptr && request.device_active &&
            pipeline.source(side) == Source::kController) {
            real_controllers_[side].sync(side, offer, probe_, world, raw);
        } else {
            real_controllers_[side] = {};
        }

        const XrPath shown = route.profile != nullptr ? path_of(*route.profile) : probe_.profile_path(side);
        const bool differs = std::exchange(reported_profiles_[side], shown) != shown;
        profile_changed_ = profile_changed_ || (differs && (was_emulated || route.profile != nullptr));
    }
    table_.sync(raw.time, activity_, hands, attached_);
}

void SessionActions::destroy_handles() const {
    probe_.destroy_handles();
    eyes_.destroy_handles();
    attached_.destroy_handles();
}

void SessionActions::suspend() {
    table_.deactivate();
    real_controllers_ = {};
    for (Handover& handover : handovers_) {
        handover.suspend();
    }
}

std::optional<Scope> SessionActions::scope_of(XrPath subaction) const {
    return subaction == XR_NULL_PATH ? std::optional(kAllSources)
                                     : std::optional<Scope>(runtime_.side_of(subaction));
}

}  // namespace barehand::layer
