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

/// The probe: an action set of the layer's own, through which it reads the real controllers whatever the app
/// has bound.
struct ProbeSet {
    XrActionSet set = XR_NULL_HANDLE;
    std::array<XrAction, kProbeParts.size()> actions{};
    XrAction eyes = XR_NULL_HANDLE;  // null unless the layer reads the eyes
    /// An empty set that keeps an error of the app's visible. A sync that limits a set to a subaction path
    /// must fail if no action in the set declares that path, but the layer's per-hand copies declare both
    /// hands. So such a limit is also put on this set, where the runtime still refuses it.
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
