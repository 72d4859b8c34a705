#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <vector>

#include "action/input_binding.h"
#include "layer/actions/probe_set.h"
#include "layer/runtime/runtime.h"

namespace barehand::layer {

// Records outlive their handles: a destroyed action keeps its spaces, and still counts for priority.

struct SetRecord {
    XrActionSet handle = XR_NULL_HANDLE;
    uint32_t priority = 0;
};

struct ActionRecord {
    XrAction handle = XR_NULL_HANDLE;
    std::shared_ptr<const SetRecord> set;
    ActionType type = ActionType::kBoolean;
    XrActionType xr_type = XR_ACTION_TYPE_BOOLEAN_INPUT;
    std::vector<XrPath> subaction_paths;
    /// The runtime cannot be asked about one hand of an action without subaction paths. So the layer adds a
    /// copy that has them, in the same set and with the same bindings. It is null if the runtime refused it.
    std::optional<XrAction> per_hand_copy;
    std::atomic<bool> destroyed = false;

    /// The action that takes a hand's subaction path; null if there is none.
    [[nodiscard]] XrAction by_hand() const {
        return subaction_paths.empty() ? per_hand_copy.value_or(XrAction{XR_NULL_HANDLE}) : handle;
    }
};

struct SuggestedBinding {
    std::shared_ptr<const ActionRecord> action;
    std::string path;
    DpadSettings dpad;
};

/// The bindings that were suggested for one interaction profile.
struct Suggestion {
    XrPath profile_path = XR_NULL_PATH;
    const Profile* profile = nullptr;        // null for one that cannot be emulated
    std::vector<SuggestedBinding> bindings;  // the app's; none if only the layer uses the profile
    ProbeSet probe;                          // null where the runtime refused it
};

/// The action sets, actions and suggested bindings of one instance.
class Catalog {
public:
    void add_set(XrActionSet handle, const XrActionSetCreateInfo& info);
    /// Returns the actions that are destroyed with it.
    std::vector<XrAction> remove_set(XrActionSet handle);
    void add_action(XrAction handle, XrActionSet set, const XrActionCreateInfo& info);
    /// Returns its per-hand copy, if it has one, for the caller to destroy.
    XrAction remove_action(XrAction handle);

    /// Records a suggestion that the runtime has accepted, and makes it again with the layer's own
    /// bindings added.
    void suggest(const Runtime& runtime, const XrInteractionProfileSuggestedBinding& suggested);
    /// Suggests the probe's eye-gaze binding, if the layer reads the eyes and the app has suggested none.
    void suggest_eyes(const Runtime& runtime);
    /// An attached set can take no more bindings, so later suggestions need a new probe.
    void retire_probe() { probe_ = {}; }

    [[nodiscard]] std::shared_ptr<const SetRecord> find_set(XrActionSet handle) const;
    [[nodiscard]] std::shared_ptr<const ActionRecord> find_action(XrAction handle) const;
    /// Includes destroyed ones that still have bindings.
    [[nodiscard]] std::vector<std::shared_ptr<const ActionRecord>> actions_in(const SetRecord& set) const;
    [[nodiscard]] const std::map<XrPath, Suggestion>& suggestions() const { return suggestions_; }

private:
    std::vector<XrActionSuggestedBinding> per_hand_bindings(const Runtime& runtime,
                                                            const Suggestion& suggestion);

    std::map<XrActionSet, std::shared_ptr<SetRecord>> sets_;
    std::map<XrAction, std::shared_ptr<ActionRecord>> actions_;
    std::map<XrPath, Suggestion> suggestions_;
    ProbeSet probe_;
    unsigned probes_made_ = 0;
    unsigned copies_made_ = 0;
};

}  // namespace barehand::layer
