#include "layer/actions/catalog.h"

#include <fmt/format.h>

#include "layer/runtime/xr_structs.h"

namespace barehand::layer {
namespace {

ActionType action_type_of(XrActionType type) {
    switch (type) {
        case XR_ACTION_TYPE_BOOLEAN_INPUT:
            return ActionType::kBoolean;
        case XR_ACTION_TYPE_FLOAT_INPUT:
            return ActionType::kFloat;
        case XR_ACTION_TYPE_VECTOR2F_INPUT:
            return ActionType::kVector2;
        case XR_ACTION_TYPE_POSE_INPUT:
            return ActionType::kPose;
        default:
            return ActionType::kHaptic;
    }
}

DpadSettings dpad_settings_for(const Runtime& runtime, const void* chain, XrActionSet set,
                               const std::string& path) {
    const auto* changes = find_chained<XrBindingModificationsKHR>(chain, XR_TYPE_BINDING_MODIFICATIONS_KHR);
    if (changes == nullptr || changes->bindingModifications == nullptr) {
        return {};
    }
    for (const auto* change : std::span(changes->bindingModifications, changes->bindingModificationCount)) {
        const auto* dpad = reinterpret_cast<const XrInteractionProfileDpadBindingEXT*>(change);
        if (is_a(change, XR_TYPE_INTERACTION_PROFILE_DPAD_BINDING_EXT) && dpad->actionSet == set &&
            path.starts_with(runtime.text(dpad->binding) + "/dpad_")) {
            return {dpad->forceThreshold, dpad->forceThresholdReleased, dpad->centerRegion, dpad->wedgeAngle,
                    dpad->isSticky != XR_FALSE};
        }
    }
    return {};
}

template <typename Handle, typename Record>
std::shared_ptr<const Record> record_of(const std::map<Handle, std::shared_ptr<Record>>& records,
                                        Handle handle) {
    const auto found = records.find(handle);
    return found == records.end() ? nullptr : found->second;
}

}  // namespace

void Catalog::add_set(XrActionSet handle, const XrActionSetCreateInfo& info) {
    sets_[handle] = std::make_shared<SetRecord>(SetRecord{handle, info.priority});
}

std::vector<XrAction> Catalog::remove_set(XrActionSet handle) {
    std::vector<XrAction> actions;
    if (const auto set = find_set(handle)) {
        for (const auto& action : actions_in(*set)) {
            if (!action->destroyed) {
                actions.push_back(action->handle);
                remove_action(action->handle);
            }
        }
        sets_.erase(handle);
    }
    return actions;
}

void Catalog::add_action(XrAction handle, XrActionSet set, const XrActionCreateInfo& info) {
    auto action = std::make_shared<ActionRecord>();
    action->handle = handle;
    action->set = find_set(set);
    action->type = action_type_of(info.actionType);
    action->xr_type = info.actionType;
    action->subaction_paths.assign(info.subactionPaths, info.subactionPaths + info.countSubactionPaths);
    if (action->set) {
        actions_[handle] = std::move(action);
    }
}

XrAction Catalog::remove_action(XrAction handle) {
    const auto node = actions_.extract(handle);
    if (!node) {
        return XR_NULL_HANDLE;
    }
    node.mapped()->destroyed = true;
    return node.mapped()->per_hand_copy.value_or(XrAction{XR_NULL_HANDLE});
}

std::vector<XrActionSuggestedBinding> Catalog::per_hand_bindings(const Runtime& runtime,
                                                                 const Suggestion& suggestion) {
    std::vector<XrActionSuggestedBinding> bindings;
    for (const SuggestedBinding& binding : suggestion.bindings) {
        ActionRecord& action = *actions_.at(binding.action->handle);
        if (!action.subaction_paths.empty() || !HandPath::parse(binding.path)) {
            continue;
        }
        if (!action.per_hand_copy) {
            action.per_hand_copy =
                create_hand_action(runtime, action.set->handle,
                                   fmt::format("barehand_by_hand_{}", ++copies_made_), action.xr_type);
        }
        if (*action.per_hand_copy != XR_NULL_HANDLE) {
            bindings.push_back({*action.per_hand_copy, runtime.path(binding.path)});
        }
    }
    return bindings;
}

void Catalog::suggest(const Runtime& runtime, const XrInteractionProfileSuggestedBinding& suggested) {
    Suggestion suggestion{suggested.interactionProfile};
    if (const std::string name = runtime.text(suggested.interactionProfile);
        name.starts_with(kProfilePrefix)) {
        suggestion.profile = find_profile(name.substr(kProfilePrefix.size()));
    }
    std::vector<XrActionSuggestedBinding> merged(
        suggested.suggestedBindings, suggested.suggestedBindings + suggested.countSuggestedBindings);
    for (const XrActionSuggestedBinding& binding : merged) {
        if (auto action = find_action(binding.action)) {
            std::string path = runtime.text(binding.binding);
            const DpadSettings dpad = dpad_settings_for(runtime, suggested.next, action->set->handle, path);
            suggestion.bindings.push_back({std::move(action), std::move(path), dpad});
        }
    }

    if (probe_.set == XR_NULL_HANDLE) {
        probe_ = create_probe_set(runtime, ++probes_made_);
    }
    std::vector<XrActionSuggestedBinding> extra = probe_bindings(runtime, probe_, suggestion);
    const std::vector<XrActionSuggestedBinding> copies = per_hand_bindings(runtime, suggestion);
    if (!copies.empty() && probe_.pathless_set == XR_NULL_HANDLE) {
        probe_.pathless_set = create_pathless_set(runtime, probes_made_);
    }
    extra.insert(extra.end(), copies.begin(), copies.end());
    if (!extra.empty()) {
        merged.insert(merged.end(), extra.begin(), extra.end());
        XrInteractionProfileSuggestedBinding with_probe = suggested;
        with_probe.suggestedBindings = merged.data();
        with_probe.countSuggestedBindings = static_cast<uint32_t>(merged.size());
        // If this is refused, the app's own suggestion stands.
        if (XR_SUCCEEDED(runtime.xr.SuggestInteractionProfileBindings(runtime.instance, &with_probe))) {
            suggestion.probe = probe_;
        } else {
            for (const SuggestedBinding& binding : suggestion.bindings) {
                actions_.at(binding.action->handle)->per_hand_copy = XrAction{XR_NULL_HANDLE};
            }
        }
    }
    suggestions_[suggested.interactionProfile] = std::move(suggestion);
}

void Catalog::suggest_eyes(const Runtime& runtime) {
    if (runtime.reads_eyes && !suggestions_.contains(runtime.eye_profile)) {
        suggest(runtime, {XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr, runtime.eye_profile});
    }
}

std::shared_ptr<const SetRecord> Catalog::find_set(XrActionSet handle) const {
    return record_of(sets_, handle);
}

std::shared_ptr<const ActionRecord> Catalog::find_action(XrAction handle) const {
    return record_of(actions_, handle);
}

std::vector<std::shared_ptr<const ActionRecord>> Catalog::actions_in(const SetRecord& set) const {
    std::vector<std::shared_ptr<const ActionRecord>> actions;
    for (const auto& [handle, action] : actions_) {
        if (action->set.get() == &set) {
            actions.push_back(action);
        }
    }
    for (const auto& [profile_path, suggestion] : suggestions_) {
        for (const SuggestedBinding& binding : suggestion.bindings) {
            if (binding.action->destroyed && binding.action->set.get() == &set &&
                std::find(actions.begin(), actions.end(), binding.action) == actions.end()) {
                actions.push_back(binding.action);
            }
        }
    }
    return actions;
}

}  // namespace barehand::layer
