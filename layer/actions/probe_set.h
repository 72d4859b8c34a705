#pragma once

#include <array>
#include <vector>

#include "action/input_binding.h"
#include "layer/runtime/runtime.h"

namespace barehand::layer {

struct Suggestion;

/// What the layer reads of a real controller.
enum ProbePart : std::size_t {
    kProbeGrip,
    kProbeAim,
    kProbeAnyInput,
    kProbeTrigger,
    kProbeSqueeze,
    kProbePrimary,
    kProbeSecondary,
    kProbeMenu,
    kProbeStickX,
    kProbeStickY,
    kProbeStickClick
};
inline constexpr std::array kProbeParts{kProbeGrip,    kProbeAim,     kProbeAnyInput,  kProbeTrigger,
                                        kProbeSqueeze, kProbePrimary, kProbeSecondary, kProbeMenu,
                                        kProbeStickX,  kProbeStickY,  kProbeStickClick};

constexpr bool is_pose(ProbePart part) { return part == kProbeGrip || part == kProbeAim; }
/// Whether an action of this type, bound to this path, reads the part.
bool belongs_to(ProbePart part, const HandPath& path, ActionType type = ActionType::kFloat);

/// The layer's own actions, by which it sees the real controllers whatever the app has bound.
struct ProbeSet {
    XrActionSet set = XR_NULL_HANDLE;
    std::array<XrAction, kProbeParts.size()> actions{};
    XrAction eyes = XR_NULL_HANDLE;  // null unless they are read
    /// An empty set, made along with the first twin. A twin declares hands in a set of the app's, so a sync
    /// that limits that set to a hand is no longer refused. The same limit on this set lets the runtime judge
    /// it.
    XrActionSet pathless_set = XR_NULL_HANDLE;
};

/// An action of the layer's own, with both hands as its subaction paths. Null if the runtime refuses.
XrAction create_hand_action(const Runtime& runtime, XrActionSet set, std::string_view name,
                            XrActionType type);
/// Null if the runtime refuses.
XrActionSet create_pathless_set(const Runtime& runtime, unsigned serial);
/// All null if the runtime refuses any part. `serial` keeps the names of successive sets apart.
ProbeSet create_probe_set(const Runtime& runtime, unsigned serial);
std::vector<XrActionSuggestedBinding> probe_bindings(const Runtime& runtime, const ProbeSet& probe,
                                                     const Suggestion& suggestion);

}  // namespace barehand::layer
