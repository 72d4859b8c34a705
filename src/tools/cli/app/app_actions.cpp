#include <fmt/format.h>

#include "tools/cli/app/app.h"

namespace barehand::app {
namespace {

template <typename State, typename Getter>
State get_state(const App& app, Getter getter, XrStructureType type, XrAction action, Subaction hand) {
    const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, action, app.path(hand)};
    State state{type};
    check(getter(app.session, &info, &state), "xrGetActionState");
    return state;
}

}  // namespace

XrActionSet App::make_set(const std::string& name, std::uint32_t priority) const {
    XrActionSetCreateInfo info{XR_TYPE_ACTION_SET_CREATE_INFO};
    name.copy(info.actionSetName, XR_MAX_ACTION_SET_NAME_SIZE - 1);
    name.copy(info.localizedActionSetName, XR_MAX_LOCALIZED_ACTION_SET_NAME_SIZE - 1);
    info.priority = priority;
    XrActionSet set = XR_NULL_HANDLE;
    check(xr.xrCreateActionSet(instance, &info, &set), "xrCreateActionSet");
    return set;
}

XrAction App::make_action(XrActionSet set, const std::string& name, XrActionType type,
                          const std::vector<Side>& hands) const {
    std::vector<XrPath> paths;
    paths.reserve(hands.size());
    for (const Side side : hands) {
        paths.push_back(path(side));
    }
    XrActionCreateInfo info{XR_TYPE_ACTION_CREATE_INFO};
    name.copy(info.actionName, XR_MAX_ACTION_NAME_SIZE - 1);
    name.copy(info.localizedActionName, XR_MAX_LOCALIZED_ACTION_NAME_SIZE - 1);
    info.actionType = type;
    info.countSubactionPaths = static_cast<std::uint32_t>(paths.size());
    info.subactionPaths = paths.data();
    XrAction action = XR_NULL_HANDLE;
    check(xr.xrCreateAction(set, &info, &action), "xrCreateAction");
    return action;
}

void App::suggest(std::string_view profile, const std::vector<Suggestion>& bindings, const void* next) const {
    std::vector<XrActionSuggestedBinding> suggested;
    for (const auto& [action, input] : bindings) {
        if (input.starts_with('/')) {
            suggested.push_back({action, path(input)});
            continue;
        }
        for (const char* hand : replay::kHandPaths) {
            suggested.push_back(
                {action, path(fmt::format("{}/{}/{}", hand, input == "haptic" ? "output" : "input", input))});
        }
    }
    const XrInteractionProfileSuggestedBinding info{
        XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, next,
        path(fmt::format("{}{}", profile.starts_with('/') ? "" : "/interaction_profiles/", profile)),
        static_cast<std::uint32_t>(suggested.size()), suggested.data()};
    check(xr.xrSuggestInteractionProfileBindings(instance, &info), "xrSuggestInteractionProfileBindings");
}

void App::attach(const std::vector<XrActionSet>& sets) {
    const XrSessionActionSetsAttachInfo info{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr,
                                             static_cast<std::uint32_t>(sets.size()), sets.data()};
    check(xr.xrAttachSessionActionSets(session, &info), "xrAttachSessionActionSets");
    attached_.clear();
    for (const XrActionSet set : sets) {
        attached_.push_back({set, XR_NULL_PATH});
    }
}

XrResult App::sync(const std::vector<XrActiveActionSet>& sets, const void* next) const {
    const XrActionsSyncInfo info{XR_TYPE_ACTIONS_SYNC_INFO, next, static_cast<std::uint32_t>(sets.size()),
                                 sets.data()};
    return check(xr.xrSyncActions(session, &info), "xrSyncActions");
}

XrActionStateBoolean App::get_boolean(XrAction action, Subaction hand) const {
    return get_state<XrActionStateBoolean>(*this, xr.xrGetActionStateBoolean, XR_TYPE_ACTION_STATE_BOOLEAN,
                                           action, hand);
}

XrActionStateFloat App::get_float(XrAction action, Subaction hand) const {
    return get_state<XrActionStateFloat>(*this, xr.xrGetActionStateFloat, XR_TYPE_ACTION_STATE_FLOAT, action,
                                         hand);
}

XrActionStateVector2f App::get_vector(XrAction action, Subaction hand) const {
    return get_state<XrActionStateVector2f>(*this, xr.xrGetActionStateVector2f, XR_TYPE_ACTION_STATE_VECTOR2F,
                                            action, hand);
}

bool App::is_pose_active(XrAction action, Subaction hand) const {
    return get_state<XrActionStatePose>(*this, xr.xrGetActionStatePose, XR_TYPE_ACTION_STATE_POSE, action,
                                        hand)
               .isActive != XR_FALSE;
}

std::string App::profile(Side side) const {
    XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
    check(xr.xrGetCurrentInteractionProfile(session, path(side), &state), "xrGetCurrentInteractionProfile");
    return text(state.interactionProfile);
}

XrSpace App::make_space(XrAction action, Subaction hand, const Pose& offset) const {
    const XrActionSpaceCreateInfo info{XR_TYPE_ACTION_SPACE_CREATE_INFO, nullptr, action, path(hand),
                                       replay::to_xr(offset)};
    XrSpace space = XR_NULL_HANDLE;
    check(xr.xrCreateActionSpace(session, &info, &space), "xrCreateActionSpace");
    return space;
}

}  // namespace barehand::app
