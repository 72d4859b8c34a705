#include "layer/actions/probe_set.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "layer/actions/catalog.h"

namespace barehand::layer {
namespace {

XrActionSet create_set(const Runtime& runtime, std::string_view name, std::string_view title,
                       unsigned serial) {
    XrActionSetCreateInfo info{XR_TYPE_ACTION_SET_CREATE_INFO};
    fmt::format_to(info.actionSetName, "barehand_{}_{}", name, serial);
    fmt::format_to(info.localizedActionSetName, "Barehand {} {}", title, serial);
    XrActionSet set = XR_NULL_HANDLE;
    return XR_SUCCEEDED(runtime.xr.CreateActionSet(runtime.instance, &info, &set)) ? set : XR_NULL_HANDLE;
}

XrAction create_probe_action(const Runtime& runtime, XrActionSet set, ProbePart part) {
    constexpr std::array<std::string_view, kProbeParts.size()> kNames{
        "grip",      "aim",  "any_input", "trigger", "squeeze",    "primary",
        "secondary", "menu", "stick_x",   "stick_y", "stick_click"};
    return create_hand_action(runtime, set, kNames[part],
                              is_pose(part) ? XR_ACTION_TYPE_POSE_INPUT : XR_ACTION_TYPE_FLOAT_INPUT);
}

/// Every input of a known profile. For an unknown one, only those that the app has bound are sure to exist.
std::set<std::string> paths_to_probe(const Suggestion& suggestion) {
    std::set<std::string> paths;
    for (const Side side : kSides) {
        const auto add = [&](std::string_view input) {
            paths.insert(fmt::format("/user/hand/{}/input/{}", name_of(side), input));
        };
        add("grip/pose");
        if (suggestion.profile != nullptr) {
            add("aim/pose");
            for (const ProfileInput& input : suggestion.profile->inputs) {
                if (input.exists_on(side)) {
                    add(input.path);
                }
            }
        }
    }
    for (const SuggestedBinding& binding : suggestion.bindings) {
        if (suggestion.profile == nullptr && binding.action->type != ActionType::kVector2) {
            paths.insert(binding.path);
        }
    }
    return paths;
}

}  // namespace

XrAction create_hand_action(const Runtime& runtime, XrActionSet set, std::string_view name,
                            XrActionType type) {
    XrActionCreateInfo info{XR_TYPE_ACTION_CREATE_INFO};
    name.copy(info.actionName, name.size());
    name.copy(info.localizedActionName, name.size());
    info.actionType = type;
    info.countSubactionPaths = static_cast<uint32_t>(runtime.hand_paths.size());
    info.subactionPaths = runtime.hand_paths.data();
    XrAction action = XR_NULL_HANDLE;
    return XR_SUCCEEDED(runtime.xr.CreateAction(set, &info, &action)) ? action : XR_NULL_HANDLE;
}

bool belongs_to(ProbePart part, const HandPath& path, ActionType type) {
    const std::string_view component = path.component;
    const auto is_any_of = [&](std::initializer_list<std::string_view> names) {
        return std::find(names.begin(), names.end(), path.identifier) != names.end();
    };
    const bool is_stick = is_any_of({"thumbstick", "trackpad"});
    const bool has_both_axes = type == ActionType::kVector2;
    const bool has_travel = component.empty() || component == "click" || component == "value";
    switch (part) {
        case kProbeGrip:
            return path.identifier == "grip";
        case kProbeAim:
            return path.identifier == "aim";
        case kProbeTrigger:
            return has_travel && is_any_of({"trigger", "select", "pinch_ext"});
        case kProbeSqueeze:
            return has_travel && is_any_of({"squeeze", "grasp_ext"});
        case kProbePrimary:
            return has_travel && is_any_of({"a", "x", "primary"});
        case kProbeSecondary:
            return has_travel && is_any_of({"b", "y", "secondary"});
        case kProbeMenu:
            return has_travel && path.identifier == "menu";
        case kProbeStickX:
            return is_stick && (component == "x" || has_both_axes);
        case kProbeStickY:
            return is_stick && (component == "y" || has_both_axes);
        case kProbeStickClick:
            return is_stick && has_travel && !has_both_axes;
        case kProbeAnyInput:
            break;
    }
    // Not touches, which a sleeve or a desk can set off, nor the system button, which runtimes may refuse.
    return (has_travel || component == "x" || component == "y") && !path.is_output &&
           path.identifier != "system" && !path.identifier.starts_with("trigger_") &&
           path.identifier != "grip" && path.identifier != "aim";
}

XrActionSet create_pathless_set(const Runtime& runtime, unsigned serial) {
    return create_set(runtime, "pathless", "path check", serial);
}

ProbeSet create_probe_set(const Runtime& runtime, unsigned serial) {
    ProbeSet probe{create_set(runtime, "probe", "controller detection", serial)};
    if (probe.set == XR_NULL_HANDLE) {
        return {};
    }
    for (const ProbePart part : kProbeParts) {
        probe.actions[part] = create_probe_action(runtime, probe.set, part);
        if (probe.actions[part] == XR_NULL_HANDLE) {
            return {};
        }
    }
    if (runtime.reads_eyes) {
        const XrActionCreateInfo info{
            XR_TYPE_ACTION_CREATE_INFO, nullptr, "eyes", XR_ACTION_TYPE_POSE_INPUT, 0, nullptr, "eyes"};
        if (XR_FAILED(runtime.xr.CreateAction(probe.set, &info, &probe.eyes))) {
            probe.eyes = XR_NULL_HANDLE;
        }
    }
    return probe;
}

std::vector<XrActionSuggestedBinding> probe_bindings(const Runtime& runtime, const ProbeSet& probe,
                                                     const Suggestion& suggestion) {
    if (probe.eyes != XR_NULL_HANDLE && suggestion.profile_path == runtime.eye_profile) {
        return {{probe.eyes, runtime.path("/user/eyes_ext/input/gaze_ext/pose")}};
    }
    std::vector<XrActionSuggestedBinding> bindings;
    const bool is_hand_held = std::any_of(
        suggestion.bindings.begin(), suggestion.bindings.end(),
        [](const SuggestedBinding& binding) { return HandPath::parse(binding.path).has_value(); });
    if (probe.set == XR_NULL_HANDLE || !is_hand_held) {
        return bindings;
    }
    const std::set<std::string> paths = paths_to_probe(suggestion);
    for (const std::string& text : paths) {
        const std::optional<HandPath> path = HandPath::parse(text);
        // With both bound to one action, the click's 1 would hide the analog value.
        const bool has_finer =
            text.ends_with("/click") && paths.contains(text.substr(0, text.rfind('/')) + "/value");
        for (const ProbePart part : kProbeParts) {
            if (path && !has_finer && belongs_to(part, *path)) {
                bindings.push_back({probe.actions[part], runtime.path(text)});
            }
        }
    }
    return bindings;
}

}  // namespace barehand::layer
