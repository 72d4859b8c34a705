// The calls that tell an app what is behind its actions, and haptics, which go back out to it.
#include "action/source_names.h"
#include "layer/calls/calls.h"
#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

bool emulates_a_hand(const SessionActions* actions) {
    return actions != nullptr &&
           (actions->emulated_profile(kLeft) != nullptr || actions->emulated_profile(kRight) != nullptr);
}

bool has_real_source(SessionActions& actions, std::size_t action) {
    const ActionSpec& spec = actions.table().spec(action);
    return spec.bound_elsewhere || std::any_of(kSides.begin(), kSides.end(), [&](Side side) {
               return spec.bound_to[side] && actions.emulated_profile(side) == nullptr;
           });
}

/// Runtimes may make their sources opaque. An opaque one is kept if it could belong to a real device.
bool is_emulated_source(const Runtime& runtime, SessionActions& actions, std::size_t action, XrPath source) {
    const std::string text = runtime.text(source);
    const std::optional<HandPath> path = HandPath::parse(text);
    return path ? actions.emulated_profile(path->side) != nullptr : !has_real_source(actions, action);
}

/// A bare hand feels nothing, but the command can play a sound for it.
void count_pulses(Instance& instance, SessionActions& actions, std::size_t action, XrPath subaction) {
    for (const Side side : kSides) {
        if (actions.emulated_profile(side) != nullptr && actions.table().spec(action).bound_to[side] &&
            (subaction == XR_NULL_PATH || subaction == instance.runtime().hand_paths[side])) {
            instance.link_service().diagnostics().count_haptic_pulse(side);
        }
    }
}

}  // namespace

XrResult get_current_profile(Call& call, XrSession session, XrPath user_path,
                             XrInteractionProfileState* state) {
    const Session::LockedActions locked = call.session->lock_actions();
    SessionActions* actions = locked.actions;
    const XrResult result = call.sent(call.xr.GetCurrentInteractionProfile(session, user_path, state));
    const std::optional<Side> side = call.instance.runtime().side_of(user_path);
    if (XR_SUCCEEDED(result) && actions != nullptr && side && actions->emulated_profile(*side) != nullptr) {
        state->interactionProfile = actions->path_of(*actions->emulated_profile(*side));
    } else if (XR_SUCCEEDED(result) && actions != nullptr &&
               actions->eyes().is_own_profile(state->interactionProfile)) {
        state->interactionProfile = XR_NULL_PATH;
    }
    return result;
}

XrResult enumerate_bound_sources(Call& call, XrSession session,
                                 const XrBoundSourcesForActionEnumerateInfo* info, uint32_t capacity,
                                 uint32_t* count, XrPath* sources) {
    const Session::LockedActions locked = call.session->lock_actions();
    SessionActions* actions = locked.actions;
    const bool is_emulated_action = emulates_a_hand(actions) &&
                                    is_a(info, XR_TYPE_BOUND_SOURCES_FOR_ACTION_ENUMERATE_INFO) &&
                                    count != nullptr;
    const std::optional<std::size_t> action =
        is_emulated_action ? actions->attached().index_of(info->action) : std::nullopt;
    if (!action) {
        return call.sent(call.xr.EnumerateBoundSourcesForAction(session, info, capacity, count, sources));
    }
    uint32_t real_count = 0;
    XrResult result = call.xr.EnumerateBoundSourcesForAction(session, info, 0, &real_count, nullptr);
    std::vector<XrPath> paths(real_count);
    if (XR_SUCCEEDED(result) && real_count > 0) {
        result = call.xr.EnumerateBoundSourcesForAction(session, info, real_count, &real_count, paths.data());
    }
    if (XR_FAILED(result)) {
        return result;
    }
    const Runtime& runtime = call.instance.runtime();
    std::erase_if(paths,
                  [&](XrPath source) { return is_emulated_source(runtime, *actions, *action, source); });
    for (const Side side : kSides) {
        if (const Profile* profile = actions->emulated_profile(side)) {
            for (const std::string& text : actions->table().source_paths(*profile, *action, side)) {
                paths.push_back(runtime.path(text));
            }
        }
    }
    return write_list<XrPath>(paths, capacity, count, sources, result);
}

XrResult get_source_name(Call& call, XrSession session, const XrInputSourceLocalizedNameGetInfo* info,
                         uint32_t capacity, uint32_t* count, char* buffer) {
    constexpr XrFlags64 kHand = XR_INPUT_SOURCE_LOCALIZED_NAME_USER_PATH_BIT;
    constexpr XrFlags64 kProfile = XR_INPUT_SOURCE_LOCALIZED_NAME_INTERACTION_PROFILE_BIT;
    constexpr XrFlags64 kComponent = XR_INPUT_SOURCE_LOCALIZED_NAME_COMPONENT_BIT;
    const Session::LockedActions locked = call.session->lock_actions();
    SessionActions* actions = locked.actions;
    const bool well_formed = is_a(info, XR_TYPE_INPUT_SOURCE_LOCALIZED_NAME_GET_INFO) && count != nullptr &&
                             info->whichComponents != 0 &&
                             has_all(kHand | kProfile | kComponent, info->whichComponents);
    const std::string text =
        well_formed && emulates_a_hand(actions) ? call.instance.runtime().text(info->sourcePath) : "";
    const std::optional<HandPath> path = HandPath::parse(text);
    const Profile* profile = path ? actions->emulated_profile(path->side) : nullptr;
    if (profile == nullptr) {
        return call.sent(call.xr.GetInputSourceLocalizedName(session, info, capacity, count, buffer));
    }
    const XrFlags64 parts = info->whichComponents;
    const std::string name = source_name(
        *profile, *path, {has_all(parts, kHand), has_all(parts, kProfile), has_all(parts, kComponent)});
    return write_list<char>({name.c_str(), name.size() + 1}, capacity, count, buffer, XR_SUCCESS);
}

XrResult apply_haptics(Call& call, XrSession session, const XrHapticActionInfo* info,
                       const XrHapticBaseHeader* effect) {
    const Session::LockedActions locked = call.session->lock_actions();
    SessionActions* actions = locked.actions;
    const bool is_emulated_action =
        emulates_a_hand(actions) && is_a(info, XR_TYPE_HAPTIC_ACTION_INFO) && effect != nullptr;
    const std::optional<std::size_t> action =
        is_emulated_action ? actions->attached().index_of(info->action) : std::nullopt;
    if (!action) {
        return call.sent(call.xr.ApplyHapticFeedback(session, info, effect));
    }
    const auto is_real = [&](XrPath path) {
        const std::optional<Side> side = call.instance.runtime().side_of(path);
        return !side || actions->emulated_profile(*side) == nullptr;
    };
    const ActionRecord& record = actions->attached().record(*action);
    // The per-hand copy covers only the hands, so it would leave a gamepad out.
    const bool uses_per_hand_copy =
        record.subaction_paths.empty() && !actions->table().spec(*action).bound_elsewhere;
    const std::span<const XrPath> declared = uses_per_hand_copy && record.by_hand() != XR_NULL_HANDLE
                                                 ? std::span<const XrPath>(call.instance.runtime().hand_paths)
                                                 : record.subaction_paths;
    const bool reaches_all_declared = info->subactionPath == XR_NULL_PATH && !declared.empty();
    const bool is_wholly_emulated = info->subactionPath == XR_NULL_PATH ? !has_real_source(*actions, *action)
                                                                        : !is_real(info->subactionPath);
    if (!reaches_all_declared && !is_wholly_emulated) {
        return call.sent(call.xr.ApplyHapticFeedback(session, info, effect));
    }
    // A controller that was put down must not buzz on the desk. xrStopHapticFeedback gives the same
    // validation and result codes.
    XrResult result = call.sent(call.xr.StopHapticFeedback(session, info));
    if (result == XR_SUCCESS) {
        count_pulses(call.instance, *actions, *action, info->subactionPath);
    }
    for (const XrPath path : reaches_all_declared ? declared : std::span<const XrPath>()) {
        if (XR_SUCCEEDED(result) && is_real(path)) {
            const XrHapticActionInfo one_path{info->type, info->next, record.by_hand(), path};
            result = call.sent(call.xr.ApplyHapticFeedback(session, &one_path, effect));
        }
    }
    return result;
}

}  // namespace barehand::layer
