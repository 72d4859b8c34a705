#include "tools/replay_runtime/functions.h"
#include "tools/replay_runtime/state.h"

namespace barehand::replay {
namespace {

constexpr std::string_view kEyeProfile = "/interaction_profiles/ext/eye_gaze_interaction";

template <typename Named>
void require_new_names(const Named& added, const Named& sibling) {
    require(added.name != sibling.name, XR_ERROR_NAME_DUPLICATED);
    require(added.localized_name != sibling.localized_name, XR_ERROR_LOCALIZED_NAME_DUPLICATED);
}

template <typename Named>
void require_good_names(const Named& added) {
    require(!added.name.empty(), XR_ERROR_NAME_INVALID);
    require(!added.localized_name.empty(), XR_ERROR_LOCALIZED_NAME_INVALID);
    require(is_path_component(added.name), XR_ERROR_PATH_FORMAT_INVALID);
}

bool is_binding_path(std::string_view path) {
    return path.starts_with("/user/") && (path.find("/input/") != std::string_view::npos ||
                                          path.find("/output/") != std::string_view::npos);
}

/// The trace inputs that can supply a binding's path, in order of preference. Empty if the path does not suit
/// the action's type.
std::vector<std::string> inputs_for(XrActionType type, const std::string& identifier,
                                    const std::string& component) {
    if (type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
        return component.empty() ? std::vector{identifier + "/x", identifier + "/y"}
                                 : std::vector<std::string>{};
    }
    const bool is_pose = component == "pose" || identifier == "grip" || identifier == "aim";
    if (type == XR_ACTION_TYPE_POSE_INPUT || is_pose) {
        const bool suits = type == XR_ACTION_TYPE_POSE_INPUT && (is_pose || component.empty());
        return suits ? std::vector{identifier} : std::vector<std::string>{};
    }
    if (!component.empty() && component != "click" && component != "value") {
        return {identifier + "/" + component};
    }
    const bool prefers_click =
        component.empty() ? type == XR_ACTION_TYPE_BOOLEAN_INPUT : component == "click";
    std::vector inputs{identifier + (prefers_click ? "/click" : "/value"),
                       identifier + (prefers_click ? "/value" : "/click"), identifier};
    if (identifier == "select") {
        inputs.insert(inputs.end(), {"trigger/click", "trigger/value"});
    }
    return inputs;
}

/// Resolves a suggested binding. Returns none if no controller in a trace can drive it.
std::optional<Binding> resolve(const Instance& instance, XrPath profile, const Suggestion& suggestion,
                               std::map<std::string, std::size_t>& sources) {
    const std::string& path = instance.paths.text(suggestion.path);
    const XrActionType type = suggestion.action->type;
    const bool is_output = type == XR_ACTION_TYPE_VIBRATION_OUTPUT;
    for (const Side side : kSides) {
        const std::string prefix = kHandPaths[side] + std::string(is_output ? "/output/" : "/input/");
        if (!path.starts_with(prefix)) {
            continue;
        }
        const std::size_t slash = path.find('/', prefix.size());
        const std::string identifier = path.substr(prefix.size(), slash - prefix.size());
        const std::string component = slash == std::string::npos ? "" : path.substr(slash + 1);
        const std::size_t source = sources.try_emplace(prefix + identifier, sources.size()).first->second;
        const Binding binding{profile,
                              suggestion.path,
                              side,
                              source,
                              inputs_for(type, identifier, component),
                              identifier == "aim"};
        return binding.inputs.empty() ? std::nullopt : std::optional(binding);
    }
    return std::nullopt;
}

bool serves_hand(const Instance& instance, const Action& action, Side side) {
    const auto& paths = action.subaction_paths;
    return paths.empty() || std::any_of(paths.begin(), paths.end(), [&](XrPath path) {
               return instance.paths.slot_of(path) == static_cast<Slot>(side);
           });
}

void snapshot_bindings(Instance& instance) {
    std::map<std::string, std::size_t> sources;
    for (const auto& [profile, suggestions] : instance.suggestions) {
        for (const Suggestion& suggestion : suggestions) {
            Action& action = *suggestion.action;
            const auto binding = resolve(instance, profile, suggestion, sources);
            if (binding && action.set->is_attached && serves_hand(instance, action, binding->side)) {
                action.bindings.push_back(*binding);
                instance.session.suggested_profiles[binding->side][instance.paths.text(profile)] = profile;
            } else if (action.set->is_attached && action.type == XR_ACTION_TYPE_POSE_INPUT &&
                       instance.paths.text(profile) == kEyeProfile) {
                action.is_bound_to_eyes = true;
                instance.session.eye_profile = profile;
            }
        }
    }
    instance.session.top_priorities.resize(sources.size());
}

}  // namespace

XrResult xrCreateActionSet(XrInstance handle, const XrActionSetCreateInfo* info, XrActionSet* set) {
    Instance& instance = instance_of(handle);
    checked(info, XR_TYPE_ACTION_SET_CREATE_INFO);
    const ActionSet added{std::string(checked_text(info->actionSetName)),
                          std::string(checked_text(info->localizedActionSetName)), info->priority};
    require_good_names(added);
    for (const auto& [value, sibling] : instance.sets.all()) {
        require_new_names(added, *sibling);
    }
    checked(set) = instance.sets.add(added, instance.quirks().reused_handles);
    return XR_SUCCESS;
}

XrResult xrDestroyActionSet(XrActionSet handle) {
    Instance& instance = live_instance();
    const auto& set = instance.sets.share(handle);
    std::erase_if(instance.actions.all(), [&](const auto& entry) { return entry.second->set == set; });
    instance.sets.remove(handle);
    return XR_SUCCESS;
}

XrResult xrCreateAction(XrActionSet set, const XrActionCreateInfo* info, XrAction* action) {
    Instance& instance = live_instance();
    Action added{instance.sets.share(set),
                 std::string(checked_text(checked(info, XR_TYPE_ACTION_CREATE_INFO).actionName)),
                 std::string(checked_text(info->localizedActionName)), info->actionType};
    require(!added.set->is_frozen, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    require((added.type >= XR_ACTION_TYPE_BOOLEAN_INPUT && added.type <= XR_ACTION_TYPE_POSE_INPUT) ||
            added.type == XR_ACTION_TYPE_VIBRATION_OUTPUT);
    require_good_names(added);
    for (const auto& [value, sibling] : instance.actions.all()) {
        if (sibling->set == added.set) {
            require_new_names(added, *sibling);
        }
    }
    auto& paths = added.subaction_paths;
    for (const XrPath path : checked_span(info->subactionPaths, info->countSubactionPaths)) {
        static_cast<void>(instance.paths.slot_of(path));
        require(std::count(paths.begin(), paths.end(), path) == 0, XR_ERROR_PATH_UNSUPPORTED);
        paths.push_back(path);
    }
    checked(action) = instance.actions.add(added, instance.quirks().reused_handles);
    return XR_SUCCESS;
}

XrResult xrDestroyAction(XrAction action) {
    live_instance().actions.remove(action);
    return XR_SUCCESS;
}

XrResult xrSuggestInteractionProfileBindings(XrInstance handle,
                                             const XrInteractionProfileSuggestedBinding* info) {
    Instance& instance = instance_of(handle);
    require(checked(info, XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING).countSuggestedBindings > 0);
    const std::string& profile = instance.paths.text(info->interactionProfile);
    require(
        profile.starts_with("/interaction_profiles/") && std::count(profile.begin(), profile.end(), '/') == 3,
        XR_ERROR_PATH_UNSUPPORTED);
    require(profile != kEyeProfile || instance.has(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME),
            XR_ERROR_PATH_UNSUPPORTED);
    std::vector<Suggestion> suggestions;
    for (const auto& [action, path] : checked_span(info->suggestedBindings, info->countSuggestedBindings)) {
        require(!instance.actions[action].set->is_frozen, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
        require(is_binding_path(instance.paths.text(path)), XR_ERROR_PATH_UNSUPPORTED);
        suggestions.push_back({instance.actions.share(action), path});
    }
    instance.suggestions[info->interactionProfile] = std::move(suggestions);
    return XR_SUCCESS;
}

XrResult xrAttachSessionActionSets(XrSession handle, const XrSessionActionSetsAttachInfo* info) {
    Instance& instance = instance_of_session(handle);
    Session& session = instance.session;
    require(checked(info, XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO).countActionSets > 0);
    require(!session.has_attached, XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    std::vector<std::shared_ptr<ActionSet>> sets;
    for (const XrActionSet set : checked_span(info->actionSets, info->countActionSets)) {
        sets.push_back(instance.sets.share(set));
    }
    for (const auto& set : sets) {
        set->is_attached = set->is_frozen = true;
        set->is_active = {};
        set->is_active_for_eyes = false;
    }
    session.sets = std::move(sets);
    session.has_attached = true;
    snapshot_bindings(instance);
    // A destroyed action stays bound, because its suggested bindings still hold it.
    std::set<std::shared_ptr<Action>> bound;
    for (const auto& [profile, suggestions] : instance.suggestions) {
        for (const Suggestion& suggestion : suggestions) {
            const Action& action = *suggestion.action;
            if ((!action.bindings.empty() || action.is_bound_to_eyes) &&
                bound.insert(suggestion.action).second) {
                session.actions.push_back(suggestion.action);
            }
        }
    }
    return XR_SUCCESS;
}

}  // namespace barehand::replay
